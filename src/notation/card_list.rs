//! Reading lists of cards as people type and save them.

use super::spelling::ParseCardError;
use super::title::{may_be_a_header, may_hold_a_card};
use super::words::{lines, words};
use crate::cards::Card;

/// A line such as `C1,C2,C3` is skipped as a header only if it has this many words. A shorter one could well be cards,
/// and is an error.
const MIN_HEADER_WORDS: usize = 3;

/// A word in a list that is not a card, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, word {word}: {cause}")]
pub struct NotationError {
    line: usize,
    word: usize,
    cause: NotationProblem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum NotationProblem {
    #[error("{0}")]
    NotACard(ParseCardError),
    #[error(
        "it is not clear whether this line is a header or a list of cards. Remove the line, or write its cards with \
         the rank first, as in 2C"
    )]
    HeaderOrCards,
}

impl NotationError {
    /// Makes the error that `text` is not a card. `line` and `word` say where it stands, and count from 1.
    pub(super) fn not_a_card(line: usize, word: usize, text: &str) -> Self {
        Self { line, word, cause: NotationProblem::NotACard(ParseCardError::new(text)) }
    }
}

/// Reads a list of cards, each written in any way that [`Card`] can be.
///
/// White space and punctuation separate cards. Blank lines, a byte-order mark, title lines above the cards and a header
/// such as `C1,C2,C3` are skipped. A line that may hold a mistyped card is never skipped as a title.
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
    // If no line holds a card, nothing is skipped, so that the first word is reported as a mistake.
    let title_lines = lines(text).position(may_hold_a_card).unwrap_or(0);
    parse_card_lines((1..).zip(lines(text)).skip(title_lines))
}

/// Reads the cards on these lines, each of which comes with its line number. A header such as `C1,C2,C3` above the
/// cards is skipped. Any other word that is not a card is an error.
pub(super) fn parse_card_lines<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<Card>, NotationError> {
    let mut cards = Vec::new();
    let mut lines = lines.peekable();
    while let Some((line_number, line)) = lines.next() {
        let words = words(line);
        let next_line = lines.peek().map_or("", |&(_, next)| next);
        if cards.is_empty() && may_be_a_header(&words, next_line) {
            if words.len() >= MIN_HEADER_WORDS {
                continue;
            }
            return Err(NotationError { line: line_number, word: 1, cause: NotationProblem::HeaderOrCards });
        }
        for (word_number, word) in (1..).zip(words) {
            match word.card() {
                Some(card) => cards.push(card),
                // The course game puts a dash after each card. The inside of `[ ]` is a word of spaces.
                None if matches!(word.text.trim(), "-" | "") => {}
                None => return Err(NotationError::not_a_card(line_number, word_number, word.text)),
            }
        }
    }
    Ok(cards)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cards of `text` as a list in brackets, or the error message.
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
    fn an_error_names_the_word_and_where_it_stands() {
        assert!(read("Title\r\nKH 3D\r\n4S 1X").starts_with("line 3, word 2: '1X' is not a card"));
        assert!(read("hello").starts_with("line 1, word 1: 'hello'"));
    }

    #[test]
    fn a_mistyped_first_card_is_not_taken_for_a_title() {
        for line in [
            "KHH",
            "KX",
            "11H",
            "10",
            "King",
            "K 5",
            "KH oops",
            "oops KH 3D",
            "Tne of Spades",
            "Ten of Spaeds",
            "first 11H",
            "Tne Spades",
            "Hand: Th",
            "Hand As",
            "KS2D",
            "10SS",
            "Ten Harts",
            "c1,c2",
            "C1",
            "S",
        ] {
            assert!(read(&format!("{line}\n9C")).starts_with("line 1"), "{line:?}");
        }
    }
}
