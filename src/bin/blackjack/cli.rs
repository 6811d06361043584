//! Reads the command line, and runs the command that it names.
//!
//! Clap turns the doc comments of commands and flags into the text of `--help`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use blackjack::check::confine::CONFINE_COMMAND;
use blackjack::history::GameId;
use blackjack::learning::practice::Topic;
use blackjack::table::Bot;

use crate::commands::play::{self, PlayArgs};
use crate::commands::{analyze, check, delete, export, history, import, learn, practice, review, score, simulate};
use crate::terminal::{Console, menu};
use crate::web;

const EXAMPLES: &str = "\
Examples:
  blackjack solitaire --daily                 today's deal, the same for everyone
  blackjack table --bots low-risk --coach     learn to beat the dealer
  blackjack review                            what your last game's moves cost
  blackjack learn                             a few rules that play well
  blackjack web                               play in the browser
  blackjack score < board.txt                 score a full grid
  blackjack simulate table --player expert    measure a strategy
  blackjack check table --exec \"java Main\"    check your own program against the rules";

const TRANSFER_EXAMPLE: &str = "\
Example:
  blackjack export --all --output games.json    on the old computer
  blackjack import games.json                   on the new one";

/// Two blackjack games, with a coach and an arena for bots
#[derive(Parser)]
#[command(name = "blackjack", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Place 16 cards on a grid to make nine blackjack hands
    Solitaire(PlayArgs),
    /// Play beside two bots against a dealer who hunts one player
    Table {
        #[command(flatten)]
        play: PlayArgs,
        /// The strategy of both bots
        #[arg(long, value_name = "NAME", value_parser = crate::usage::bot_parser())]
        bots: Option<Bot>,
    },
    /// Play in the browser
    Web(web::Args),
    /// Carry on with an unfinished game
    Resume {
        /// The game's ID in `history` [default: the latest unfinished game]
        id: Option<GameId>,
        /// Have the coach comment on every move from now on
        #[arg(long)]
        coach: bool,
    },
    /// Go through a game with the coach, and tell skill from luck
    Review(review::Args),
    /// Learn a strategy for either game, in a few short lessons
    #[command(alias = "lessons")]
    Learn(learn::Args),
    /// Solve positions: your own past mistakes first, then new ones
    #[command(alias = "practise")]
    Practice {
        /// A game, or one kind of mistake
        #[arg(value_parser = practice::topic_parser(), default_value = "solitaire")]
        topic: Topic,
        /// Print each position as a line of JSON, and answer each line of input with another
        #[arg(long)]
        json: bool,
    },
    /// List the games played, the latest first
    History(history::Args),
    /// Show high scores, your progress and costliest habits, and the table record
    Scores,
    /// Write a game as a JSON record that anyone can check, or everything as a backup
    #[command(after_help = TRANSFER_EXAMPLE)]
    Export(export::Args),
    /// Add the games of an exported file that are not here yet
    #[command(after_help = TRANSFER_EXAMPLE)]
    Import {
        /// A file from `export`; - is standard input
        file: PathBuf,
    },
    /// Delete a saved game, or everything, after asking
    Delete(delete::Args),
    /// Score a full solitaire grid
    #[command(after_help = "Example:\n  blackjack score AS 2C 3C 5C KS  KH 2D 4D 4H AH  7C 7D 7H  10C 7S 4S")]
    Score(score::Args),
    /// Ask the coach for the value of every move of a position
    #[command(after_help = analyze::EXAMPLES)]
    Analyze(analyze::Args),
    /// Play many games, to measure strategies and your own bots
    #[command(subcommand, after_help = simulate::EXAMPLES)]
    Simulate(simulate::Args),
    /// Find where your own program for either game breaks a rule, or mark a whole class
    #[command(after_help = check::EXAMPLES)]
    Check(Box<check::Args>),
    #[command(hide = true, name = CONFINE_COMMAND)]
    Confine(check::confine::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// Parses the program's arguments, and runs the command that they name.
pub fn run() -> Result<()> {
    // The shells of Windows leave `submissions/*` for the program to expand.
    run_command(Cli::try_parse_from(wild::args_os())?)
}

/// Runs the command of a parsed command line, or the menu if there is no command.
fn run_command(cli: Cli) -> Result<()> {
    match cli.command {
        None => run_menu(),
        Some(Command::Solitaire(args)) => play::solitaire(&args),
        Some(Command::Table { play, bots }) => play::table(&play, bots),
        Some(Command::Score(args)) => score::run(&args),
        Some(Command::Analyze(args)) => analyze::run(&args),
        Some(Command::Simulate(args)) => simulate::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Confine(args)) => check::confine::run(&args),
        Some(Command::Web(args)) => web::serve(&args),
        Some(Command::Resume { id, coach }) => play::resume(id, coach),
        Some(Command::History(args)) => history::list_games(&args),
        Some(Command::Scores) => history::print_scores(),
        Some(Command::Review(args)) => review::run(&args),
        Some(Command::Learn(args)) => learn::run(&args),
        Some(Command::Practice { topic, json }) => practice::practice(topic, json),
        Some(Command::Export(args)) => export::run(&args),
        Some(Command::Import { file }) => import::run(&file),
        Some(Command::Delete(args)) => delete::run(&args),
        Some(Command::Completions { shell }) => print_completions(shell),
    }
}

/// Prints the script that teaches `shell` to complete this program's commands and flags.
fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    // The generator panics if it writes to a closed pipe, so it writes to memory first.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "blackjack", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// Shows the menu and runs the command that the user chooses. Without a terminal, it prints the help instead.
fn run_menu() -> Result<()> {
    let mut console = Console::new();
    if !console.is_interactive() {
        return Ok(Cli::command().print_help()?);
    }
    let Some(arguments) = menu::choose_command(&mut console)? else { return Ok(()) };
    // The command opens its own console, which needs the lock on standard input.
    drop(console);
    run_command(Cli::try_parse_from(["blackjack"].into_iter().chain(arguments.split(' ')))?)
}
