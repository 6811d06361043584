//! `export` and `import`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use blackjack::history::GameId;
use blackjack::history::files::{self, GamesFile};
use blackjack::history::lookup;
use blackjack::history::transfer::Export;
use blackjack::history::transfer::{self, Imported};
use blackjack::wording;

use super::advise;
use crate::host::{self, Purpose};
use crate::input;

pub fn export(id: Option<GameId>) -> Result<()> {
    let mut store = host::open_store(Purpose::Terminal)?;
    let key = lookup::game_or_latest(&mut store, id).map_err(advise)?.key;
    Ok(writeln!(io::stdout(), "{}", files::write_record(store.whole_game(key)?))?)
}

pub fn export_all() -> Result<()> {
    let mut store = host::open_store(Purpose::Terminal)?;
    let mut export = Export::all(&mut store)?;
    while let Some(piece) = export.next_piece(&mut store)? {
        io::stdout().write_all(piece.as_bytes())?;
    }
    let damaged = export.damaged();
    let games = wording::count(damaged.len() as u64, "damaged game");
    ensure!(
        damaged.is_empty(),
        "{games} had to be left out, the first with ID {}; all others were exported",
        damaged[0]
    );
    Ok(())
}

pub fn import(path: &Path) -> Result<()> {
    let imported = read_and_import(path).context("nothing was imported")?;
    Ok(writeln!(io::stdout(), "{imported}")?)
}

/// The whole file is checked first, because opening the database may create it, migrate it or lock it.
fn read_and_import(path: &Path) -> Result<Imported> {
    let file = GamesFile::read(input::open(path)?).with_context(|| input::name(path))?;
    let mut store = host::open_store(Purpose::Import)?;
    Ok(transfer::import_games(&mut store, &file)?)
}
