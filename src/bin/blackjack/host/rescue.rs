//! Games that could still not be saved when the program had to end. They wait in a file beside the
//! database, which the next run takes in.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use blackjack::history::GameStore;
use blackjack::history::files::FileError;
use blackjack::history::transfer;
use blackjack::history::transfer::Export;

use crate::text::tell;

const PREFIX: &str = "unsaved-";
const EXTENSION: &str = "json";

pub fn set_aside(store: &mut GameStore, folder: &Path) -> Result<PathBuf> {
    // It gets its name only when it is whole.
    let mut file = tempfile::Builder::new().prefix(PREFIX).tempfile_in(folder)?;
    let mut export = Export::unsaved(store);
    while let Some(piece) = export.next_piece(store)? {
        file.write_all(piece.as_bytes())?;
    }
    file.as_file().sync_all()?;
    let path = file.path().with_extension(EXTENSION);
    file.persist_noclobber(&path)?;
    Ok(path)
}

pub fn take_in(store: &mut GameStore, folder: &Path) {
    let is_ours =
        |name: &str| name.starts_with(PREFIX) && Path::new(name).extension().is_some_and(|end| end == EXTENSION);
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    for path in files.filter(|file| file.file_name().to_str().is_some_and(is_ours)).map(|file| file.path()) {
        // Another run may have just taken it in. If both do, the second adds nothing.
        let Ok(file) = File::open(&path) else { continue };
        match transfer::import(store, file) {
            Ok(_) => drop(fs::remove_file(path)),
            Err(FileError::Storage(trouble)) => {
                return tell(&format!("warning: the games in {} are still waiting: {trouble}.", path.display()));
            }
            Err(fault) => tell(&format!("warning: {} cannot be taken in: {fault}.", path.display())),
        }
    }
}
