//! Showing text that may hold anything: paths, arguments, other programs' messages.

use std::io::{self, Write};

/// Writes a message to standard error.
pub fn tell(message: &str) {
    // If standard error is closed too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// `text` with direction marks, and every control character but the line end, escaped.
pub fn printable(text: &str) -> String {
    let escapes =
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if escapes(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}
