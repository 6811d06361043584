//! Running other people's programs: the parts that `arena` and `check` share.
//!
//! Each of the two has its own loop that waits for output. A bot's answer is exactly one line of its standard output.
//! A student's program may print anything, so `check` has to work out when the program is waiting for input.

pub(crate) mod group;
pub(crate) mod pipes;
pub(crate) mod shell;
pub(crate) mod stopwatch;
