//! The `import` command.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use blackjack::history::files::GamesFile;
use blackjack::history::import::{Imported, import_games};

use crate::host::{self, Purpose};
use crate::input;

/// Runs the `import` command: adds the games of an exported file, and prints how many were new.
pub fn run(path: &Path) -> Result<()> {
    let imported = read_and_import(path).context("nothing was imported")?;
    Ok(writeln!(io::stdout(), "{imported}")?)
}

/// Reads an exported file, and adds its games to the saved games.
///
/// The whole file is checked first, because opening the database may create it, migrate it or lock it.
fn read_and_import(path: &Path) -> Result<Imported> {
    let file = GamesFile::read(input::open(path)?).with_context(|| input::display_name(path))?;
    let mut store = host::open_store(Purpose::Transfer)?;
    Ok(import_games(&mut store, &file)?)
}
