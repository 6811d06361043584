//! The limits on a confined program's memory, processes and disk.
//!
//! The system limits each single process and file. Their sums have to be watched.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::readable::entries_of;

const MIB: u64 = 1024 * 1024;
const MAX_MEMORY_MIB: u64 = 1024;
/// This includes the submission itself.
const MAX_DISK_MIB: u64 = 512;
const MAX_FILES: usize = 50_000;
const MAX_PROCESSES: usize = 64;

/// Sets the limits that this process, and all that it starts, cannot raise again.
pub(super) fn set_for_this_process() -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        const MAX_FILE_MIB: u64 = 64;
        const MAX_OPEN_FILES: u64 = 256;
        let mut limits =
            vec![(Resource::Fsize, MAX_FILE_MIB * MIB), (Resource::Nofile, MAX_OPEN_FILES), (Resource::Core, 0)];
        // A limit on the address space would keep Java from starting. macOS refuses this one too.
        if cfg!(target_os = "linux") {
            limits.push((Resource::Data, MAX_MEMORY_MIB * MIB));
        }
        for (resource, limit) in limits {
            let limit = Some(getrlimit(resource).maximum.map_or(limit, |present| present.min(limit)));
            setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
        }
    }
    Ok(())
}

/// A limit that the process group `group_id`, or the files in `folder`, are over, in words that follow `more than`.
pub(super) fn find_exceeded(group_id: u32, folder: &Path) -> Option<String> {
    let processes = processes_in_group(group_id);
    let size_of = |entry: Result<walkdir::DirEntry, walkdir::Error>| match entry.and_then(|entry| entry.metadata()) {
        Ok(file) => file.len(),
        // A folder that cannot be read could hold anything.
        Err(error) if error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::PermissionDenied) => {
            (MAX_DISK_MIB + 1) * MIB
        }
        Err(_) => 0,
    };
    let file_sizes: Vec<_> = walkdir::WalkDir::new(folder).into_iter().take(MAX_FILES + 1).map(size_of).collect();
    let disk = file_sizes.iter().sum::<u64>() + processes.iter().map(|process| process.deleted_file_bytes).sum::<u64>();
    if processes.len() > MAX_PROCESSES {
        Some(format!("{MAX_PROCESSES} processes"))
    } else if processes.iter().map(|process| process.memory_bytes).sum::<u64>() > MAX_MEMORY_MIB * MIB {
        Some(format!("{MAX_MEMORY_MIB} MiB of memory"))
    } else if file_sizes.len() > MAX_FILES {
        Some(format!("{MAX_FILES} files"))
    } else {
        (disk > MAX_DISK_MIB * MIB).then(|| format!("{MAX_DISK_MIB} MiB of disk"))
    }
}

/// What one process is using.
struct Usage {
    memory_bytes: u64,
    /// A deleted file stays on the disk for as long as it is open.
    deleted_file_bytes: u64,
}

/// What each living process of the group is using. Only Linux tells this, in `/proc`.
fn processes_in_group(group_id: u32) -> Vec<Usage> {
    const PAGE_BYTES: u64 = 4096;
    // These count from the field after the program's name, which is in brackets and may have spaces.
    const GROUP_FIELD: usize = 2;
    const PAGES_FIELD: usize = 21;
    let usage_of = |process: PathBuf| {
        let stat = fs::read(process.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let fields: Vec<_> = stat.rsplit(')').next()?.split_whitespace().collect();
        if fields.get(GROUP_FIELD)?.parse() != Ok(group_id) || fields[0] == "Z" {
            return None;
        }
        let is_deleted =
            |file: &PathBuf| fs::read_link(file).is_ok_and(|path| path.to_string_lossy().ends_with(" (deleted)"));
        let deleted_files =
            entries_of(&process.join("fd")).filter(is_deleted).filter_map(|file| fs::metadata(file).ok());
        Some(Usage {
            memory_bytes: PAGE_BYTES * fields.get(PAGES_FIELD)?.parse::<u64>().ok()?,
            deleted_file_bytes: deleted_files.map(|file| file.len()).sum(),
        })
    };
    entries_of(Path::new("/proc")).filter_map(usage_of).collect()
}
