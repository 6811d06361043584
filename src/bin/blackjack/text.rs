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

/// `text` with every character beyond ASCII escaped.
pub fn in_ascii(text: &str) -> String {
    text.chars().map(|c| if c.is_ascii() { c.to_string() } else { c.escape_default().to_string() }).collect()
}

/// The same for JSON, where such characters can only be in strings.
pub fn json_in_ascii(json: String) -> String {
    if json.is_ascii() {
        return json;
    }
    let escape = |unit| if unit < 128 { char::from(unit as u8).to_string() } else { format!("\\u{unit:04x}") };
    json.encode_utf16().map(escape).collect()
}

/// `text` for a cell of a CSV file, where a spreadsheet must not run it as a formula.
pub fn as_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}
