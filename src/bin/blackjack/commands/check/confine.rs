//! The hidden command through which `check` starts a confined program.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};
use blackjack::check::confine::become_confined;

#[derive(clap::Args)]
pub struct Args {
    writable: PathBuf,
    readable: Vec<PathBuf>,
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// Becomes the command, confined. It returns only if that fails.
pub fn run(args: &Args) -> Result<()> {
    Err(become_confined(&args.writable, &args.readable, &args.command)).context("cannot start a confined program")
}
