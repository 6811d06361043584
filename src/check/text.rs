//! Reading what programs print, apart from the games themselves.

use regex_lite::Regex;

use crate::cards::words::{Meaning, lines, words};
use crate::escape;

const EXCERPT_LINES: usize = 12;
const EXCERPT_COLUMNS: usize = 200;

/// The text without colours and other escape sequences.
pub(super) fn plain(bytes: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string()
}

/// The last lines that are not blank, safe to show.
pub(super) fn excerpt(text: &str) -> Vec<String> {
    let all: Vec<_> = lines(text).filter(|line| !line.trim().is_empty()).collect();
    let shown =
        |line: &&str| escape(&line.trim_end().chars().take(EXCERPT_COLUMNS).collect::<String>().replace('\t', "  "));
    all[all.len().saturating_sub(EXCERPT_LINES)..].iter().map(shown).collect()
}

/// The words, in lower case and without cards and numbers, of the last line that has any.
pub(super) fn last_words(text: &str) -> Vec<String> {
    let of_line = |line| {
        let plain = words(line).into_iter().filter(|word| word.meaning == Meaning::Other);
        Some(plain.map(|word| word.text.to_lowercase()).collect::<Vec<_>>()).filter(|words| !words.is_empty())
    };
    text.rsplit(['\n', '\r']).find_map(of_line).unwrap_or_default()
}

pub(super) fn has_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

/// Whether the text ends by asking for nothing but the Enter key.
pub(super) fn is_pause(text: &str) -> bool {
    let words = last_words(text);
    has_any(&words, &["press", "hit"])
        && has_any(&words, &["enter", "return", "key"])
        && !has_any(
            &words,
            &["number", "spot", "position", "location", "place", "cell", "type", "name", "hold", "then"],
        )
}

/// An answer to the usual questions that come before a game.
pub(super) fn usual_first_answer(text: &str) -> Option<&'static str> {
    let words = last_words(text);
    let offers = |yes, no| has_any(&words, &[yes]) && has_any(&words, &[no]);
    match () {
        () if has_any(&words, &["name"]) => Some("Player1"),
        () if offers("y", "n") => Some("y"),
        () if offers("yes", "no") => Some("yes"),
        () => None,
    }
}

/// What a user's pattern last finds: its first group, or else all of it.
pub(super) fn last_found<'t>(pattern: &Regex, text: &'t str) -> Option<&'t str> {
    let found = pattern.captures_iter(text).last()?;
    found.get(1).or(found.get(0)).map(|part| part.as_str())
}

/// As in `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}
