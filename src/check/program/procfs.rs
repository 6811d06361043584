//! Reading facts about processes and threads from Linux's `/proc` file system.

use std::fs::{self, Metadata};
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use crate::process::process_tree::{child_process_ids, thread_folders};

/// The most processes of one program that are inspected, so that a program that forks without end is still quick to
/// inspect.
const MAX_PROCESSES: usize = 256;

/// The system calls in which a thread waits for something that cannot be its input.
const SLEEPING_SYSCALLS: [libc::c_long; 8] = [
    libc::SYS_futex,
    libc::SYS_nanosleep,
    libc::SYS_clock_nanosleep,
    libc::SYS_restart_syscall,
    libc::SYS_wait4,
    libc::SYS_waitid,
    libc::SYS_rt_sigsuspend,
    libc::SYS_rt_sigtimedwait,
];

/// Linux gives this in place of a system call's number for a thread that is stopped, or dead and not yet waited for.
const NO_SYSCALL: libc::c_long = -1;

/// What one thread of a program is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ThreadState {
    /// The thread is blocked on reading the program's input.
    Reading,
    Running,
    /// The thread is waiting for something other than the program's input, or has ended.
    Asleep,
    /// The thread may or may not be waiting for the program's input.
    Unknown,
}

/// The states of all the threads of the process `root_id` and of its descendants, in one list for each process.
/// `input` identifies the file that is the program's input.
pub(super) fn thread_states_by_process(root_id: u32, input: &Metadata) -> Vec<Vec<ThreadState>> {
    let mut ids_to_visit = vec![root_id];
    let mut processes = Vec::new();
    while processes.len() < MAX_PROCESSES
        && let Some(process_id) = ids_to_visit.pop()
    {
        let mut states = Vec::new();
        for thread_folder in thread_folders(process_id) {
            states.push(thread_state(&thread_folder, input));
            match child_process_ids(&thread_folder) {
                Ok(child_ids) => ids_to_visit.extend(child_ids),
                // A child that cannot be listed could be doing anything.
                Err(_) => states.push(ThreadState::Unknown),
            }
        }
        if states.is_empty() {
            states.push(ThreadState::Unknown);
        }
        processes.push(states);
    }
    processes
}

/// How a process and its descendants are using the processors.
#[derive(Default)]
pub(super) struct ProcessorUsage {
    /// The processor time that their living threads have had.
    pub(super) time: Duration,
    /// Whether a thread is running, or waits for a processor or a disk.
    pub(super) is_working: bool,
}

/// Adds up the use of the processors by the process `root_id` and its descendants.
pub(super) fn processor_usage(root_id: u32) -> ProcessorUsage {
    /// Linux gives times in hundredths of a second.
    const TICK: Duration = Duration::from_millis(10);
    let mut usage = ProcessorUsage::default();
    let mut ids_to_visit = vec![root_id];
    for _ in 0..MAX_PROCESSES {
        let Some(process_id) = ids_to_visit.pop() else { break };
        for thread_folder in thread_folders(process_id) {
            ids_to_visit.extend(child_process_ids(&thread_folder).unwrap_or_default());
            // The fields come after the program's name, which is in brackets and may have spaces.
            let stat = fs::read_to_string(thread_folder.join("stat")).unwrap_or_default();
            let fields: Vec<_> = stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
            let [state, _, _, _, _, _, _, _, _, _, _, user_ticks, system_ticks, ..] = fields[..] else { continue };
            usage.is_working |= state == "R" || state == "D";
            usage.time += TICK * user_ticks.parse().unwrap_or(0) + TICK * system_ticks.parse().unwrap_or(0);
        }
    }
    usage
}

/// What the thread with this folder in `/proc` is doing, judging by the system call that it is in.
/// `input` identifies the file that is the program's input.
fn thread_state(thread_folder: &Path, input: &Metadata) -> ThreadState {
    // The file holds the word `running`, or the number of a system call and then the call's arguments.
    let syscall = match fs::read_to_string(thread_folder.join("syscall")) {
        Ok(syscall) => syscall,
        Err(error) if error.kind() == ErrorKind::NotFound && !thread_folder.exists() => return ThreadState::Asleep,
        Err(_) => return ThreadState::Unknown,
    };
    let mut fields = syscall.split_whitespace();
    let Some(Ok(syscall_number)) = fields.next().map(str::parse::<libc::c_long>) else { return ThreadState::Running };
    let first_argument = fields.next().unwrap_or_default();
    match syscall_number {
        libc::SYS_read | libc::SYS_readv if descriptor_is_file(thread_folder, first_argument, input) => {
            ThreadState::Reading
        }
        libc::SYS_read | libc::SYS_readv | NO_SYSCALL => ThreadState::Asleep,
        _ if SLEEPING_SYSCALLS.contains(&syscall_number) => ThreadState::Asleep,
        _ => ThreadState::Unknown,
    }
}

/// Whether a thread's file descriptor, written in hexadecimal such as `0x1a`, refers to the same file as `file`.
fn descriptor_is_file(thread_folder: &Path, hex_descriptor: &str, file: &Metadata) -> bool {
    let Ok(descriptor) = u32::from_str_radix(hex_descriptor.trim_start_matches("0x"), 16) else { return false };
    let Ok(open_file) = fs::metadata(thread_folder.join(format!("fd/{descriptor}"))) else { return false };
    open_file.dev() == file.dev() && open_file.ino() == file.ino()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_is_reading_only_in_a_read_of_the_programs_input() {
        let temp_folder = tempfile::tempdir().unwrap();
        let thread_folder = temp_folder.path();
        fs::create_dir(thread_folder.join("fd")).unwrap();
        for descriptor in ["fd/0", "fd/26"] {
            fs::write(thread_folder.join(descriptor), "").unwrap();
        }
        let input = fs::metadata(thread_folder.join("fd/26")).unwrap();
        assert_eq!(thread_state(thread_folder, &input), ThreadState::Unknown, "the system does not tell");
        assert_eq!(thread_state(&thread_folder.join("gone"), &input), ThreadState::Asleep);
        for (syscall, expected) in [
            (format!("{} 0x1a 0x7f00", libc::SYS_read), ThreadState::Reading),
            (format!("{} 0x0 0x7f00", libc::SYS_read), ThreadState::Asleep),
            (format!("{} 0x1a", libc::SYS_futex), ThreadState::Asleep),
            (format!("{} 0x1a", libc::SYS_ppoll), ThreadState::Unknown),
            ("-1 0x7f00".into(), ThreadState::Asleep),
            ("running".into(), ThreadState::Running),
        ] {
            fs::write(thread_folder.join("syscall"), &syscall).unwrap();
            assert_eq!(thread_state(thread_folder, &input), expected, "{syscall}");
        }
    }
}
