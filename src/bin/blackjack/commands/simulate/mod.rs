//! `simulate`: playing many games with each player, and printing a report on them.

mod csv_file;
mod existing_csv;
mod json;
mod players;
mod text;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use blackjack::arena::{self, BotMonitor, Report, Simulation, Solitaire, Table};
use blackjack::cards::DealNumber;
use blackjack::process::OrphanKiller;
use blackjack::roster::{self, TablePlayer};
use blackjack::table::Bot;

use self::csv_file::ScoresCsv;
use self::players::{PlayerArg, PlayerArgs};
use crate::host::interrupt::InterruptFlags;
use crate::terminal::{Look, ProgressMeter};
use crate::text::print_to_stderr;
use crate::usage::{bad_usage, bot_parser, parse_seconds, parser_suggesting};

/// The examples at the end of `simulate --help`.
pub const EXAMPLES: &str = "\
Examples:
  blackjack simulate solitaire --player greedy --player fast
  blackjack simulate table --player expert --bots high-risk --games 1000
  blackjack simulate solitaire --exec \"python3 examples/bot.py\" --player greedy";

#[derive(clap::Subcommand)]
pub enum Args {
    /// Measure how well built-in players or your own bots play solitaire
    #[command(mut_arg("player", |arg| arg.value_parser(parser_suggesting::<String>(roster::solitaire_names()))))]
    Solitaire {
        #[command(flatten)]
        common: SimulationArgs,
        /// Also give a more precise estimate of each mean score, corrected for lucky and unlucky cards
        #[arg(long)]
        adjust_luck: bool,
    },
    /// Measure how well built-in players or your own bots play the table game, as Player1
    #[command(mut_arg("player", |arg| arg.value_parser(parser_suggesting::<String>(TablePlayer::names()))))]
    Table {
        #[command(flatten)]
        common: SimulationArgs,
        /// The strategy of the other two players, Bot1 and Bot2
        #[arg(long, value_name = "NAME", default_value = "low-risk", value_parser = bot_parser())]
        bots: Bot,
        /// The number of rounds in each game
        #[arg(long, value_name = "N", default_value_t = 100)]
        rounds: u64,
    },
}

// The flags that both games share. If a flag is repeated, the last one counts, so that the flags that are suggested
// after Ctrl-C can be added to the end of the same command.
#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct SimulationArgs {
    #[command(flatten)]
    players: PlayerArgs,
    /// The number of games that each player plays
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,
    /// The deal number of the first game. The next games use N+1, N+2 and so on
    #[arg(long, value_name = "N", default_value = "1")]
    seed: DealNumber,
    /// The number of threads. Each thread runs its own copy of an --exec bot [default: one for each CPU core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The time limit for an --exec bot to start, to make each move, and to exit at the end
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    timeout: Duration,
    /// Send the result of each round and each game to the --exec bots
    #[arg(long, requires = "exec")]
    results: bool,
    /// Show what the --exec bots write to standard error
    #[arg(long, requires = "exec")]
    show_stderr: bool,
    /// Write the results to this CSV file, with one row for each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Add rows to the end of the --csv file, instead of replacing the file
    #[arg(long, requires = "csv")]
    append: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    /// The flags that both games share.
    fn common(&self) -> &SimulationArgs {
        match self {
            Self::Solitaire { common, .. } | Self::Table { common, .. } => common,
        }
    }
}

/// A simulation that has finished or been interrupted, with all that is needed to print its report.
struct EndedSimulation<'a> {
    args: &'a Args,
    report: Report,
    elapsed: Duration,
}

impl EndedSimulation<'_> {
    /// Whether the simulation was stopped before it had played all the games that were asked for.
    fn was_interrupted(&self) -> bool {
        self.report.games() < self.args.common().games
    }
}

/// Runs the `simulate` command: plays the games, and prints the report as text or as JSON.
pub fn run(args: &Args) -> Result<()> {
    let common = args.common();
    let players = &common.players.in_order;
    let started = Instant::now();
    let report = match *args {
        Args::Solitaire { adjust_luck, .. } => {
            let simulation = solitaire_simulation(players, adjust_luck).map_err(bad_usage)?;
            play_games(simulation, common)?
        }
        Args::Table { bots, rounds, .. } => {
            let simulation = table_simulation(players, bots, rounds).map_err(bad_usage)?;
            play_games(simulation, common)?
        }
    };
    let ended = EndedSimulation { args, report, elapsed: started.elapsed() };
    if common.json {
        return super::print_json(&json::report_json(&ended));
    }
    let report_text = text::report_lines(&ended).join("\n");
    writeln!(io::stdout(), "{}", Look::detect().escape_unsupported(&report_text))?;
    Ok(())
}

/// Sets up a simulation of solitaire with these players. Fails if a built-in player's name is unknown.
fn solitaire_simulation(players: &[PlayerArg], adjust_luck: bool) -> Result<Simulation<Solitaire>, arena::Error> {
    let mut simulation = Simulation::solitaire().adjust_luck(adjust_luck);
    for player in players {
        simulation = match player {
            PlayerArg::BuiltIn(name) => simulation.built_in(name)?,
            PlayerArg::Outside(command) => simulation.outside(command),
        };
    }
    Ok(simulation)
}

/// Sets up a simulation of the table game with these players. Fails if a built-in player's name is unknown.
fn table_simulation(players: &[PlayerArg], bots: Bot, rounds: u64) -> Result<Simulation<Table>, arena::Error> {
    let mut simulation = Simulation::table(bots, rounds);
    for player in players {
        simulation = match player {
            PlayerArg::BuiltIn(name) => simulation.built_in(name)?,
            PlayerArg::Outside(command) => simulation.outside(command),
        };
    }
    Ok(simulation)
}

/// Applies the flags in `args` to `simulation`, and runs it until it is done or the user presses Ctrl-C. Meanwhile it
/// shows a progress bar, and writes the CSV file if one was asked for.
fn play_games<G: Sync>(simulation: Simulation<G>, args: &SimulationArgs) -> Result<Report> {
    let mut simulation = simulation.games(args.games).seed(args.seed).timeout(args.timeout).tell_results(args.results);
    if let Some(threads) = args.threads {
        simulation = simulation.threads(threads);
    }
    simulation.check().map_err(bad_usage)?;
    let mut csv = match &args.csv {
        Some(path) => Some(ScoresCsv::prepare(path, args)?),
        None => None,
    };

    let interrupts = InterruptFlags::listen()?;
    // When this is dropped, it ends any processes that the bots left behind.
    let _orphan_killer = OrphanKiller::adopt_orphans();
    // The lines that the bots write to standard error would break up a progress bar.
    let progress = if args.show_stderr { ProgressMeter::hidden() } else { ProgressMeter::new("games") };
    let monitor = BotMonitor {
        show_stderr_line: args.show_stderr.then_some(print_to_stderr),
        warn: Box::new(warning_printer(progress.clone())),
        kill_now: interrupts.twice,
    };
    let result = simulation.bot_monitor(monitor).run_with(&interrupts.once, |deal, scores| {
        let games_finished = deal.get() - args.seed.get() + 1;
        progress.update(games_finished, args.games);
        if let Some(csv) = &mut csv {
            csv.write_row(deal, scores)?;
        }
        Ok(())
    });
    // The games that finished before an error are saved too.
    if let Some(csv) = csv {
        csv.finish()?;
    }
    Ok(result?)
}

/// Returns a function that prints a warning above the progress bar, unless it has printed the same warning before.
/// Every thread has its own copy of each bot, so the same warning can come many times.
fn warning_printer(progress: ProgressMeter) -> impl Fn(&str) + Sync {
    let already_printed = Mutex::new(HashSet::new());
    move |warning| {
        let Ok(mut already_printed) = already_printed.lock() else { return };
        let is_new = already_printed.insert(warning.to_owned());
        if is_new {
            progress.print_message(warning);
        }
    }
}
