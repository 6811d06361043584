//! The `analyze` command, which prints the value of every move of a position.

mod explained;
mod flags;
mod report;

use std::io::{self, IsTerminal};

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::{Value, json};

use blackjack::learning::advice::solitaire::Advice;
use blackjack::text::json;
use blackjack::{coach, solitaire, table, wording};

use super::print_json;
use crate::input::StdinLines;
use crate::terminal::Console;
use crate::text::print_to_stderr;

pub const EXAMPLES: &str = "\
If the flags give no position, this command reads positions from standard input.
Write each position as one line of JSON.

Examples:
  blackjack analyze --grid \"1=KH 6=AS\" --discards 3D --card 7H --explain
  blackjack analyze --bots high-risk --net-wins 1,-1,1
  blackjack analyze --bet 40 --hand \"10H 6C\" --json";

#[derive(clap::Args)]
pub struct Args {
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
    /// Show the reason for every move. In solitaire, also show the expected points of each hand
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    solitaire: flags::SolitaireFlags,
    #[command(flatten)]
    table: flags::TableFlags,
}

/// A position of either game.
enum AnyPosition {
    Solitaire(solitaire::Position),
    Table(table::Position),
}

/// Runs the `analyze` command on the position in the flags. If there is none, it reads positions from standard input.
pub fn run(args: &Args) -> Result<()> {
    match position_from_flags(args) {
        Ok(Some(position)) => print_analysis(&position, args),
        Ok(None) => analyze_input_lines(args),
        Err(error) => {
            // An impossible position gets an answer in JSON too. A wrong command line does not.
            if args.json && !error.is::<clap::Error>() {
                print_json(&json!({ "error": error.to_string() }))?;
            }
            Err(error)
        }
    }
}

/// The position of either game that the flags describe, or `None` if no such flag was given.
fn position_from_flags(args: &Args) -> Result<Option<AnyPosition>> {
    if let Some(position) = args.solitaire.position()? {
        return Ok(Some(AnyPosition::Solitaire(position)));
    }
    Ok(args.table.position()?.map(AnyPosition::Table))
}

/// Prints the analysis of each JSON position on standard input, one a line. A bad line is reported and skipped, and
/// makes the command fail at the end.
fn analyze_input_lines(args: &Args) -> Result<()> {
    if io::stdin().is_terminal() {
        print_to_stderr(
            "Type each position as one line of JSON, and press Ctrl-D to finish. To give a position with flags, see \
             `blackjack analyze --help`.",
        );
    }
    let mut input = StdinLines::default();
    let mut line_number = 0u64;
    let mut bad_lines = 0u64;
    while let Some(line) = input.read_line()? {
        line_number += 1;
        let parsed = match line {
            Ok(line) if line.trim().is_empty() => continue,
            Ok(line) => parse_position(&line),
            Err(too_long) => Err(too_long.into()),
        };
        match parsed {
            Ok(position) => print_analysis(&position, args)?,
            Err(error) => {
                bad_lines += 1;
                if args.json {
                    print_json(&json!({ "error": error.to_string(), "line": line_number }))?;
                } else {
                    print_to_stderr(&format!("line {line_number}: {error}"));
                }
            }
        }
    }
    ensure!(bad_lines == 0, "{} could not be analysed", wording::count(bad_lines, "position"));
    Ok(())
}

/// Parses a line of JSON as a position of the game that its `game` field names.
fn parse_position(line: &str) -> Result<AnyPosition> {
    let object = json::parse(line.trim()).map_err(|error| anyhow!("{error} (each position must be on one line)"))?;
    match object.get("game").and_then(Value::as_str) {
        Some("solitaire") => Ok(AnyPosition::Solitaire(json::read(object)?)),
        Some("table") => Ok(AnyPosition::Table(json::read(object)?)),
        _ => bail!("a position must be a JSON object whose \"game\" is \"solitaire\" or \"table\""),
    }
}

/// Analyses a position and prints the result, as text or as JSON, and with reasons if `--explain` was given.
fn print_analysis(position: &AnyPosition, args: &Args) -> Result<()> {
    match position {
        AnyPosition::Solitaire(position) => {
            let advice = Advice::of(*position);
            if !args.json {
                Ok(Console::new().print_paragraphs(report::solitaire_lines(&advice, args.explain))?)
            } else if args.explain {
                print_json(&explained::solitaire_json(&advice)?)
            } else {
                print_json(advice.analysis())
            }
        }
        AnyPosition::Table(position) => {
            if !args.json {
                Ok(Console::new().print_paragraphs(report::table_lines(position, args.explain))?)
            } else if args.explain {
                print_json(&explained::table_json(position)?)
            } else {
                print_json(&coach::table::analyze(position))
            }
        }
    }
}
