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
  blackjack solitaire --daily                play today's deal
  blackjack table --bots low-risk --coach    play with advice from the coach
  blackjack review                           see the mistakes in your last game
  blackjack learn                            learn a strategy in short lessons
  blackjack web                              play in the browser
  blackjack score < board.txt                score a full grid
  blackjack simulate table --player expert   measure a strategy
  blackjack check solitaire                  students: check your own program
  blackjack check table --class class.zip    teachers: mark a whole class";

const TRANSFER_EXAMPLE: &str = "\
Example:
  blackjack export --all --output games.json    on the old computer
  blackjack import games.json                   on the new one";

/// Two blackjack games, with a coach, a simulator for bots and a checker for students' programs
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
    /// Play with two bots against a dealer who tries to beat one of the three players
    Table {
        #[command(flatten)]
        play: PlayArgs,
        /// The strategy of both bots
        #[arg(long, value_name = "NAME", value_parser = crate::usage::bot_parser())]
        bots: Option<Bot>,
    },
    /// Play in the browser
    Web(web::Args),
    /// Continue an unfinished game
    Resume {
        /// The game's ID, as `blackjack history` shows it [default: the latest unfinished game]
        id: Option<GameId>,
        /// Show the coach's comment on every move from now on
        #[arg(long)]
        coach: bool,
    },
    /// Show your mistakes in a game, and how much of the result was luck
    Review(review::Args),
    /// Learn a strategy for either game, in a few short lessons
    #[command(alias = "lessons")]
    Learn(learn::Args),
    /// Practise choosing the best move, first in positions where you made a mistake
    #[command(alias = "practise")]
    Practice {
        /// What to practise: a game, or one kind of mistake
        #[arg(value_parser = practice::topic_parser(), default_value = "solitaire")]
        topic: Topic,
        /// For programs: print each position as a line of JSON, read a move, and print the result as a line of JSON
        #[arg(long)]
        json: bool,
    },
    /// List your saved games, the latest first
    History(history::Args),
    /// Show your high scores, your table results, your progress and the mistakes that cost you most
    Scores,
    /// Export one game as JSON, or all your games as a backup
    #[command(after_help = TRANSFER_EXAMPLE)]
    Export(export::Args),
    /// Add the games in an exported file to your saved games, without making duplicates
    #[command(after_help = TRANSFER_EXAMPLE)]
    Import {
        /// A file that `blackjack export` wrote, or - to read standard input
        file: PathBuf,
    },
    /// Delete one saved game, or all your saved data
    Delete(delete::Args),
    /// Score a full solitaire grid
    #[command(after_help = "Example:\n  blackjack score AS 2C 3C 5C KS  KH 2D 4D 4H AH  7C 7D 7H  10C 7S 4S")]
    Score(score::Args),
    /// Show how good each possible move is in a position
    #[command(after_help = analyze::EXAMPLES)]
    Analyze(analyze::Args),
    /// Play many games, to measure strategies and your own bots
    #[command(subcommand, after_help = simulate::EXAMPLES)]
    Simulate(simulate::Args),
    /// Check that your own program follows the game's rules, or mark the programs of a whole class
    #[command(after_help = check::EXAMPLES)]
    Check(Box<check::Args>),
    #[command(hide = true, name = CONFINE_COMMAND)]
    Confine(check::confine::Args),
    /// Print a script that adds tab completion to your shell
    Completions {
        /// The shell that you use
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
