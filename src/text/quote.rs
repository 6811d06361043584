//! Showing untrusted text in a message.

/// How many characters of a word an error repeats.
const MAX_QUOTED_CHARS: usize = 24;

/// Puts `text` in quotes, shortened and escaped, so that it is safe on any terminal.
///
/// ```
/// assert_eq!(blackjack::text::quote("\x1b[2J"), r"'\u{1b}[2J'");
/// ```
pub fn quote(text: &str) -> String {
    let mut chars = text.chars();
    let shown: String = chars.by_ref().take(MAX_QUOTED_CHARS).collect();
    let ellipsis = if chars.next().is_some() { "..." } else { "" };
    format!("'{}{ellipsis}'", escape(&shown))
}

/// Makes `text` safe to print. Each character that moves the cursor, changes the direction of writing or cannot be seen
/// is replaced by an escape such as `\u{1b}`.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            ' '..='~' => escaped.push(c),
            _ => escaped.extend(c.escape_debug()),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_is_cut() {
        assert_eq!(quote(&"x".repeat(1000)), format!("'{}...'", "x".repeat(24)));
    }

    #[test]
    fn controls_and_direction_marks_are_escaped() {
        assert_eq!(quote("a\r\u{202e}\u{9b}"), r"'a\r\u{202e}\u{9b}'");
        assert_eq!(quote("Кö♠🂮\u{200b}"), r"'Кö♠🂮\u{200b}'");
    }
}
