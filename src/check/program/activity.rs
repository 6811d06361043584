//! Whether a program is blocked on reading its input. Linux tells, whatever the program's language or wording.

use super::channel::Channel;
use crate::process::shell::Group;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux can tell"))]
pub(super) enum Activity {
    Reading,
    /// It is working, or asleep.
    Busy,
    /// It waits for several things at once, as Node.js does, or the system does not tell.
    Unknown,
}

#[cfg(not(target_os = "linux"))]
pub(super) fn of(_: &Group, _: &Channel) -> Activity {
    Activity::Unknown
}

#[cfg(target_os = "linux")]
pub(super) fn of(child: &Group, channel: &Channel) -> Activity {
    linux::overall(&linux::family(child.id(), &channel.input_file))
}

#[cfg(target_os = "linux")]
pub(super) mod linux {
    use std::fs::{self, Metadata};
    use std::io::{self, ErrorKind};
    use std::os::unix::fs::MetadataExt;
    use std::path::{Path, PathBuf};

    use super::Activity;

    /// A look at a program that forks without end must still be quick.
    const MOST_PROCESSES: usize = 256;
    const CALLS_THAT_SLEEP: [libc::c_long; 8] = [
        libc::SYS_futex,
        libc::SYS_nanosleep,
        libc::SYS_clock_nanosleep,
        libc::SYS_restart_syscall,
        libc::SYS_wait4,
        libc::SYS_waitid,
        libc::SYS_rt_sigsuspend,
        libc::SYS_rt_sigtimedwait,
    ];

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) enum Thread {
        Reading,
        Running,
        Asleep,
        Unknown,
    }

    /// What a program is doing, given the threads of each of its processes.
    pub(super) fn overall(processes: &[Vec<Thread>]) -> Activity {
        let has_reader = |threads: &&Vec<Thread>| threads.contains(&Thread::Reading);
        let any_is =
            |wanted| processes.iter().filter(|threads| !has_reader(threads)).any(|threads| threads.contains(&wanted));
        // A reader's own other threads, such as Java's compiler, do not matter. Another process may be passing its output on.
        if any_is(Thread::Running) {
            Activity::Busy
        } else if processes.iter().any(|threads| has_reader(&threads)) {
            Activity::Reading
        } else if any_is(Thread::Unknown) {
            Activity::Unknown
        } else {
            Activity::Busy
        }
    }

    /// What each thread is doing, in a process and in all that it has started.
    pub(super) fn family(process: u32, input: &Metadata) -> Vec<Vec<Thread>> {
        let (mut to_visit, mut family) = (vec![process], Vec::new());
        while let Some(process) = to_visit.pop().filter(|_| family.len() < MOST_PROCESSES) {
            let mut doings = Vec::new();
            for folder in threads(process) {
                doings.push(doing(&folder, input));
                match children(&folder) {
                    Ok(children) => to_visit.extend(children),
                    Err(_) => doings.push(Thread::Unknown),
                }
            }
            family.push(if doings.is_empty() { vec![Thread::Unknown] } else { doings });
        }
        family
    }

    pub(in crate::check::program) fn threads(process: u32) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten().map(|entry| entry.path())
    }

    pub(in crate::check::program) fn children(thread: &Path) -> io::Result<Vec<u32>> {
        Ok(fs::read_to_string(thread.join("children"))?.split_whitespace().flat_map(str::parse).collect())
    }

    fn doing(thread: &Path, input: &Metadata) -> Thread {
        // It holds `running`, or the number of the call that the thread is in and then its arguments.
        let call = match fs::read_to_string(thread.join("syscall")) {
            Ok(call) => call,
            Err(error) if error.kind() == ErrorKind::NotFound && !thread.exists() => return Thread::Asleep,
            Err(_) => return Thread::Unknown,
        };
        let mut fields = call.split_whitespace();
        let is_input = |argument: &str| {
            let descriptor = u32::from_str_radix(argument.trim_start_matches("0x"), 16).ok()?;
            let file = fs::metadata(thread.join(format!("fd/{descriptor}"))).ok()?;
            Some((file.dev(), file.ino()) == (input.dev(), input.ino()))
        };
        match fields.next().map(str::parse) {
            Some(Ok(libc::SYS_read | libc::SYS_readv)) if fields.next().and_then(is_input) == Some(true) => {
                Thread::Reading
            }
            // -1 is a thread that is stopped, or dead and not yet waited for.
            Some(Ok(libc::SYS_read | libc::SYS_readv | -1)) => Thread::Asleep,
            Some(Ok(number)) if CALLS_THAT_SLEEP.contains(&number) => Thread::Asleep,
            Some(Ok(_)) => Thread::Unknown,
            Some(Err(_)) | None => Thread::Running,
        }
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn a_reader_counts_whatever_its_own_threads_do_unless_another_process_is_running() {
            use Thread::{Asleep, Reading, Running, Unknown};
            assert_eq!(overall(&[vec![Asleep], vec![Reading, Running]]), Activity::Reading);
            assert_eq!(overall(&[vec![Unknown], vec![Reading]]), Activity::Reading);
            assert_eq!(overall(&[vec![Running], vec![Reading]]), Activity::Busy);
            assert_eq!(overall(&[vec![Asleep], vec![Unknown]]), Activity::Unknown);
            assert_eq!(overall(&[vec![Asleep], vec![Asleep]]), Activity::Busy);
        }

        #[test]
        fn a_thread_is_reading_only_in_a_read_of_the_programs_input() {
            let folder = tempfile::tempdir().unwrap();
            let thread = folder.path();
            fs::create_dir(thread.join("fd")).unwrap();
            for descriptor in ["fd/0", "fd/26"] {
                fs::write(thread.join(descriptor), "").unwrap();
            }
            let input = fs::metadata(thread.join("fd/26")).unwrap();
            assert_eq!(doing(thread, &input), Thread::Unknown, "the system does not tell");
            assert_eq!(doing(&thread.join("gone"), &input), Thread::Asleep);
            for (call, wanted) in [
                (format!("{} 0x1a 0x7f00", libc::SYS_read), Thread::Reading),
                (format!("{} 0x0 0x7f00", libc::SYS_read), Thread::Asleep),
                (format!("{} 0x1a", libc::SYS_futex), Thread::Asleep),
                (format!("{} 0x1a", libc::SYS_ppoll), Thread::Unknown),
                ("-1 0x7f00".into(), Thread::Asleep),
                ("running".into(), Thread::Running),
            ] {
                fs::write(thread.join("syscall"), &call).unwrap();
                assert_eq!(doing(thread, &input), wanted, "{call}");
            }
        }
    }
}
