//! `export` and `import`.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use blackjack::play::GameId;
use blackjack::play::files;
use blackjack::wording;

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
    let imported = checked_copy(path).and_then(|file| Ok(host::keeper(Purpose::Import)?.import(file)?));
    Ok(writeln!(io::stdout(), "{}", imported.context("nothing was imported")?)?)
}

/// Reads the file through before the database is opened, which may make or migrate it, and locks it.
/// The copy is for pipes, which can be read only once.
fn checked_copy(path: &Path) -> Result<File> {
    let mut copy = tempfile::tempfile().context("cannot make a temporary file")?;
    files::check(Copying(input::open(path)?, &mut copy)).with_context(|| input::name(path))?;
    copy.rewind()?;
    Ok(copy)
}

/// Writes to the second what is read from the first.
struct Copying<R, W>(R, W);

impl<R: Read, W: Write> Read for Copying<R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.write_all(&buffer[..count]).map(|()| count)
    }
}
