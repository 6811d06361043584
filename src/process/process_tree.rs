//! The threads and children of a process, as Linux lists them in `/proc`.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The folder in `/proc` of each thread of a process. The list is empty if the process is gone or cannot be inspected.
pub(crate) fn thread_folders(process_id: u32) -> Vec<PathBuf> {
    match fs::read_dir(format!("/proc/{process_id}/task")) {
        Ok(entries) => entries.filter_map(Result::ok).map(|entry| entry.path()).collect(),
        Err(_) => Vec::new(),
    }
}

/// The IDs of the child processes of the thread that has this folder in `/proc`.
pub(crate) fn child_process_ids(thread_folder: &Path) -> io::Result<Vec<u32>> {
    let ids = fs::read_to_string(thread_folder.join("children"))?;
    Ok(ids.split_whitespace().filter_map(|id| id.parse().ok()).collect())
}
