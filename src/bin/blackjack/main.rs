//! The `blackjack` program.

mod cli;
mod commands;
mod host;
mod input;
mod terminal;
mod text;
mod usage;
mod web;
mod whole_file;

use std::io;
use std::process::ExitCode;

use crate::commands::check::NotAllPassed;
use crate::text::print_to_stderr;

/// The exit status for a command line that is wrong.
const BAD_USAGE_STATUS: u8 = 2;

fn main() -> ExitCode {
    match cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report_error(&error),
    }
}

/// Prints the error that ended the program, if the user needs to see it, and returns the exit status.
fn report_error(error: &anyhow::Error) -> ExitCode {
    if let Some(clap_error) = error.downcast_ref::<clap::Error>() {
        if clap_error.use_stderr() {
            print_to_stderr(clap_error.to_string().trim_end());
            return ExitCode::from(BAD_USAGE_STATUS);
        }
        // Clap returns the text of `--help` and `--version` as an error too.
        return match clap_error.print() {
            Ok(()) => ExitCode::SUCCESS,
            Err(print_error) => report_error(&print_error.into()),
        };
    }
    // The reader of a pipe, such as `head`, may stop once it has enough.
    if error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // The checker's reports already say which programs did not pass.
    if !error.is::<NotAllPassed>() {
        print_to_stderr(&format!("error: {error:#}"));
    }
    ExitCode::FAILURE
}
