//! `export` and `import`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use blackjack::play::files::{self, FileError};
use blackjack::play::{GameId, wording};

use super::advise;
use crate::host::{self, Purpose};
use crate::input;

pub fn export(id: Option<GameId>) -> Result<()> {
    let mut keeper = host::keeper(Purpose::Terminal)?;
    let key = keeper.game_or_latest(id).map_err(advise)?.key;
    Ok(writeln!(io::stdout(), "{}", files::write_record(keeper.whole_game(key)?))?)
}

pub fn export_all() -> Result<()> {
    let mut keeper = host::keeper(Purpose::Terminal)?;
    let mut export = keeper.export_all()?;
    while let Some(piece) = export.next_piece(&mut keeper)? {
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
    let imported = input::open(path).and_then(|file| match host::keeper(Purpose::Import)?.import(file) {
        Err(FileError::Storage(trouble)) => Err(trouble.into()),
        imported => imported.with_context(|| input::name(path)),
    });
    Ok(writeln!(io::stdout(), "{}", imported.context("nothing was imported")?)?)
}
