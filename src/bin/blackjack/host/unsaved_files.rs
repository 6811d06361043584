//! The `unsaved-*.json` files hold the games that were still unsaved when the program had to end. They lie beside the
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

/// Writes the store's unsaved games and practice to a new file in `folder`, and returns the file's path.
pub fn write(store: &mut GameStore, folder: &Path) -> Result<PathBuf> {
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

/// Imports each unsaved file in `folder` and deletes it. A file that cannot be imported stays, and the user is warned.
pub fn import_all(store: &mut GameStore, folder: &Path) {
    for path in list(folder) {
        // Another run may just have imported and deleted the file. If both runs import it, the second adds nothing.
        let Ok(file) = File::open(&path) else { continue };
        match import::import(store, file) {
            Ok(_) => {
                let _ = fs::remove_file(path);
            }
            Err(FileError::Storage(error)) => {
                print_to_stderr(&format!("warning: the games in {} cannot be imported yet: {error}.", path.display()));
                // The database would refuse the other files too.
                return;
            }
            Err(error) => print_to_stderr(&format!("warning: {} cannot be imported: {error}.", path.display())),
        }
    }
}

/// The paths of the unsaved files in `folder`.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let unsaved = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_unsaved_file_name));
    unsaved.map(|entry| entry.path()).collect()
}

/// Whether `name` has the form `unsaved-*.json`.
fn is_unsaved_file_name(name: &str) -> bool {
    name.starts_with(FILE_PREFIX) && Path::new(name).extension().is_some_and(|extension| extension == FILE_EXTENSION)
}
