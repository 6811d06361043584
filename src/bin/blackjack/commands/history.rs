//! The `history` and `scores` commands.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use jiff::Timestamp;
use serde_json::{Value, json};

use blackjack::history::scores::Scores;
use blackjack::history::storage::Filter;
use blackjack::history::{GameKey, GameKind, GameStore, ListEntry, Outcome, lookup, ranking};
use blackjack::learning::progress::{self, LATEST_GAMES};
use blackjack::wording::GameName;

use super::backlog;
use crate::host::{self, Purpose};
use crate::terminal::history::HistoryColumns;
use crate::terminal::{Console, scores};

/// How many games `history` lists without `--all`.
const RECENT_GAMES: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// List every game, not just the last 20
    #[arg(long)]
    all: bool,
    /// Print every game as JSON
    #[arg(long)]
    json: bool,
}

/// Runs the `history` command, which prints the user's games, the latest first.
pub fn list_games(args: &Args) -> Result<()> {
    let mut store = host::open_store(Purpose::Terminal)?;
    if args.json {
        return print_games_as_json(&mut store);
    }
    // One game more than is listed shows whether there are older games.
    let recent = lookup::entries(&mut store, &Filter::default(), 0, RECENT_GAMES + 1)?;
    let mut console = Console::new();
    if recent.is_empty() {
        return Ok(console.print_line("No games yet. Start one with: blackjack solitaire")?);
    }
    let columns = HistoryColumns::fitting(&recent);
    console.print_line(columns.heading(console.look))?;
    if args.all {
        return lookup::for_each_entry(&mut store, |entry| Ok(console.print_line(columns.game_row(entry))?));
    }
    console.print_lines(recent.iter().take(RECENT_GAMES).map(|entry| columns.game_row(entry)))?;
    if recent.len() > RECENT_GAMES {
        console.print_line("Older games: blackjack history --all")?;
    }
    Ok(())
}

/// Prints every saved game as one JSON array. The games are written one by one, so a long history needs little memory.
fn print_games_as_json(store: &mut GameStore) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut array_is_open = false;
    lookup::for_each_entry(store, |entry| {
        let prefix = if array_is_open { ',' } else { '[' };
        array_is_open = true;
        write!(out, "{prefix}{}", entry_json(entry)?)?;
        anyhow::Ok(())
    })?;
    writeln!(out, "{}", if array_is_open { "]" } else { "[]" })?;
    Ok(out.flush()?)
}

/// The object that `history --json` prints for one game.
fn entry_json(entry: &ListEntry) -> Result<Value> {
    let game = &entry.summary;
    let Outcome { finished, score, rounds, won } = game.outcome;
    let id = match entry.key {
        GameKey::Id(id) => Some(id),
        GameKey::Ticket(_) | GameKey::New(..) => None,
    };
    let started_in_whole_seconds = Timestamp::from_second(game.started.as_second())?;
    let mut object = json!({
        "id": id,
        "game": game.kind.name(),
        "deal": game.deal.number(),
        "started": started_in_whole_seconds,
        "finished": finished,
        "score": score,
        "daily": game.marks.daily,
        "helped": game.is_helped(),
        "stacked": game.is_stacked(),
        "repeat": game.marks.repeat,
        "ranked": ranking::is_ranked(game),
    });
    if let GameKind::Table(bots) = game.kind {
        object["bots"] = json!(bots);
        object["rounds"] = json!(rounds);
        object["won"] = json!(won);
        if game.is_helped() {
            object["ranked_rounds"] = json!(ranking::ranked_rounds(game));
        }
    }
    Ok(object)
}

/// Runs the `scores` command. It prints the high scores, and then for each game what the user's mistakes have cost.
pub fn print_scores() -> Result<()> {
    let mut store = host::open_store(Purpose::Terminal)?;
    let mut console = Console::new();
    let high_scores = Scores::read(&mut store)?;
    console.print_lines(scores::score_lines(console.look, &high_scores))?;
    for game in GameName::ALL {
        let unreviewed = backlog::review_recent(&mut store, game, LATEST_GAMES)?;
        let skill = progress::skill(&mut store, game)?;
        console.print_line("")?;
        console.print_paragraphs(scores::skill_lines(console.look, game, skill.as_ref(), unreviewed))?;
    }
    Ok(())
}
