//! Reading the parts of a program's output that are the same in both games: pauses, opening questions and excerpts.

use regex_lite::Regex;

use crate::notation::words::{Meaning, Word, lines, words};
use crate::text::escape;

const MAX_EXCERPT_LINES: usize = 12;
const MAX_EXCERPT_COLUMNS: usize = 200;

/// Decodes a program's output as UTF-8, and removes colours and other escape sequences.
pub(super) fn plain_text(bytes: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string()
}

/// Whether `text` has anything but white space.
pub(super) fn is_not_blank(text: &str) -> bool {
    !text.trim().is_empty()
}

/// The last few lines of `text` that are not blank, shortened and escaped so that a report can show them.
pub(super) fn excerpt(text: &str) -> Vec<String> {
    let all_lines: Vec<_> = lines(text).filter(|line| is_not_blank(line)).collect();
    let last_lines = &all_lines[all_lines.len().saturating_sub(MAX_EXCERPT_LINES)..];
    let shorten_and_escape = |line: &&str| {
        let shortened: String = line.trim_end().chars().take(MAX_EXCERPT_COLUMNS).collect();
        escape(&shortened.replace('\t', "  "))
    };
    last_lines.iter().map(shorten_and_escape).collect()
}

/// The program's prompt, split into words. The prompt is the last line of `text` with more than cards and numbers.
fn prompt(text: &str) -> Vec<Word<'_>> {
    let has_ordinary_word = |words: &Vec<Word<'_>>| words.iter().any(|word| word.meaning == Meaning::Other);
    text.rsplit(['\n', '\r']).map(words).find(has_ordinary_word).unwrap_or_default()
}

/// The words of the last line of `text` that has ordinary words, in lower case and without its cards and numbers.
pub(super) fn last_line_words(text: &str) -> Vec<String> {
    let ordinary_words = prompt(text).into_iter().filter(|word| word.meaning == Meaning::Other);
    ordinary_words.map(|word| word.text.to_lowercase()).collect()
}

/// Whether the prompt at the end of `text` has a number, as a question about a spot or a bet often does.
fn prompt_has_number(text: &str) -> bool {
    prompt(text).iter().any(|word| matches!(word.meaning, Meaning::Number(_)))
}

/// Whether any of `words` is one of the `wanted` words.
pub(super) fn contains_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

/// Whether `text` ends by asking for nothing but the Enter key, unlike `Pick a spot and press Enter`.
pub(super) fn is_pause(text: &str) -> bool {
    const WORDS_THAT_ASK_FOR_MORE: [&str; 10] =
        ["and", "then", "or", "choose", "pick", "select", "type", "input", "where", "number"];
    let words = last_line_words(text);
    let asks_for_key = contains_any(&words, &["press", "hit"]) && contains_any(&words, &["enter", "return", "key"]);
    let asks_for_more = contains_any(&words, &WORDS_THAT_ASK_FOR_MORE) || prompt_has_number(text);
    asks_for_key && (is_surely_a_pause(text) || !asks_for_more)
}

/// Whether the prompt at the end of `text` starts as `Press Enter key to continue` does, and not as `Press a number key
/// to place it` does.
pub(super) fn is_surely_a_pause(text: &str) -> bool {
    let words = last_line_words(text);
    let Some(index_of_to) = words.iter().position(|word| word == "to") else { return false };
    let instruction: Vec<_> =
        words[..index_of_to].iter().map(String::as_str).filter(|word| !["the", "key"].contains(word)).collect();
    matches!(instruction[..], ["press", "enter" | "return" | "any"]) && !contains_any(&words, &["or", "after"])
}

/// What to type if `text` ends with one of the usual questions before a game: the player's name, or yes or no.
pub(super) fn answer_to_opening_question(text: &str) -> Option<&'static str> {
    let words = last_line_words(text);
    let has = |word| contains_any(&words, &[word]);
    if has("name") && (words.len() <= 2 || contains_any(&words, &["your", "player", "enter"])) {
        Some("Player1")
    } else if has("y") && has("n") {
        Some("y")
    } else if has("yes") && has("no") {
        Some("yes")
    } else {
        None
    }
}

/// The first group of the last match of `pattern` in `text`, or the whole match if there is no such group.
pub(super) fn last_match<'t>(pattern: &Regex, text: &'t str) -> Option<&'t str> {
    let captures = pattern.captures_iter(text).last()?;
    captures.get(1).or(captures.get(0)).map(|group| group.as_str())
}
