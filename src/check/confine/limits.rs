//! The limits on a confined program's memory, processes and disk.
//!
//! The system limits each single process and file. Their sums have to be watched.

use std::io;
use std::path::Path;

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
    let memory = memory_of_processes(group_id);
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten().take(MAX_FILES + 1);
    let file_sizes: Vec<_> = entries.map(|entry| entry.metadata().map_or(0, |file| file.len())).collect();
    if memory.len() > MAX_PROCESSES {
        Some(format!("{MAX_PROCESSES} processes"))
    } else if memory.iter().sum::<u64>() > MAX_MEMORY_MIB * MIB {
        Some(format!("{MAX_MEMORY_MIB} MiB of memory"))
    } else if file_sizes.len() > MAX_FILES {
        Some(format!("{MAX_FILES} files"))
    } else {
        (file_sizes.iter().sum::<u64>() > MAX_DISK_MIB * MIB).then(|| format!("{MAX_DISK_MIB} MiB of disk"))
    }
}

/// The bytes of memory that each process of the group is using. Only Linux tells this.
fn memory_of_processes(group_id: u32) -> Vec<u64> {
    const PAGE_BYTES: u64 = 4096;
    // These count from the field after the program's name, which is in brackets and may have spaces.
    const GROUP_FIELD: usize = 2;
    const PAGES_FIELD: usize = 21;
    let memory_of = |process: std::fs::DirEntry| {
        let stat = std::fs::read(process.path().join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let fields: Vec<_> = stat.rsplit(')').next()?.split_whitespace().collect();
        let is_in_group = fields.get(GROUP_FIELD)?.parse() == Ok(group_id) && fields[0] != "Z";
        is_in_group.then_some(PAGE_BYTES * fields.get(PAGES_FIELD)?.parse::<u64>().ok()?)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(memory_of).collect()
}
