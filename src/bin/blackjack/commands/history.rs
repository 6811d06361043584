//! `history` and `scores`.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use blackjack::history::lookup;
use blackjack::history::scores::Scores;
use blackjack::history::storage::Filter;
use blackjack::history::{Entry, GameKey, GameStore, Kind, Outcome, ranking};
use blackjack::learning::progress;
use blackjack::learning::progress::LATEST_GAMES;
use blackjack::wording::GameName;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::backlog;
use crate::host::{self, Purpose};
use crate::terminal::Console;
use crate::terminal::history::{self, Columns};

/// How many games `history` lists unless asked for all.
const RECENT: usize = 20;

pub fn list(all: bool, json: bool) -> Result<()> {
    let mut store = host::open_store(Purpose::Terminal)?;
    if json {
        return print_json(&mut store);
    }
    let (recent, mut console) = (lookup::entries(&mut store, &Filter::default(), 0, RECENT + 1)?, Console::new());
    if recent.is_empty() {
        return Ok(console.say("No games yet. Start one with: blackjack solitaire")?);
    }
    let columns = Columns(recent.iter().map(|entry| entry.key.to_string().len()).max().unwrap_or(0));
    console.say(columns.heading(console.look))?;
    if all {
        return lookup::for_each_entry(&mut store, |entry| Ok(console.say(columns.game(entry))?));
    }
    console.say_all(recent.iter().take(RECENT).map(|entry| columns.game(entry)))?;
    Ok(console.say_all((recent.len() > RECENT).then_some("Older games: blackjack history --all"))?)
}

fn print_json(store: &mut GameStore) -> Result<()> {
    let (mut out, mut is_empty) = (BufWriter::new(io::stdout().lock()), true);
    lookup::for_each_entry(store, |entry| {
        let before = if std::mem::take(&mut is_empty) { '[' } else { ',' };
        anyhow::Ok(write!(out, "{before}{}", as_json(entry)?)?)
    })?;
    writeln!(out, "{}", if is_empty { "[]" } else { "]" })?;
    Ok(out.flush()?)
}

fn as_json(Entry { key, summary: game, .. }: &Entry) -> Result<Value> {
    let Outcome { finished, score, rounds, won } = game.outcome;
    let (id, started) =
        (if let GameKey::Id(id) = *key { Some(id) } else { None }, Timestamp::from_second(game.started.as_second())?);
    let mut entry = json!({
        "id": id, "game": game.kind.name(), "deal": game.deal.number(), "started": started,
        "finished": finished, "score": score, "daily": game.marks.daily, "helped": game.is_helped(),
        "stacked": game.is_stacked(), "repeat": game.marks.repeat, "ranked": ranking::is_ranked(game),
    });
    if let Kind::Table(bots) = game.kind {
        (entry["bots"], entry["rounds"], entry["won"]) = (json!(bots), json!(rounds), json!(won));
        if game.is_helped() {
            entry["ranked_rounds"] = json!(ranking::ranked_rounds(game));
        }
    }
    Ok(entry)
}

pub fn scores() -> Result<()> {
    let (mut store, mut console) = (host::open_store(Purpose::Terminal)?, Console::new());
    let scores = Scores::read(&mut store)?;
    console.say_all(history::scores(console.look, &scores))?;
    for game in GameName::ALL {
        let (unreviewed, skill) =
            (backlog::briefly(&mut store, game, LATEST_GAMES)?, progress::skill(&mut store, game)?);
        console.say("")?;
        console.explain_all(history::skill(console.look, game, skill.as_ref(), unreviewed))?;
    }
    Ok(())
}
