//! Rescue files hold the games that were still unsaved when the program had to end. They are written beside the
//! database, and the next run imports them.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use blackjack::history::GameStore;
use blackjack::history::export::Export;
use blackjack::history::files::FileError;
use blackjack::history::import;

use crate::text::print_to_stderr;

const FILE_PREFIX: &str = "unsaved-";
const FILE_EXTENSION: &str = "json";

/// Writes the store's unsaved games and practice to a new rescue file in `folder`, and returns the file's path.
pub fn write_rescue_file(store: &mut GameStore, folder: &Path) -> Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix(FILE_PREFIX).tempfile_in(folder)?;
    let mut export = Export::unsaved(store);
    while let Some(piece) = export.next_piece(store)? {
        file.write_all(piece.as_bytes())?;
    }
    file.as_file().sync_all()?;
    // The file gets its extension only now, so that no other run imports half of it.
    let path = file.path().with_extension(FILE_EXTENSION);
    file.persist_noclobber(&path)?;
    Ok(path)
}

/// Imports each rescue file in `folder` and deletes it. A file that cannot be imported stays, and the user is warned.
pub fn import_rescue_files(store: &mut GameStore, folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        if !entry.file_name().to_str().is_some_and(is_rescue_file_name) {
            continue;
        }
        let path = entry.path();
        // Another run may just have imported and deleted the file. If both runs import it, the second adds nothing.
        let Ok(file) = File::open(&path) else { continue };
        match import::import(store, file) {
            Ok(_) => {
                let _ = fs::remove_file(path);
            }
            Err(FileError::Storage(error)) => {
                print_to_stderr(&format!("warning: the games in {} are still waiting: {error}.", path.display()));
                // The database would refuse the other files too.
                return;
            }
            Err(error) => print_to_stderr(&format!("warning: {} cannot be imported: {error}.", path.display())),
        }
    }
}

/// Whether `name` has the form `unsaved-*.json`.
fn is_rescue_file_name(name: &str) -> bool {
    name.starts_with(FILE_PREFIX) && Path::new(name).extension().is_some_and(|extension| extension == FILE_EXTENSION)
}
