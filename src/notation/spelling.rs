//! The ways of writing one card.

use std::str::FromStr;

use crate::cards::{Card, Suit};
use crate::text::quote;

/// Each rank's name, and the codes for it. Programs that want one character write a ten as `T` or `0`.
const RANKS: [(&str, &[&str]); 13] = [
    ("ace", &["a", "1"]),
    ("two", &["2"]),
    ("three", &["3"]),
    ("four", &["4"]),
    ("five", &["5"]),
    ("six", &["6"]),
    ("seven", &["7"]),
    ("eight", &["8"]),
    ("nine", &["9"]),
    ("ten", &["10", "t", "0"]),
    ("jack", &["j"]),
    ("queen", &["q"]),
    ("king", &["k"]),
];

/// The ways of writing one suit.
struct SuitSpelling {
    suit: Suit,
    /// The plural, the singular and the letter, which are read in any letter case.
    words: [&'static str; 3],
    symbols: [&'static str; 2],
}

const SUITS: [SuitSpelling; 4] = [
    SuitSpelling { suit: Suit::Clubs, words: ["clubs", "club", "c"], symbols: ["♣", "♧"] },
    SuitSpelling { suit: Suit::Diamonds, words: ["diamonds", "diamond", "d"], symbols: ["♦", "♢"] },
    SuitSpelling { suit: Suit::Hearts, words: ["hearts", "heart", "h"], symbols: ["♥", "♡"] },
    SuitSpelling { suit: Suit::Spades, words: ["spades", "spade", "s"], symbols: ["♠", "♤"] },
];

/// The characters that may stand between a rank and a suit.
pub(super) const JOINERS: [char; 3] = [' ', '-', '_'];
/// The invisible characters that choose between text and emoji. Phone keyboards put one after a suit symbol.
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// The length in bytes of the longest way to write a card.
const MAX_CARD_BYTES: usize = "queen of diamonds".len();

/// A word that is not a card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a card (write the rank, A 2-10 J Q K, then the suit, C D H S, as in 10H)")]
pub struct ParseCardError(String);

impl ParseCardError {
    /// Makes the error that `word` is not a card.
    pub(super) fn new(word: &str) -> Self {
        Self(quote(word))
    }
}

impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        parse_card(word.trim()).ok_or_else(|| ParseCardError::new(word))
    }
}

impl TryFrom<String> for Card {
    type Error = ParseCardError;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        word.parse()
    }
}

/// Parses a rank such as `K`, `10` or `seven`, in any letter case. The result counts from 0 for the ace.
pub(super) fn parse_rank(word: &str) -> Option<usize> {
    RANKS.iter().position(|(name, codes)| word.eq_ignore_ascii_case(name) || is_one_of(word, codes))
}

/// Parses a suit from its name, its letter or its symbol, in any letter case.
pub(super) fn parse_suit(word: &str) -> Option<Suit> {
    let word = word.trim_end_matches(VARIATION_SELECTORS);
    let spelling =
        SUITS.iter().find(|spelling| is_one_of(word, &spelling.words) || spelling.symbols.contains(&word))?;
    Some(spelling.suit)
}

/// Whether `word` equals one of `choices`, in any letter case.
pub(super) fn is_one_of(word: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| word.eq_ignore_ascii_case(choice))
}

/// Parses the whole of `text` as one card: a rank and a suit in either order, or one of Unicode's playing cards.
pub(super) fn parse_card(text: &str) -> Option<Card> {
    if text.len() > MAX_CARD_BYTES {
        return None;
    }
    // Nothing need stand between the rank and the suit, so every way of cutting the text in two is tried.
    for (index, _) in text.char_indices().skip(1) {
        let (left, right) = text.split_at(index);
        if let Some(card) = parse_rank_then_suit(left, right).or_else(|| parse_suit_then_rank(left, right)) {
            return Some(card);
        }
    }
    let symbol: char = text.trim_end_matches(VARIATION_SELECTORS).parse().ok()?;
    card_from_unicode(symbol)
}

/// Parses a card whose rank is `left` and whose suit is `right`. The suit may follow a joiner and the word `of`.
fn parse_rank_then_suit(left: &str, right: &str) -> Option<Card> {
    let rank = parse_rank(left)?;
    // A rank's name cannot take a suit's bare letter, because `Aces` and `Kings` are plurals and not spades.
    let is_rank_name = left.len() > "10".len();
    if is_rank_name && right.len() == 1 {
        return None;
    }
    let rest = strip_joiner(right);
    let suit_text = match rest.split_at_checked("of".len()) {
        Some((start, after_of)) if start.eq_ignore_ascii_case("of") => strip_joiner(after_of),
        _ => rest,
    };
    Some(Card::from_rank_and_suit(rank, parse_suit(suit_text)?))
}

/// Parses a card whose suit is `left` and whose rank is `right`. The rank may follow a joiner.
fn parse_suit_then_rank(left: &str, right: &str) -> Option<Card> {
    let suit = parse_suit(left)?;
    let rank = parse_rank(strip_joiner(right))?;
    Some(Card::from_rank_and_suit(rank, suit))
}

/// Removes one space, dash or underscore from the start of `text`, if there is one.
fn strip_joiner(text: &str) -> &str {
    text.strip_prefix(JOINERS).unwrap_or(text)
}

/// The card that a Unicode playing card such as `🂡` shows. Returns `None` for any other character.
fn card_from_unicode(symbol: char) -> Option<Card> {
    const FIRST_CODE: u32 = 0x1f0a0;
    const CODES_PER_SUIT: usize = 16;
    const SUIT_ORDER: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

    let offset = u32::from(symbol).checked_sub(FIRST_CODE)? as usize;
    let suit = *SUIT_ORDER.get(offset / CODES_PER_SUIT)?;
    // The ace is number 1. Number 12, between the jack and the queen, is a knight, which our deck does not have.
    let rank = match offset % CODES_PER_SUIT {
        number @ 1..=11 => number - 1,
        number @ 13..=14 => number - 2,
        _ => return None,
    };
    Some(Card::from_rank_and_suit(rank, suit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_card_agree() {
        let spellings = [
            ("10H", "10h|TH|th|10♥|10♡|10♥\u{fe0f}|0H|H10|♥\u{fe0f}10|HT|10 H|10-H|Ten of Hearts|10ofHearts|🂺"),
            ("KS", "King of Spades|KING SPADES|KING_OF_SPADES|K of S|SK|♠K|K ♠|Spades King|KingSpades|🂮"),
            ("AD", "1D|D1|ace of diamonds|Diamond A|🃁"),
            ("QC", "🃝"),
            ("JC", "🃛"),
        ];
        for (code, others) in spellings {
            for text in others.split('|') {
                assert_eq!(parse_card(text).map(|card| card.to_string()).as_deref(), Some(code), "{text}");
            }
        }
    }

    #[test]
    fn near_misses_are_refused() {
        for text in "|H|11H|10|KX|KHH|010H|Aces|tens|King of|of Spades|K  H|HH|KK|🂬|🂠|🃏|🃟".split('|') {
            assert_eq!(parse_card(text), None, "{text}");
        }
    }
}
