//! The `blackjack` program.

mod cli;
mod commands;
mod host;
mod input;
mod terminal;
mod text;
mod usage;
mod web;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::text::tell;

fn main() -> ExitCode {
    let outcome = cli::Cli::try_parse().map_err(Into::into).and_then(cli::run);
    outcome.map_or_else(|error| report(&error), |()| ExitCode::SUCCESS)
}

/// Says what went wrong, and picks the exit status.
fn report(error: &anyhow::Error) -> ExitCode {
    let closed_pipe = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
    match error.downcast_ref::<clap::Error>() {
        // Help and the version arrive as errors too.
        Some(usage) if !usage.use_stderr() => usage.print().map_or_else(|e| report(&e.into()), |()| ExitCode::SUCCESS),
        Some(usage) => {
            tell(usage.to_string().trim_end());
            ExitCode::from(2)
        }
        None if error.downcast_ref().is_some_and(closed_pipe) => ExitCode::SUCCESS,
        None if error.is::<commands::check::NotAllPassed>() => ExitCode::FAILURE,
        None => {
            tell(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
