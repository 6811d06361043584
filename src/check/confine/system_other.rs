//! Systems on which no program can be confined, such as Windows.

use std::ffi::{OsStr, OsString};
use std::io;

use super::Rights;

pub(super) fn check_support() -> io::Result<()> {
    Err(io::Error::other("only Linux, which includes WSL 2, and macOS can do that"))
}

pub(super) fn execute(_rights: &Rights, _program: &OsStr, _arguments: &[OsString]) -> io::Error {
    io::ErrorKind::Unsupported.into()
}
