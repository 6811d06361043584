//! `history`, `scores`, `review` and `export`: looking at games that have been played.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use super::print_json;
use crate::history::{Entry, Filter, GameId, Store};
use crate::session::{Session, portable};
use crate::terminal::{self, Console, Progress};
use crate::{review, wording};

/// How many games `history` lists unless asked for all.
const RECENT: u32 = 20;

pub fn history(all: bool, json: bool) -> Result<()> {
    let entries = Store::open_existing()?.entries(Filter::All, 0, if all || json { u32::MAX } else { RECENT + 1 })?;
    if json {
        return print_json(&entries.iter().map(Entry::to_json).collect::<Value>());
    }
    let (mut console, shown) = (Console::new(), if all { entries.len() } else { entries.len().min(RECENT as usize) });
    console.say_all(terminal::history::games(console.look, &entries[..shown]))?;
    Ok(console.say_all((shown < entries.len()).then_some("Older games: blackjack history --all"))?)
}

pub fn scores() -> Result<()> {
    let mut console = Console::new();
    Ok(console.say_all(terminal::history::scores(console.look, &Store::open_existing()?.scores()?))?)
}

pub fn export(id: Option<GameId>) -> Result<()> {
    print_json(&portable::write(load(&Store::open_existing()?, id)?.1.record()))
}

pub fn review(id: Option<GameId>, file: Option<&Path>, json: bool) -> Result<()> {
    let session = match file {
        Some(path) if path == Path::new("-") => portable::read(io::stdin())?,
        Some(path) => {
            File::open(path).map_err(Into::into).and_then(portable::read).with_context(|| path.display().to_string())?
        }
        None => {
            let store = Store::open_existing()?;
            let (id, session) = load(&store, id)?;
            if !session.record().outcome.finished {
                store.mark_helped(id)?;
                let notice = format!("Game {id} is not finished, so it now counts as helped.");
                if json { crate::text::tell(&notice) } else { Console::new().say(notice)? }
            }
            session
        }
    };
    let progress = Progress::new("moves");
    let review = review::review(session.record(), |done, all| progress.show(done as u64, all as u64))?;
    drop(progress);
    if json {
        return print_json(&review);
    }
    let mut console = Console::new();
    console.say(format!("Review of {}, {}\n", session.record().kind.name(), wording::deal(&session.record().deal)))?;
    Ok(console.explain_all(terminal::review::lines(console.look, &review))?)
}

/// The game with this ID, or the latest.
fn load(store: &Store, id: Option<GameId>) -> Result<(GameId, Session)> {
    let id = choose(store, id, Filter::All)?;
    Ok((id, store.load(id)?.with_context(|| no_such_game(id))?))
}

pub(super) fn choose(store: &Store, id: Option<GameId>, filter: Filter) -> Result<GameId> {
    let missing = match filter {
        Filter::All => "no game has been played yet",
        Filter::Unfinished => "there is no unfinished game",
    };
    id.map_or_else(|| store.entries(filter, 0, 1)?.first().map(|entry| entry.id).context(missing), Ok)
}

pub(super) fn no_such_game(id: GameId) -> String {
    format!("there is no game {id}; `blackjack history` lists them")
}
