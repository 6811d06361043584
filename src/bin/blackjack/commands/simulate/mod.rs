//! `simulate`: many games, and a report on them.

mod json;
mod players;
mod rows;
mod text;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use blackjack::arena::{self, Report, Simulation, Watcher};
use blackjack::cards::DealNumber;
use blackjack::roster::{self, TablePlayer};
use blackjack::table::Bot;

use self::players::{Player, Players};
use self::rows::Rows;
use crate::host::interrupt::Interrupts;
use crate::terminal::{Look, Progress};
use crate::text::tell;
use crate::usage::{bad_usage, bot_names, offering, seconds};

pub const EXAMPLES: &str = "\
Examples:
  blackjack simulate solitaire --player greedy --player fast
  blackjack simulate table --player expert --bots high-risk --games 1000
  blackjack simulate solitaire --exec \"python3 examples/bot.py\" --player greedy";

#[derive(clap::Subcommand)]
pub enum Args {
    /// Measure solitaire players, built in or your own
    #[command(mut_arg("player", |arg| arg.value_parser(offering::<String>(roster::solitaire_names()))))]
    Solitaire {
        #[command(flatten)]
        run: RunArgs,
        /// Also estimate each mean with the luck of the draw taken out
        #[arg(long)]
        adjust_luck: bool,
    },
    /// Measure table players in the first seat, built in or your own
    #[command(mut_arg("player", |arg| arg.value_parser(offering::<String>(TablePlayer::names()))))]
    Table {
        #[command(flatten)]
        run: RunArgs,
        /// The strategy of the other two seats
        #[arg(long, value_name = "NAME", default_value = "low-risk", value_parser = bot_names())]
        bots: Bot,
        /// The length of each game
        #[arg(long, value_name = "N", default_value_t = 100)]
        rounds: u64,
    },
}

// The last of a repeated flag counts, so that the advice after Ctrl-C can be added to the same command.
#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct RunArgs {
    #[command(flatten)]
    players: Players,
    /// Games for each player
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,
    /// The first game's deal number; each later game takes the next
    #[arg(long, value_name = "N", default_value = "1")]
    seed: DealNumber,
    /// Threads to play on, each with its own copy of an outside bot [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// How long an outside bot may take over a move, to start up, and to exit at the end
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// Tell outside bots the result of each round and game
    #[arg(long, requires = "exec")]
    results: bool,
    /// Show what outside bots write to standard error
    #[arg(long, requires = "exec")]
    show_stderr: bool,
    /// Write a row for each game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Add to the rows that the file has, instead of replacing them
    #[arg(long, requires = "csv")]
    append: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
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
    let mut rows = run.csv.as_deref().map(|path| Rows::new(path, run)).transpose()?;

    let Interrupts { once: stop, twice: is_impatient } = Interrupts::listen()?;
    // A bar would be torn by the bots' own lines.
    let progress = if run.show_stderr { Progress::hidden() } else { Progress::new("games") };
    let warn = Box::new(once_each(progress.clone()));
    let watcher = Watcher { log: run.show_stderr.then_some(tell), warn, is_impatient };
    let report = simulation.tell_results(run.results).watcher(watcher).run_with(&stop, |deal, scores| {
        progress.show(deal.get() - run.seed.get() + 1, run.games);
        rows.as_mut().map_or(Ok(()), |rows| rows.write(deal, scores))
    });
    // The games before a failure are kept too.
    rows.map_or(Ok(()), Rows::finish)?;
    Ok(report?)
}

/// Every thread has a copy of each bot, so the same warning comes many times.
fn once_each(progress: Progress) -> impl Fn(&str) + Sync {
    let said = Mutex::new(HashSet::new());
    move |warning| {
        if said.lock().is_ok_and(|mut said| said.insert(warning.to_owned())) {
            progress.tell(warning);
        }
    }
}
