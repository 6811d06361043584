//! `analyze`: the value of every move of a position.

mod explained;
mod flags;

use std::io::{self, IsTerminal};

use anyhow::{Result, anyhow, bail, ensure};
use blackjack::table::Move;
use blackjack::{coach, solitaire, table};
use serde_json::{Value, json};

use crate::input::Lines;
use crate::terminal::{Console, board};
use blackjack::learning::advice;
use blackjack::learning::advice::solitaire::Advice;
use blackjack::text::json;
use blackjack::wording;

pub const EXAMPLES: &str = "\
With no position in flags, positions are read from standard input, one JSON object a line.

Examples:
  blackjack analyze --grid \"1=KH 6=AS\" --discards 3D --card 7H --explain
  blackjack analyze --bots high-risk --net-wins 1,-1,1
  blackjack analyze --bet 40 --hand \"10H 6C\" --json";

#[derive(clap::Args)]
pub struct Args {
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
    /// Give the reason for every move, and in solitaire what each hand can expect
    #[arg(long)]
    explain: bool,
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
        Some(Ok(position)) => answer(&position, args),
        Some(Err(error)) => {
            if args.json && !error.is::<clap::Error>() {
                super::print_json(&json!({ "error": error.to_string() }))?;
            }
            Err(error)
        }
        None => serve(args),
    }
}

fn serve(args: &Args) -> Result<()> {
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
            Ok(position) => answer(&position, args)?,
            Err(error) => {
                refused += 1;
                if args.json {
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

fn answer(position: &Position, &Args { json, explain, .. }: &Args) -> Result<()> {
    match position {
        Position::Solitaire(position) => match Advice::of(*position) {
            advice if json && explain => super::print_json(&explained::solitaire(&advice)?),
            advice if json => super::print_json(advice.analysis()),
            advice => Ok(Console::new().explain_all(solitaire_lines(&advice, explain))?),
        },
        Position::Table(position) if json && explain => super::print_json(&explained::table(position)?),
        Position::Table(position) if json => super::print_json(&coach::table::analyze(position)),
        Position::Table(position) => Ok(Console::new().explain_all(table_lines(position, explain))?),
    }
}

fn solitaire_lines(advice: &Advice, explain: bool) -> Vec<String> {
    let mut lines = board::small_grid(advice.position().board(), |_| [' ', ' ']);
    let heading =
        if explain { board::forecast_heading() } else { format!("  {:<10}{:>8}{:>8}", "Move", "Expect", "Cost") };
    lines.extend([format!("\nWhere {} can go:", advice.position().card()), heading]);
    for spot in advice.analysis().moves().iter().map(|rated| rated.spot()) {
        lines.push(if explain { board::forecast_row } else { board::value_row }(advice, spot));
        lines.extend(explain.then(|| format!("      {}", advice.reason(spot))));
    }
    lines.extend([advice.leaders(), advice.hint().join(" ")]);
    lines
}

fn table_lines(position: &table::Position, explain: bool) -> Vec<String> {
    let analysis = coach::table::analyze(position);
    let mut lines = vec![format!("  {:<10}{:>8}{:>8}", "Move", "Chips", "Cost")];
    // Of a hundred bets, the best few and some landmarks tell the story.
    let landmark = |choice| matches!(choice, Move::Bet(bet) if bet.chips() == 1 || bet.chips() % 25 == 0);
    for (_, rated) in analysis.moves().iter().enumerate().filter(|(rank, rated)| *rank < 3 || landmark(rated.choice()))
    {
        let (name, cost) = (advice::table::name(rated.choice()), analysis.cost(rated.choice()));
        lines.push(format!("  {name:<10}{:>8.2}{cost:>8.2}", rated.value()));
        lines.extend(
            explain.then(|| format!("      {}", advice::table::reason_for(position, &analysis, rated.choice()))),
        );
    }
    lines.extend(advice::table::hint(position, &analysis).lines());
    lines
}
