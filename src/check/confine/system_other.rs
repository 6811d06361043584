//! Systems on which no program can be confined, such as Windows.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

pub(super) fn check_support() -> io::Result<()> {
    Err(io::Error::other("only Linux, which includes WSL 2, and macOS can do that"))
}

pub(super) fn execute(_writable: &Path, _readable: &[PathBuf], _program: &OsStr, _arguments: &[OsString]) -> io::Error {
    io::ErrorKind::Unsupported.into()
}
