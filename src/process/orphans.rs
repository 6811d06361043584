//! Killing the processes that other programs leave behind, even outside their process groups. Only Linux allows that.

#[cfg(target_os = "linux")]
use rustix::process::{self, Pid, Signal, WaitOptions};

#[cfg(target_os = "linux")]
use super::process_tree;

/// A guard that kills, when it is dropped, the processes that other programs have left running. It works only on
/// Linux.
pub struct OrphanKiller {
    /// The children that this process had before the guard was made, such as a shell's `>(tee log)`. They are not killed.
    #[cfg(target_os = "linux")]
    earlier_children: Vec<Pid>,
}

impl OrphanKiller {
    /// Makes this process the new parent of any descendant whose own parent exits, and returns the guard that kills
    /// those orphans when it is dropped. On systems other than Linux this does nothing.
    pub fn adopt_orphans() -> Self {
        // If this call fails, only the programs' own process groups are killed.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self {
            #[cfg(target_os = "linux")]
            earlier_children: children_of_this_process(),
        }
    }
}

#[cfg(target_os = "linux")]
impl Drop for OrphanKiller {
    /// Kills every child that this process has gained since the guard was made, and the descendants of those children.
    fn drop(&mut self) {
        // Killing an orphan makes its children ours, so the killing is repeated. The limit is for a program that forks
        // without end.
        const MAX_GENERATIONS: usize = 16;
        for _ in 0..MAX_GENERATIONS {
            for child in children_of_this_process() {
                if self.earlier_children.contains(&child) {
                    continue;
                }
                if process::kill_process(child, Signal::KILL).is_ok() {
                    let _ = process::waitpid(Some(child), WaitOptions::empty());
                }
            }
        }
    }
}

/// The IDs of the direct children of this process, including the orphans that it has adopted.
#[cfg(target_os = "linux")]
fn children_of_this_process() -> Vec<Pid> {
    let thread_folders = process_tree::thread_folders(std::process::id());
    let child_ids =
        thread_folders.iter().flat_map(|folder| process_tree::child_process_ids(folder).unwrap_or_default());
    child_ids.filter_map(|id| Pid::from_raw(id.try_into().ok()?)).collect()
}
