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

/// Each suit's names, its letter and its symbols.
const SUITS: [(Suit, [&str; 2], &str, [&str; 2]); 4] = [
    (Suit::Clubs, ["clubs", "club"], "c", ["♣", "♧"]),
    (Suit::Diamonds, ["diamonds", "diamond"], "d", ["♦", "♢"]),
    (Suit::Hearts, ["hearts", "heart"], "h", ["♥", "♡"]),
    (Suit::Spades, ["spades", "spade"], "s", ["♠", "♤"]),
];

/// What may stand between a rank and a suit.
pub(super) const JOINTS: [char; 3] = [' ', '-', '_'];
/// Phone keyboards follow a suit symbol with one of these.
const SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// No card takes more bytes than `queen of diamonds`.
const LONGEST: usize = 17;

/// A word that is not a card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a card (write the rank, A 2-10 J Q K, then the suit, C D H S, as in 10H)")]
pub struct ParseCardError(String);

impl ParseCardError {
    pub(super) fn of(word: &str) -> Self {
        Self(quote(word))
    }
}

impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        card(word.trim()).ok_or_else(|| ParseCardError::of(word))
    }
}

impl TryFrom<String> for Card {
    type Error = ParseCardError;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        word.parse()
    }
}

/// A rank, counted from 0 for the ace.
pub(super) fn rank(word: &str) -> Option<usize> {
    RANKS.iter().position(|(name, codes)| word.eq_ignore_ascii_case(name) || is_one_of(word, codes))
}

pub(super) fn suit(word: &str) -> Option<Suit> {
    let word = word.trim_end_matches(SELECTORS);
    let is_named = |&&(_, names, letter, symbols): &&(Suit, [&str; 2], &str, [&str; 2])| {
        is_one_of(word, &names) || word.eq_ignore_ascii_case(letter) || symbols.contains(&word)
    };
    SUITS.iter().find(is_named).map(|entry| entry.0)
}

pub(super) fn is_one_of(word: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| word.eq_ignore_ascii_case(choice))
}

/// The card that all of `text` is: a rank and a suit in either order, or one of Unicode's playing cards.
pub(super) fn card(text: &str) -> Option<Card> {
    if text.len() > LONGEST {
        return None;
    }
    let split_at = |(place, _)| {
        let (left, right) = text.split_at(place);
        rank_then_suit(left, right).or_else(|| suit_then_rank(left, right))
    };
    text.char_indices()
        .skip(1)
        .find_map(split_at)
        .or_else(|| from_unicode(text.trim_end_matches(SELECTORS).parse().ok()?))
}

fn rank_then_suit(left: &str, right: &str) -> Option<Card> {
    let (rank, rest) = (rank(left)?, after_joint(right));
    let after_of = rest.get(..2).filter(|word| word.eq_ignore_ascii_case("of")).map(|_| after_joint(&rest[2..]));
    // `Aces` and `Kings` are plurals.
    let is_plural = left.len() > 2 && right.len() == 1;
    suit(after_of.unwrap_or(rest)).filter(|_| !is_plural).map(|suit| Card::of(rank, suit))
}

fn suit_then_rank(left: &str, right: &str) -> Option<Card> {
    let suit = suit(left)?;
    Some(Card::of(rank(after_joint(right))?, suit))
}

fn after_joint(text: &str) -> &str {
    text.strip_prefix(JOINTS).unwrap_or(text)
}

/// Unicode gives each suit 16 places, and has a knight between the jack and the queen.
fn from_unicode(symbol: char) -> Option<Card> {
    let place = u32::from(symbol).checked_sub(0x1f0a0)? as usize;
    let suit = *[Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs].get(place / 16)?;
    match place % 16 {
        number @ 1..=11 => Some(Card::of(number - 1, suit)),
        number @ 13..=14 => Some(Card::of(number - 2, suit)),
        _ => None,
    }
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
                assert_eq!(card(text).map(|card| card.to_string()).as_deref(), Some(code), "{text}");
            }
        }
    }

    #[test]
    fn near_misses_are_refused() {
        for text in "|H|11H|10|KX|KHH|010H|Aces|tens|King of|of Spades|K  H|HH|KK|🂬|🂠|🃏|🃟".split('|') {
            assert_eq!(card(text), None, "{text}");
        }
    }
}
