//! Messages on standard error.

use std::io::{self, Write};

use blackjack::text::output::escape_controls;

/// Prints a message as a line on standard error, with control characters escaped.
pub fn print_to_stderr(message: &str) {
    // If standard error is closed, there is nowhere to report that.
    let _ = writeln!(io::stderr(), "{}", escape_controls(message));
}
