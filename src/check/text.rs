//! Reading the parts of a program's output that are the same in both games: questions, and excerpts for a report.

use regex_lite::Regex;

use crate::notation::words::{Meaning, Word, lines, words};
use crate::text::escape;

const MAX_EXCERPT_LINES: usize = 12;
const MAX_EXCERPT_COLUMNS: usize = 200;
/// A menu's choices are looked for in this many lines at the end of a reply.
const MAX_MENU_LINES: usize = 6;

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
    for_a_report(&all_lines[all_lines.len().saturating_sub(MAX_EXCERPT_LINES)..])
}

/// The first few lines of `text` that are not blank, shortened and escaped so that a report can show them.
pub(super) fn first_lines(text: &str) -> Vec<String> {
    for_a_report(&Vec::from_iter(lines(text).filter(|line| is_not_blank(line)).take(MAX_EXCERPT_LINES)))
}

fn for_a_report(lines: &[&str]) -> Vec<String> {
    let shorten_and_escape = |line: &&str| {
        let shortened: String = line.trim_end().chars().take(MAX_EXCERPT_COLUMNS).collect();
        escape(&shortened.replace('\t', "  "))
    };
    lines.iter().map(shorten_and_escape).collect()
}

/// The words that stay the same each time that a program prints a line, in lower case. Cards, numbers, `a` and `an`
/// are left out.
pub(super) fn fixed_words<'a>(words: impl IntoIterator<Item = &'a Word<'a>>) -> Vec<String> {
    let ordinary = words.into_iter().filter(|word| word.meaning == Meaning::Other);
    ordinary.map(|word| word.text.to_lowercase()).filter(|word| word != "a" && word != "an").collect()
}

/// The program's prompt, which is the last line of `text` that has more than cards and numbers.
pub(super) fn prompt_line(text: &str) -> &str {
    text.rsplit(['\n', '\r']).find(|line| !fixed_words(&words(line)).is_empty()).unwrap_or_default()
}

/// The fixed words of the prompt at the end of `text`. A question is known again by these.
pub(super) fn prompt_words(text: &str) -> Vec<String> {
    fixed_words(&words(prompt_line(text)))
}

/// Whether `text` ends with a prompt that starts as `Press Enter key to continue` does, and not as `Press a number key
/// to place it` does.
pub(super) fn is_pause(text: &str) -> bool {
    let mut words = prompt_words(text);
    words.retain(|word| word != "the" && word != "key");
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let asks_for_key = |three: &[&str]| matches!(three, ["press" | "hit", "enter" | "return" | "any", "to"]);
    let asks_for_more = words.iter().any(|word| ["or", "and", "then", "after"].contains(word));
    !asks_for_more && (words.windows(3).any(asks_for_key) || matches!(words[..], ["press" | "hit", "enter" | "return"]))
}

/// The answers that the question at the end of `text` offers, in any language: `y` and `n` in `(y/n)`, `P` in `'P' to
/// play`, `0` in `0 to discard`, and the numbers or letters that start the lines of a menu. The prompt's come first.
pub(super) fn offered_answers(text: &str) -> Vec<String> {
    let prompt = prompt_line(text);
    let mut answers = Vec::new();
    for word in words(prompt) {
        let before = &prompt[..word.span.start];
        let after = &prompt[word.span.end..];
        let is_enclosed = before.ends_with(['\'', '"', '`', '(', '[', '<', '‘', '“', '«'])
            && after.starts_with(['\'', '"', '`', ')', ']', '>', '’', '”', '»']);
        let is_beside_slash = before.trim_end().ends_with(['/', '|']) || after.trim_start().starts_with(['/', '|']);
        // In `1-16` and in `don't`, no part stands alone.
        let stands_alone = !before.ends_with(['-', '\'', '.']) && !after.starts_with('-');
        let is_short = word.text.len() == 1 && !["a", "A", "I"].contains(&word.text);
        if word.card().is_none() && (is_enclosed || is_beside_slash || (is_short && stands_alone)) {
            answers.push(word.text.to_owned());
        }
    }
    let all_lines: Vec<_> = lines(text).filter(|line| is_not_blank(line)).collect();
    for line in &all_lines[all_lines.len().saturating_sub(MAX_MENU_LINES)..] {
        if let [first, second, ..] = &words(line)[..]
            && first.text.len() == 1
            && line[first.span.end..].trim_start().starts_with([')', ']', '.', ':', '-', '='])
            && second.meaning == Meaning::Other
        {
            answers.push(first.text.to_owned());
        }
    }
    without_repeats(answers)
}

/// The `items` in their order, each only the first time that it comes.
pub(super) fn without_repeats<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut unique = Vec::new();
    for item in items {
        if !unique.contains(&item) {
            unique.push(item);
        }
    }
    unique
}

/// The first group of the last match of `pattern` in `text`, or the whole match if there is no such group.
pub(super) fn last_match<'t>(pattern: &Regex, text: &'t str) -> Option<&'t str> {
    let captures = pattern.captures_iter(text).last()?;
    captures.get(1).or(captures.get(0)).map(|group| group.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_asks_for_the_enter_key_and_nothing_else() {
        for text in ["Press Enter key to continue...", "Nice! Press any key to deal card 2", "Hit return"] {
            assert!(is_pause(text), "{text}");
        }
        for text in ["Press Enter to keep it, or type a spot", "Pick a spot and press Enter", "Press a key to place"] {
            assert!(!is_pause(text), "{text}");
        }
    }

    #[test]
    fn the_answers_that_a_question_offers_are_found_in_any_language() {
        for (text, answers) in [
            ("Play it or discard it (p/d)? ", "p d"),
            ("Enter 'P' to play or \"bin\" to discard:", "P bin"),
            ("Spot (1-16, or 0 to discard): ", "0"),
            ("Уверены? да / нет", "да нет"),
            ("1) Spielen\n2. Ende\n[q] Raus\nDeine Wahl:", "1 2 q"),
            ("1 2 3 4 5\n6 KH 8 9 10\nI don't see a card. Where does [KH] go?", ""),
        ] {
            assert_eq!(offered_answers(text).join(" "), answers, "{text}");
        }
    }

    #[test]
    fn an_excerpt_is_the_last_dozen_lines_cut_to_fit() {
        let text: String = (1..=13).map(|number| format!("{number}\n\n")).collect::<String>() + &"x".repeat(300);
        let lines = excerpt(&text);
        assert_eq!((lines.len(), lines[0].as_str(), lines[11].len()), (12, "3", 200));
    }
}
