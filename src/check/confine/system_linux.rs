//! Confinement on Linux. Landlock limits which files a process can open, and a seccomp filter blocks the system calls
//! that could reach past that.

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};
use libc::c_long;
use rustix::thread::{CapabilitySet, CapabilitySets};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::Rights;

/// The version of Landlock whose rules are used, as far as the system has them.
const LANDLOCK_VERSION: ABI = ABI::V6;
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// These system calls fail.
const REFUSED_CALLS: &[c_long] = &[
    // The network, and services such as Docker and the SSH agent.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // The marker's keys and processes.
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_pidfd_open,
    libc::SYS_setpriority,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_shmget,
    libc::SYS_shmat,
    // Ways of leaving the process group, which is watched and then ended as a whole.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    libc::SYS_unshare,
    // Ways of taking memory or disk that are not watched.
    libc::SYS_memfd_create,
    libc::SYS_fallocate,
    // Ways of emptying a file, which Landlock covers only from Linux 6.2 on.
    libc::SYS_truncate,
    libc::SYS_openat2,
];

/// A program needs these to signal its own threads. Only from Linux 6.12 on can Landlock keep them from other processes.
const THREAD_SIGNAL_CALLS: &[c_long] = &[libc::SYS_tgkill, libc::SYS_rt_tgsigqueueinfo];

/// These calls change a file's owner, times or attributes, which Landlock does not cover. They report success and do
/// nothing, so that a command such as `cp -p` still works.
const IGNORED_CALLS: &[c_long] = &[
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    // `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`, which `libc` does not name on every processor.
    452,
    463,
    466,
    469,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

pub(super) fn check_support() -> io::Result<()> {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    match ruleset.handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create) {
        Ok(_) => Ok(()),
        Err(_) => Err(io::Error::other(
            "Landlock is not available (it needs Linux 5.13 or later, and a container may block it)",
        )),
    }
}

/// Restricts this process, and replaces it by `program`.
pub(super) fn execute(rights: &Rights, program: &OsStr, arguments: &[OsString]) -> io::Error {
    match restrict_this_process(rights) {
        Ok(()) => Command::new(program).args(arguments).exec(),
        Err(error) => io::Error::other(error.to_string()),
    }
}

fn restrict_this_process(rights: &Rights) -> Result<(), Box<dyn Error>> {
    let all_access = AccessFs::from_all(LANDLOCK_VERSION);
    let ruleset = Ruleset::default().handle_access(all_access)?.scope(Scope::from_all(LANDLOCK_VERSION))?.create()?;
    let status = ruleset
        .add_rules(path_beneath_rules(&rights.readable, AccessFs::from_read(LANDLOCK_VERSION)))?
        .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
        .add_rules(path_beneath_rules([&rights.writable], all_access))?
        .restrict_self()?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err("Landlock is not enforced".into());
    }
    // The marker may be root, as in a container.
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    let mut refused = always(REFUSED_CALLS);
    refused.extend(refused_by_argument()?);
    if status.ruleset != RulesetStatus::FullyEnforced {
        refused.extend(always(THREAD_SIGNAL_CALLS));
    }
    filter_calls(refused, libc::EPERM as u32)?;
    // A compiler then gives its program the mode 700.
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o077));
    filter_calls([always(IGNORED_CALLS), ignored_changes_of_mode(rights)?].concat(), 0)
}

/// System calls, each with the conditions under which it is filtered. With no conditions, it always is.
type Calls = Vec<(c_long, Vec<SeccompRule>)>;

fn always(calls: &[c_long]) -> Calls {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

/// The condition that the argument with this `index` passes a `test` against `value`.
fn when(index: u8, test: SeccompCmpOp, value: u64) -> Result<Vec<SeccompRule>, seccompiler::BackendError> {
    Ok(vec![SeccompRule::new(vec![SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value)?])?])
}

/// The calls that change a file's mode. `chmod +x` can do without them, since every file of a copy is executable.
fn ignored_changes_of_mode(rights: &Rights) -> Result<Calls, seccompiler::BackendError> {
    let mode_at = |index| if rights.makes_programs { when(index, SeccompCmpOp::Ne, 0o700) } else { Ok(Vec::new()) };
    Ok(vec![
        (libc::SYS_fchmod, mode_at(1)?),
        (libc::SYS_fchmodat, mode_at(2)?),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_chmod, mode_at(1)?),
    ])
}

/// The calls that set the limits of another process, or that empty a file while they open it only for reading.
fn refused_by_argument() -> Result<Calls, seccompiler::BackendError> {
    let flags_are = SeccompCmpOp::MaskedEq((libc::O_WRONLY | libc::O_RDWR | libc::O_TRUNC) as u64);
    Ok(vec![
        (libc::SYS_prlimit64, when(0, SeccompCmpOp::Ne, 0)?),
        (libc::SYS_openat, when(2, flags_are.clone(), libc::O_TRUNC as u64)?),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, when(1, flags_are, libc::O_TRUNC as u64)?),
    ])
}

/// Makes the system `calls` do nothing, and return this error number.
fn filter_calls(calls: Calls, error_number: u32) -> Result<(), Box<dyn Error>> {
    // On x86-64 each call has a second number, for programs with 32-bit pointers.
    const X32_BIT: c_long = 0x4000_0000;
    let rules =
        calls.into_iter().flat_map(|(call, conditions)| [(call | X32_BIT, conditions.clone()), (call, conditions)]);
    #[allow(clippy::useless_conversion, reason = "a `long` has 32 bits on some processors")]
    let rules = rules.map(|(call, conditions)| (i64::from(call), conditions)).collect();
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(error_number), processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
