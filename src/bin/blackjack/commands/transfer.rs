//! The `export` and `import` commands.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use blackjack::history::files::{self, GamesFile};
use blackjack::history::transfer::{self, Export, Imported};
use blackjack::history::{GameId, lookup};
use blackjack::wording;

use super::with_suggestion;
use crate::host::{self, Purpose};
use crate::input;

/// Prints the game with this ID, or else the latest game, as a JSON record.
pub fn export_one(id: Option<GameId>) -> Result<()> {
    let mut store = host::open_store(Purpose::Terminal)?;
    let key = lookup::game_or_latest(&mut store, id).map_err(with_suggestion)?.key;
    Ok(writeln!(io::stdout(), "{}", files::write_record(store.whole_game(key)?))?)
}

/// Prints every saved game as one JSON archive. Damaged games are left out, and make the command fail at the end.
pub fn export_all() -> Result<()> {
    let mut store = host::open_store(Purpose::Terminal)?;
    let mut export = Export::all(&mut store)?;
    while let Some(piece) = export.next_piece(&mut store)? {
        io::stdout().write_all(piece.as_bytes())?;
    }
    let damaged = export.damaged();
    if let Some(first) = damaged.first() {
        let games = wording::count(damaged.len() as u64, "damaged game");
        bail!("{games} had to be left out, the first with ID {first}; all others were exported");
    }
    Ok(())
}

/// Runs the `import` command: adds the games of an exported file, and prints how many were new.
pub fn import(path: &Path) -> Result<()> {
    let imported = read_and_import(path).context("nothing was imported")?;
    Ok(writeln!(io::stdout(), "{imported}")?)
}

/// Reads an exported file, and adds its games to the saved games.
///
/// The whole file is checked first, because opening the database may create it, migrate it or lock it.
fn read_and_import(path: &Path) -> Result<Imported> {
    let file = GamesFile::read(input::open(path)?).with_context(|| input::display_name(path))?;
    let mut store = host::open_store(Purpose::Import)?;
    Ok(transfer::import_games(&mut store, &file)?)
}
