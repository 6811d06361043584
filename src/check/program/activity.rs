//! Finding out whether a program is blocked on reading its input.
//!
//! Linux can tell, whatever the program's language or wording. Other systems cannot.

use std::time::Duration;

use super::channel::ProgramChannel;
#[cfg(target_os = "linux")]
use super::procfs::{self, ThreadState};
use crate::process::group::ProcessGroup;

/// What a program is doing at one moment, as far as the operating system can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux can tell"))]
pub(super) enum Activity {
    /// The program is blocked on reading its input.
    Reading,
    /// The program is working or sleeping, so it is not waiting for an answer.
    Busy,
    /// The program waits for several things at once, as Node.js does, or the system does not tell.
    Unknown,
}

/// Always returns [`Activity::Unknown`], because this operating system does not tell what a program is doing.
#[cfg(not(target_os = "linux"))]
pub(super) fn current_activity(_program: &ProcessGroup, _channel: &ProgramChannel) -> Activity {
    Activity::Unknown
}

/// Always returns false, because this operating system does not tell.
#[cfg(not(target_os = "linux"))]
pub(super) fn is_short_of_processor(_program: &ProcessGroup, _limit: Duration) -> bool {
    false
}

/// Whether the program is working, and has had a processor for less than `limit` since it started.
#[cfg(target_os = "linux")]
pub(super) fn is_short_of_processor(program: &ProcessGroup, limit: Duration) -> bool {
    let usage = procfs::processor_usage(program.leader_id());
    usage.is_working && usage.time < limit
}

/// Asks Linux whether the program, or a process that it has started, is now blocked on reading the input of `channel`.
#[cfg(target_os = "linux")]
pub(super) fn current_activity(program: &ProcessGroup, channel: &ProgramChannel) -> Activity {
    overall_activity(&procfs::thread_states_by_process(program.leader_id(), &channel.input_metadata))
}

/// Decides what a program as a whole is doing, from the states of the threads in each of its processes.
///
/// The program is reading if one of its threads is, unless another process is running: that process may still be
/// passing output on. Other threads of the reading process, such as Java's compiler, do not matter.
#[cfg(target_os = "linux")]
fn overall_activity(processes: &[Vec<ThreadState>]) -> Activity {
    let (reading_processes, other_processes): (Vec<_>, Vec<_>) =
        processes.iter().partition(|threads| threads.contains(&ThreadState::Reading));
    let another_process_has = |state| other_processes.iter().any(|threads| threads.contains(&state));

    if another_process_has(ThreadState::Running) {
        Activity::Busy
    } else if !reading_processes.is_empty() {
        Activity::Reading
    } else if another_process_has(ThreadState::Unknown) {
        Activity::Unknown
    } else {
        Activity::Busy
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_reader_counts_whatever_its_own_threads_do_unless_another_process_is_running() {
        use ThreadState::{Asleep, Reading, Running, Unknown};
        assert_eq!(overall_activity(&[vec![Asleep], vec![Reading, Running]]), Activity::Reading);
        assert_eq!(overall_activity(&[vec![Unknown], vec![Reading]]), Activity::Reading);
        assert_eq!(overall_activity(&[vec![Running], vec![Reading]]), Activity::Busy);
        assert_eq!(overall_activity(&[vec![Asleep], vec![Unknown]]), Activity::Unknown);
        assert_eq!(overall_activity(&[vec![Asleep], vec![Asleep]]), Activity::Busy);
    }
}
