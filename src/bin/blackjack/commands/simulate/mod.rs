//! `simulate`: many games, and a report on them.

mod json;
mod rows;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use blackjack::arena::{self, Report, Simulation};
use blackjack::cards::DealNumber;
use blackjack::table::Bot;

use self::rows::Rows;
use crate::host::interrupt;
use crate::terminal::{Look, Progress};
use crate::usage::{bad_usage, seconds};

pub const EXAMPLES: &str = "\
Examples:
  blackjack simulate solitaire --player greedy --player fast
  blackjack simulate table --player expert --bots high-risk --games 1000
  blackjack simulate solitaire --exec \"python3 examples/bot.py\" --player greedy";

#[derive(clap::Subcommand)]
pub enum Args {
    /// Measure solitaire players: random, greedy, by-heart, fast, expert, or your own
    Solitaire {
        #[command(flatten)]
        run: RunArgs,
        /// Also estimate each mean with the luck of the draw taken out
        #[arg(long)]
        adjust_luck: bool,
    },
    /// Measure table players in the first seat: random, low-risk, high-risk, expert, or your own
    Table {
        #[command(flatten)]
        run: RunArgs,
        /// The strategy of the other two seats
        #[arg(long, value_name = "NAME", default_value = "low-risk")]
        bots: Bot,
        /// The length of each game
        #[arg(long, value_name = "N", default_value_t = 100)]
        rounds: u64,
    },
}

#[derive(clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    players: Players,
    /// Games for each player
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,
    /// The first game's deal number; each later game takes the next
    #[arg(long, value_name = "N", default_value = "1")]
    seed: DealNumber,
    /// Threads to play on, which never changes the results [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// How long an outside bot may take over a move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// Write a row for each game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[group(required = true)]
struct PlayerFlags {
    /// A built-in player; repeat it to compare several on the same deals
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// A shell command that starts your own bot; may be repeated too
    #[arg(long, value_name = "COMMAND")]
    exec: Vec<String>,
}

enum Player {
    BuiltIn(String),
    Outside(String),
}

/// `--player` and `--exec` in the order typed, which clap's derive would lose.
struct Players(Vec<Player>);

impl clap::FromArgMatches for Players {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        let flags = PlayerFlags::from_arg_matches(matches)?;
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let mut players: Vec<_> = places("player").zip(flags.player.into_iter().map(Player::BuiltIn)).collect();
        players.extend(places("exec").zip(flags.exec.into_iter().map(Player::Outside)));
        players.sort_by_key(|&(place, _)| place);
        Ok(Self(players.into_iter().map(|(_, player)| player).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|players| *self = players)
    }
}

impl clap::Args for Players {
    fn augment_args(command: clap::Command) -> clap::Command {
        PlayerFlags::augment_args(command)
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        PlayerFlags::augment_args_for_update(command)
    }
}

/// A finished or interrupted run, ready to be printed.
struct Finished<'a> {
    args: &'a Args,
    report: Report,
    elapsed: Duration,
}

impl Args {
    fn common(&self) -> &RunArgs {
        let (Self::Solitaire { run, .. } | Self::Table { run, .. }) = self;
        run
    }
}

impl Finished<'_> {
    fn interrupted(&self) -> bool {
        self.report.games() < self.args.common().games
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (mut players, started) = (args.common().players.0.iter(), Instant::now());
    let report = match *args {
        Args::Solitaire { adjust_luck, .. } => play(
            args,
            players.try_fold(Simulation::solitaire().adjust_luck(adjust_luck), |simulation, player| match player {
                Player::BuiltIn(name) => simulation.built_in(name),
                Player::Outside(command) => Ok(simulation.outside(command)),
            }),
        ),
        Args::Table { bots, rounds, .. } => play(
            args,
            players.try_fold(Simulation::table(bots, rounds), |simulation, player| match player {
                Player::BuiltIn(name) => simulation.built_in(name),
                Player::Outside(command) => Ok(simulation.outside(command)),
            }),
        ),
    }?;
    let finished = Finished { args, report, elapsed: started.elapsed() };
    if args.common().json {
        super::print_json(&json::report(&finished))
    } else {
        Ok(writeln!(io::stdout(), "{}", Look::detect().legible(&text::report(&finished).join("\n")))?)
    }
}

fn play<G: Sync>(args: &Args, entered: Result<Simulation<G>, arena::Error>) -> Result<Report> {
    let run = args.common();
    let mut simulation = entered.map_err(bad_usage)?.games(run.games).seed(run.seed).timeout(run.timeout);
    if let Some(threads) = run.threads {
        simulation = simulation.threads(threads);
    }
    simulation.check().map_err(bad_usage)?;
    let stop = interrupt::stop_flag()?;

    let mut rows = run.csv.as_deref().map(|path| Rows::create(path, args)).transpose()?;
    let progress = Progress::new("games");
    let report = simulation.run_with(stop, |deal, scores| {
        progress.show(deal.get() - run.seed.get() + 1, run.games);
        rows.as_mut().map_or(Ok(()), |rows| rows.write(deal, scores))
    })?;
    rows.map_or(Ok(()), Rows::finish)?;
    Ok(report)
}
