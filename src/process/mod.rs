//! Running other people's programs. Both `arena` and `check` do this.

pub(crate) mod shell;
pub(crate) mod stopwatch;
