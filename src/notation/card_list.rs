//! Reading lists of cards as people type and save them.

use super::spelling::{self, ParseCardError};
use super::words::{Meaning, Word, lines, words};
use crate::cards::Card;

/// So many words like `C1,C2,C3`, above cards that are written the other way round, are a header and no cards.
const SURE_HEADER: usize = 3;

/// A word in a list that is not a card, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, word {word}: {cause}")]
pub struct NotationError {
    line: usize,
    word: usize,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    NotACard(ParseCardError),
    #[error("this line could be a header or cards; remove it, or write its cards with the rank first")]
    HeaderOrCards,
}

impl NotationError {
    /// `line` and `word` count from 1.
    pub(crate) fn at(line: usize, word: usize, text: &str) -> Self {
        Self { line, word, cause: Cause::NotACard(ParseCardError::of(text)) }
    }
}

/// Reads a list of cards, each written in any way that [`Card`] can be.
///
/// White space and punctuation separate cards. Blank lines, a byte-order mark and title lines above the cards
/// are skipped, and so is a header such as `C1,C2,C3`, but no other line that may hold a card.
///
/// ```
/// let cards = blackjack::cards::parse_cards("My board\n\"KH\"; th, (3♦), Ace of Spades")?;
/// assert_eq!(format!("{cards:?}"), "[KH, 10H, 3D, AS]");
/// # Ok::<(), blackjack::cards::NotationError>(())
/// ```
///
/// # Errors
/// At the first word that is not a card.
pub fn parse_cards(text: &str) -> Result<Vec<Card>, NotationError> {
    // With no cards below it, a line is no title but a mistake.
    let titles = lines(text).position(may_hold_a_card).unwrap_or(0);
    cards_on((1..).zip(lines(text)).skip(titles))
}

/// The cards on these numbered lines, which must hold nothing else.
pub(crate) fn cards_on<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<Card>, NotationError> {
    let mut cards = Vec::new();
    let mut lines = lines.peekable();
    while let Some((line, text)) = lines.next() {
        let next_line = lines.peek().map_or("", |&(_, next)| next);
        if cards.is_empty() && may_be_a_header(&words(text)) && words(next_line).iter().any(is_rank_first) {
            if words(text).len() >= SURE_HEADER {
                continue;
            }
            return Err(NotationError { line, word: 1, cause: Cause::HeaderOrCards });
        }
        // The course game puts a dash after each card.
        for (number, word) in (1..).zip(words(text)).filter(|(_, word)| !matches!(word.text.trim(), "-" | "")) {
            cards.push(word.card().ok_or_else(|| NotationError::at(line, number, word.text))?);
        }
    }
    Ok(cards)
}

/// Whether a line has a card in it, or what may be a mistyped one, which must be reported.
pub(crate) fn may_hold_a_card(line: &str) -> bool {
    let mut words = words(line);
    words.retain(|word| word.meaning != Meaning::Blank);
    let is_half_a_card = |word: &Word<'_>| spelling::rank(word.text).is_some() || spelling::suit(word.text).is_some();
    let is_prose = |word: &Word<'_>| word.card().is_none() && !word.is_like_a_card() && !is_half_a_card(word);
    if !words.iter().any(is_prose) {
        return !words.is_empty() && !is_numbering(&words);
    }
    // `as` is English before another word, or in lower case with no colon to make it a label's value.
    let is_english = |index: usize| {
        let (word, is_followed) = (&words[index], words.get(index + 1).is_some_and(is_prose));
        let is_value = line[..word.place.start].trim_end().ends_with([':', '=']);
        word.is_homonym()
            && has_lower_case(word.text)
            && !is_value
            && (is_followed || !word.text.contains(char::is_uppercase))
    };
    let has_a_card = (0..words.len()).any(|index| words[index].card().is_some() && !is_english(index));
    has_a_card || words.iter().any(is_surely_mistyped) || names_part_of_a_card(&words)
}

/// Such as `11H`, `10SS` and `KS2D`, but not `to` or `2nd`.
fn is_surely_mistyped(word: &Word<'_>) -> bool {
    let starts_with_a_card = (2..=3).any(|end| word.text.get(..end).and_then(spelling::card).is_some());
    let is_in_letters = word.text.chars().all(char::is_alphabetic);
    let is_first = word.text.eq_ignore_ascii_case("1st");
    word.meaning == Meaning::Other && !is_in_letters && !is_first && (word.is_like_a_card() || starts_with_a_card)
}

/// Such as `Tne of Spades`, `Ten of Spaeds` and `Ten Harts`, but not `Game 1 of 3`, `Two games` or `My hearts board`.
fn names_part_of_a_card(words: &[Word<'_>]) -> bool {
    let is_rank = |word: &Word<'_>| spelling::rank(word.text).is_some();
    let is_suit =
        |word: &Word<'_>| word.text.len() > 4 && word.text.ends_with(['s', 'S']) && spelling::suit(word.text).is_some();
    let is_rank_of = |three: &[Word<'_>]| {
        is_rank(&three[0]) && three[1].text.eq_ignore_ascii_case("of") && three[2].meaning == Meaning::Other
    };
    let starts_like_a_suit = |word: &Word<'_>| word.text.get(..1).and_then(spelling::suit).is_some();
    let is_rank_and_a_word =
        matches!(words, [rank, word] if rank.text.len() > 2 && is_rank(rank) && starts_like_a_suit(word));
    let is_at_an_end = [words.first(), words.last()].into_iter().flatten().any(is_suit);
    let follows_of = words.windows(2).any(|two| two[0].text.eq_ignore_ascii_case("of") && is_suit(&two[1]));
    is_rank_and_a_word || is_at_an_end || follows_of || words.windows(3).any(is_rank_of)
}

fn has_lower_case(text: &str) -> bool {
    text.contains(char::is_lowercase)
}

/// Whether the words are such as `C1,C2,C3`: a spreadsheet's header, or the first clubs with the suit first.
fn may_be_a_header(words: &[Word<'_>]) -> bool {
    let is_in_turn = |(word, number): (&Word<'_>, usize)| word.text.get(1..) == Some(&number.to_string());
    words.first().is_some_and(|first| first.card().is_some()) && words.iter().zip(1..).all(is_in_turn)
}

fn is_rank_first(word: &Word<'_>) -> bool {
    word.text.chars().last().is_some_and(|last| spelling::suit(&last.to_string()).is_some())
}

/// Whether the words are a spreadsheet's header, such as `1,2,3`.
fn is_numbering(words: &[Word<'_>]) -> bool {
    let counts_from = |first| words.iter().zip(first..).all(|(word, number)| word.meaning == Meaning::Number(number));
    counts_from(0) || counts_from(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        match parse_cards(text) {
            Ok(cards) => format!("{cards:?}"),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn separators_quotes_and_titles_change_nothing() {
        for text in [
            "KH 10D AS",
            "\u{feff}kh,td;\tas\r\n",
            "\n\n\"KH\",\"10D\"\n\n'AS'",
            "KH\r10D\rAS",
            "Board 1\nKH 10D AS",
            "My board as dealt\n\nSaved on Monday,,\nKH\u{a0}10D AS",
            "1st game\nTo score\nAs dealt\nID\nKH 10D AS",
            "1,2,3\nKH,10D,AS",
            "C1,C2,C3\nKH,10D,AS",
            "s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 s12\nKH,10D,AS",
            "Two games\nMy hearts board\nKH 10D AS",
            "Game 1 of 3\n=====\n- - -\n{KH} (10D) <AS>",
            "King of Hearts\n10D AS",
            "HK\n10D AS",
            "(KH)\n0D 1S",
            "KING HEARTS  -  TEN DIAMONDS  -  ACE SPADES  -",
            "[\"KH\", \"10D\", \"AS\"]",
        ] {
            assert_eq!(read(text), "[KH, 10D, AS]", "{text:?}");
        }
    }

    #[test]
    fn an_error_names_the_word_and_its_place() {
        assert!(read("Title\r\nKH 3D\r\n4S 1X").starts_with("line 3, word 2: '1X' is not a card"));
        assert!(read("hello").starts_with("line 1, word 1: 'hello'"));
    }

    #[test]
    fn a_mistyped_first_card_is_not_taken_for_a_title() {
        for line in
            "KHH|KX|11H|10|King|K 5|KH oops|oops KH 3D|Tne of Spades|Ten of Spaeds|first 11H|Tne Spades|Hand: Th|Hand As|KS2D|10SS|Ten Harts|c1,c2|C1|S".split('|')
        {
            assert!(read(&format!("{line}\n9C")).starts_with("line 1"), "{line:?}");
        }
    }
}
