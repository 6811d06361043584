//! `analyze`: the value of every move of a position.

mod flags;

use std::io::{self, IsTerminal};

use anyhow::{Result, anyhow, bail, ensure};
use blackjack::table::Move;
use blackjack::{coach, solitaire, table};
use serde_json::{Value, json};

use crate::input::Lines;
use crate::terminal::{Console, board};
use blackjack::json;
use blackjack::play::{advice, wording};

pub const EXAMPLES: &str = "\
With no position in flags, positions are read from standard input, one JSON object a line.

Examples:
  blackjack analyze --grid \"1=KH 6=AS\" --discards 3D --card 7H
  blackjack analyze --bots high-risk --net-wins 1,-1,1
  blackjack analyze --bet 40 --hand \"10H 6C\" --json";

#[derive(clap::Args)]
pub struct Args {
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solitaire: flags::Solitaire,
    #[command(flatten)]
    table: flags::Table,
}

enum Position {
    Solitaire(solitaire::Position),
    Table(table::Position),
}

pub fn run(args: &Args) -> Result<()> {
    let typed = args.solitaire.position().transpose().or_else(|| args.table.position().transpose());
    match typed {
        Some(Ok(position)) => answer(&position, args.json),
        Some(Err(error)) => {
            if args.json && !error.is::<clap::Error>() {
                super::print_json(&json!({ "error": error.to_string() }))?;
            }
            Err(error)
        }
        None => serve(args.json),
    }
}

fn serve(json: bool) -> Result<()> {
    if io::stdin().is_terminal() {
        crate::text::tell(
            "Reading positions as JSON, one a line; Ctrl-D ends. To type one as flags, see `analyze --help`.",
        );
    }
    let (mut lines, mut number, mut refused) = (Lines::default(), 0u64, 0u64);
    while let Some(line) = lines.read()? {
        number += 1;
        if line.as_ref().is_ok_and(|line| line.trim().is_empty()) {
            continue;
        }
        match line.map_err(Into::into).and_then(|line| read(&line)) {
            Ok(position) => answer(&position, json)?,
            Err(error) => {
                refused += 1;
                if json {
                    super::print_json(&json!({ "error": error.to_string(), "line": number }))?;
                } else {
                    crate::text::tell(&format!("line {number}: {error}"));
                }
            }
        }
    }
    ensure!(refused == 0, "{} could not be analysed", wording::count(refused, "position"));
    Ok(())
}

fn read(line: &str) -> Result<Position> {
    let position = json::parse(line.trim()).map_err(|error| anyhow!("{error} (each position goes on one line)"))?;
    match position.get("game").and_then(Value::as_str) {
        Some("solitaire") => Ok(Position::Solitaire(json::read(position)?)),
        Some("table") => Ok(Position::Table(json::read(position)?)),
        _ => bail!("a position is an object whose \"game\" is \"solitaire\" or \"table\""),
    }
}

fn answer(position: &Position, json: bool) -> Result<()> {
    let lines = match position {
        Position::Solitaire(position) if json => return super::print_json(&coach::solitaire::analyze(position)),
        Position::Table(position) if json => return super::print_json(&coach::table::analyze(position)),
        Position::Solitaire(position) => solitaire_lines(position),
        Position::Table(position) => table_lines(position),
    };
    Ok(Console::new().explain_all(lines)?)
}

fn solitaire_lines(position: &solitaire::Position) -> Vec<String> {
    let analysis = coach::solitaire::analyze(position);
    let mut lines = board::small_grid(position.board(), |_| [' ', ' ']);
    lines.push(format!("\nWhere {} can go:\n  {:<10}{:>8}{:>8}", position.card(), "Move", "Expect", "Cost"));
    lines.extend(analysis.moves().iter().map(|rated| {
        let (name, cost) = (advice::solitaire::name(rated.spot()), advice::solitaire::cost(&analysis, rated.spot()));
        format!("  {name:<10}{:>8.2}{cost:>8.2}", rated.value())
    }));
    lines.extend(advice::solitaire::hint(position, &analysis));
    lines
}

fn table_lines(position: &table::Position) -> Vec<String> {
    let analysis = coach::table::analyze(position);
    let mut lines = vec![format!("  {:<10}{:>8}{:>8}", "Move", "Chips", "Cost")];
    // Of a hundred bets, the best few and some landmarks tell the story.
    let landmark = |choice| matches!(choice, Move::Bet(bet) if bet.chips() == 1 || bet.chips() % 25 == 0);
    for (_, rated) in analysis.moves().iter().enumerate().filter(|(rank, rated)| *rank < 3 || landmark(rated.choice()))
    {
        let (name, cost) = (advice::table::name(rated.choice()), advice::table::cost(&analysis, rated.choice()));
        lines.push(format!("  {name:<10}{:>8.2}{cost:>8.2}", rated.value()));
    }
    lines.extend(advice::table::hint(position, &analysis).lines());
    lines
}
