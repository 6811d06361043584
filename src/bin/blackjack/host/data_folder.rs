//! The folder where games are saved, which only its owner may open.

use std::path::{Path, PathBuf};

const FOLDER_VARIABLE: &str = "BLACKJACK_DATA_DIR";

/// The absolute path of the folder where games are saved: `BLACKJACK_DATA_DIR` if that is set, and otherwise the
/// system's usual folder for a program's data. The error is a message for the user.
pub fn data_folder() -> Result<PathBuf, String> {
    let folder = match chosen_folder() {
        Some(folder) => folder,
        None => {
            let folders = directories::ProjectDirs::from("", "", "blackjack");
            folders
                .ok_or("there is no home folder. Set BLACKJACK_DATA_DIR to a folder for your saved games")?
                .data_local_dir()
                .to_owned()
        }
    };
    std::path::absolute(folder).map_err(|error| error.to_string())
}

/// The folder that the user has named in `BLACKJACK_DATA_DIR`, if any.
fn chosen_folder() -> Option<PathBuf> {
    std::env::var_os(FOLDER_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// Takes away other accounts' access to an existing data `folder` and to our files in it.
///
/// A folder that the user chose may be in use for other things, as `/tmp` is. Such a folder keeps its permissions,
/// which is safe because each of our files is private.
#[cfg(unix)]
pub fn make_private(folder: &Path) {
    const OUR_PREFIXES: [&str; 3] = ["games.db", "unsaved-", "web-key"];

    let Ok(entries) = std::fs::read_dir(folder) else { return };
    let mut has_other_use = false;
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if OUR_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
            remove_access_of_others(&entry.path());
        } else {
            // A backup or a hidden file does not show that the folder has another use.
            let may_be_ours = name.starts_with('.') || name.ends_with(".json") || name.ends_with(".db");
            has_other_use |= !may_be_ours || entry.path().is_dir();
        }
    }
    if !has_other_use || chosen_folder().is_none() {
        remove_access_of_others(folder);
    }
}

/// On Windows, a folder in the user's profile is private already, and a new file takes the rights of its folder.
#[cfg(not(unix))]
pub fn make_private(_: &Path) {}

/// Leaves only the owner's permissions on a file or folder of ours. A sticky folder is shared on purpose.
#[cfg(unix)]
fn remove_access_of_others(path: &Path) {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    const OWNER: u32 = 0o700;
    const GROUP_AND_OTHERS: u32 = 0o077;
    const STICKY: u32 = 0o1000;

    if let Ok(file) = fs::metadata(path)
        && (file.is_file() || file.is_dir())
        && file.mode() & GROUP_AND_OTHERS != 0
        && file.mode() & STICKY == 0
    {
        // This fails only for another account's file, or on a disk without permissions.
        let _ = fs::set_permissions(path, Permissions::from_mode(file.mode() & OWNER));
    }
}
