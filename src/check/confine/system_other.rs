//! Systems on which no program can be confined, such as Windows.

use std::ffi::{OsStr, OsString};
use std::io;

use super::Rights;

pub(super) fn check_support() -> io::Result<()> {
    Err(io::Error::other("the sandbox works only on Linux (including WSL 2) and macOS"))
}

pub(super) fn execute(_rights: &Rights, _program: &OsStr, _arguments: &[OsString]) -> io::Error {
    io::ErrorKind::Unsupported.into()
}
