//! Makes text safe for a terminal, a pipe or a CSV file. Paths, arguments and other programs' messages may hold any character.

/// Escapes the characters that could garble a terminal: marks that change the direction of text, and all control
/// characters except the line end.
pub fn escape_controls(text: &str) -> String {
    let is_direction_mark = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    escape_where(text, |c| (c.is_control() && c != '\n') || is_direction_mark(c))
}

/// Replaces every character that is not ASCII by an escape such as `\u{e9}`.
pub fn escape_non_ascii(text: &str) -> String {
    escape_where(text, |c| !c.is_ascii())
}

/// Replaces each character for which `needs_escape` is true by its escape in Rust, such as `\t` or `\u{e9}`.
fn escape_where(text: &str, needs_escape: impl Fn(char) -> bool) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if needs_escape(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Replaces every character of a JSON text that is not ASCII by a JSON escape such as `\u00e9`. The meaning stays
/// the same, because JSON allows such characters only inside strings.
pub fn escape_non_ascii_in_json(json: String) -> String {
    if json.is_ascii() {
        return json;
    }
    let mut escaped = String::new();
    for code_unit in json.encode_utf16() {
        match u8::try_from(code_unit) {
            Ok(byte) if byte.is_ascii() => escaped.push(char::from(byte)),
            _ => escaped += &format!("\\u{code_unit:04x}"),
        }
    }
    escaped
}

/// Makes `text` safe for a cell of a CSV file. Control characters are escaped, and text that a spreadsheet would run
/// as a formula gets a `'` in front.
pub fn safe_csv_cell(text: &str) -> String {
    let prefix = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{prefix}{}", escape_controls(text))
}
