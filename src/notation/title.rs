//! Telling a title or a header above a list of cards from the cards themselves.
//!
//! Titles are skipped without a message. A line with a mistyped card must never pass for a title, because every later
//! card would then move up one spot or one turn unnoticed. Nothing simpler than guessing can tell the two apart:
//! `Two games` and `Ten Harts` are both a rank and a word, and neither holds a card that can be parsed. When in doubt,
//! the guess is "cards", which at worst gives an error that the user can put right.

use super::spelling::{parse_card, parse_rank, parse_suit};
use super::words::{Meaning, Word, words};

/// Whether `line` holds a card, or something that may be a mistyped card. Any other line can be skipped as a title.
pub(super) fn may_hold_a_card(line: &str) -> bool {
    let mut words = words(line);
    words.retain(|word| word.meaning != Meaning::Blank);
    if words.is_empty() || are_column_numbers(&words) {
        return false;
    }
    // A title needs at least one ordinary word, and nothing that looks like a card.
    !words.iter().any(is_ordinary_word)
        || has_card_that_is_not_english(line, &words)
        || words.iter().any(is_mistyped_short_card)
        || has_mistyped_card_name(&words)
}

/// Whether `word` has nothing to do with cards: it is no card, rank or suit, and does not look like a mistyped card.
fn is_ordinary_word(word: &Word<'_>) -> bool {
    word.card().is_none() && !word.looks_like_mistyped_card() && !is_rank(word) && parse_suit(word.text).is_none()
}

/// Whether the words count up from 0 or 1, as the spreadsheet header `1,2,3` does.
fn are_column_numbers(words: &[Word<'_>]) -> bool {
    let count_from = |first| words.iter().zip(first..).all(|(word, number)| word.meaning == Meaning::Number(number));
    count_from(0) || count_from(1)
}

/// Whether any of the `words` of `line` is a card, not counting English words such as the `as` of `My board as dealt`.
fn has_card_that_is_not_english(line: &str, words: &[Word<'_>]) -> bool {
    words.iter().enumerate().any(|(index, word)| {
        let next_word = words.get(index + 1);
        word.card().is_some() && !is_used_as_english(line, word, next_word)
    })
}

/// Whether `word`, which spells a card, is really an English word in `line`. In `dealt as` and `As dealt` it is. In
/// `Hand AS`, `Hand As` and `Hand: as` it is the ace of spades.
fn is_used_as_english(line: &str, word: &Word<'_>, next_word: Option<&Word<'_>>) -> bool {
    let has_lower_case = word.text.contains(char::is_lowercase);
    let follows_a_label = line[..word.span.start].trim_end().ends_with([':', '=']);
    if !word.is_ambiguous_card() || !has_lower_case || follows_a_label {
        return false;
    }
    let has_upper_case = word.text.contains(char::is_uppercase);
    !has_upper_case || next_word.is_some_and(is_ordinary_word)
}

/// Whether `word` is a short card with a typing mistake, such as `11H`, `10SS` or `KS2D`. Words made only of letters,
/// such as `to`, do not count, and neither do `1st` and `2nd`.
fn is_mistyped_short_card(word: &Word<'_>) -> bool {
    let is_all_letters = word.text.chars().all(char::is_alphabetic);
    if word.meaning != Meaning::Other || is_all_letters || word.text.eq_ignore_ascii_case("1st") {
        return false;
    }
    let starts_with_a_card = (2..=3).any(|length| word.text.get(..length).and_then(parse_card).is_some());
    starts_with_a_card || word.looks_like_mistyped_card()
}

/// Whether the words of a line hold a card's long name with one word mistyped, such as `Tne of Spades`, `Ten of Spaeds`
/// or `Ten Harts`. Titles such as `Game 1 of 3`, `Two games` and `My hearts board` do not count.
fn has_mistyped_card_name(words: &[Word<'_>]) -> bool {
    let is_of = |word: &Word<'_>| word.text.eq_ignore_ascii_case("of");
    let is_rank_name = |word: &Word<'_>| word.text.len() > "10".len() && is_rank(word);
    let has_suit_initial = |word: &Word<'_>| word.text.get(..1).and_then(parse_suit).is_some();

    // Tne Spades
    let has_suit_at_an_end = words.first().is_some_and(is_plural_suit) || words.last().is_some_and(is_plural_suit);
    // Tne of Spades
    let has_suit_after_of = words.windows(2).any(|two| is_of(&two[0]) && is_plural_suit(&two[1]));
    // Ten Harts
    let is_rank_and_near_suit = matches!(words, [first, second] if is_rank_name(first) && has_suit_initial(second));
    // Ten of Spaeds
    let has_rank_before_of =
        words.windows(3).any(|three| is_rank(&three[0]) && is_of(&three[1]) && three[2].meaning == Meaning::Other);

    has_suit_at_an_end || has_suit_after_of || is_rank_and_near_suit || has_rank_before_of
}

/// Whether `word` is a rank by itself, such as `K`, `7` or `Ten`.
fn is_rank(word: &Word<'_>) -> bool {
    parse_rank(word.text).is_some()
}

/// Whether `word` is `clubs`, `diamonds`, `hearts` or `spades`, in any letter case.
fn is_plural_suit(word: &Word<'_>) -> bool {
    word.text.len() >= "clubs".len() && word.text.ends_with(['s', 'S']) && parse_suit(word.text).is_some()
}

/// Whether the words of a line may be a spreadsheet's header such as `C1,C2,C3`, which also spells three clubs with the
/// suit first. The line may be a header only if `next_line` has a word that ends in a suit, as `KH` does.
pub(super) fn may_be_a_header(line_words: &[Word<'_>], next_line: &str) -> bool {
    let starts_with_a_card = line_words.first().is_some_and(|first| first.card().is_some());
    let is_letter_and_number = |(word, number): (&Word<'_>, usize)| word.text.get(1..) == Some(&number.to_string());
    starts_with_a_card
        && line_words.iter().zip(1..).all(is_letter_and_number)
        && words(next_line).iter().any(ends_in_a_suit)
}

/// Whether the last character of `word` is a suit's letter or symbol.
fn ends_in_a_suit(word: &Word<'_>) -> bool {
    word.text.chars().last().is_some_and(|last| parse_suit(&last.to_string()).is_some())
}
