//! Reading what programs print, apart from the games themselves.

use regex_lite::Regex;

use crate::notation::words::{Meaning, Word, lines, words};
use crate::text::escape;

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

/// The words of the last line that has any besides cards and numbers.
fn last_sentence(text: &str) -> Vec<Word<'_>> {
    let has_a_plain_word = |words: &Vec<Word<'_>>| words.iter().any(|word| word.meaning == Meaning::Other);
    text.rsplit(['\n', '\r']).map(words).find(has_a_plain_word).unwrap_or_default()
}

/// Its plain words, in lower case.
pub(super) fn last_words(text: &str) -> Vec<String> {
    let plain = last_sentence(text).into_iter().filter(|word| word.meaning == Meaning::Other);
    plain.map(|word| word.text.to_lowercase()).collect()
}

/// A question about a spot or a bet often has one.
fn last_sentence_has_a_number(text: &str) -> bool {
    last_sentence(text).iter().any(|word| matches!(word.meaning, Meaning::Number(_)))
}

pub(super) fn has_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

/// Whether the text ends by asking for nothing but the Enter key, unlike `Pick a spot and press Enter`.
pub(super) fn is_pause(text: &str) -> bool {
    const ASKING: [&str; 10] = ["and", "then", "or", "choose", "pick", "select", "type", "input", "where", "number"];
    let words = last_words(text);
    let asks_for_the_key = has_any(&words, &["press", "hit"]) && has_any(&words, &["enter", "return", "key"]);
    let asks_for_more = has_any(&words, &ASKING) || last_sentence_has_a_number(text);
    asks_for_the_key && (is_surely_a_pause(text) || !asks_for_more)
}

/// Whether the last line starts as `Press Enter key to continue` does, and not as `Press a number key to place it`.
pub(super) fn is_surely_a_pause(text: &str) -> bool {
    let words = last_words(text);
    let Some(to) = words.iter().position(|word| word == "to") else { return false };
    let pressed: Vec<_> =
        words[..to].iter().map(String::as_str).filter(|word| !["the", "key"].contains(word)).collect();
    matches!(pressed[..], ["press", "enter" | "return" | "any"]) && !has_any(&words, &["or", "after"])
}

/// An answer to the usual questions that come before a game.
pub(super) fn usual_first_answer(text: &str) -> Option<&'static str> {
    let words = last_words(text);
    let offers = |yes, no| has_any(&words, &[yes]) && has_any(&words, &[no]);
    let asks_a_name = has_any(&words, &["name"]) && (words.len() <= 2 || has_any(&words, &["your", "player", "enter"]));
    let answers = [(asks_a_name, "Player1"), (offers("y", "n"), "y"), (offers("yes", "no"), "yes")];
    answers.into_iter().find(|&(is_asked, _)| is_asked).map(|(_, answer)| answer)
}

/// What a user's pattern last finds: its first group, or else all of it.
pub(super) fn last_found<'t>(pattern: &Regex, text: &'t str) -> Option<&'t str> {
    let found = pattern.captures_iter(text).last()?;
    found.get(1).or(found.get(0)).map(|part| part.as_str())
}
