//! Running other people's programs: the parts that `arena` and `check` share.
//!
//! Each of the two has its own loop that waits for output. A bot's answer is exactly one line of its standard output.
//! A student's program may print anything, so `check` has to work out when the program is waiting for input.

pub(crate) mod group;
#[cfg(feature = "cli")]
mod orphans;
pub(crate) mod pipes;
#[cfg(all(feature = "cli", target_os = "linux"))]
pub(crate) mod process_tree;
pub(crate) mod shell;
pub(crate) mod stopwatch;

#[cfg(feature = "cli")]
pub use self::orphans::OrphanKiller;
