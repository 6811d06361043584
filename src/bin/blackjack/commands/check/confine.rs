//! The hidden command through which `check` starts a confined program.

use std::ffi::OsString;

use anyhow::{Context, Result};
use blackjack::check::confine::{Rights, become_confined};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rights: Rights,
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// Becomes the command, confined. It returns only if that fails.
pub fn run(args: &Args) -> Result<()> {
    Err(become_confined(&args.rights, &args.command)).context("cannot start the program in the sandbox")
}
