//! Finding the cards and the numbers in a line of any text. Everything that reads cards starts here.

use std::ops::Range;

use super::pieces::{BLANK_MARKS, pieces};
use super::spelling::{JOINERS, is_one_of, parse_card, parse_suit};
use crate::cards::Card;

/// Spellings of cards that are also ordinary words or common abbreviations.
const CARDS_THAT_ARE_WORDS: [&str; 12] = ["as", "ah", "ad", "th", "ha", "st", "da", "ca", "sa", "dj", "hq", "ct"];
/// The words that programs print in a spot with no card.
const BLANK_WORDS: [&str; 7] = ["null", "none", "nil", "empty", "x", "xx", "xxx"];
/// The most pieces that name one card, as in `Ten of Hearts`.
const MAX_PIECES_PER_CARD: usize = 3;

/// What a [`Word`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Card(Card),
    Number(u64),
    /// A spot with no card, such as `--`, `null` or `[ ]`.
    Blank,
    /// Any other word.
    Other,
}

impl Meaning {
    /// Classifies one piece of a line as a blank, a card, a number or another word.
    fn of(piece: &str) -> Self {
        if piece.starts_with(BLANK_MARKS) || piece.starts_with(' ') || is_one_of(piece, &BLANK_WORDS) {
            Self::Blank
        } else if let Some(card) = parse_card(piece) {
            Self::Card(card)
        } else if let Ok(number) = piece.parse() {
            Self::Number(number)
        } else {
            Self::Other
        }
    }

    /// The card, if the word stands for one.
    pub(crate) const fn card(self) -> Option<Card> {
        if let Self::Card(card) = self { Some(card) } else { None }
    }
}

/// One word of a line. Two or three words that name a card, such as `Ten of Hearts`, count as one.
#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    /// The word's byte range in its line.
    pub(crate) span: Range<usize>,
    pub(crate) meaning: Meaning,
}

impl Word<'_> {
    /// The card that the word names, if any.
    pub(crate) fn card(&self) -> Option<Card> {
        self.meaning.card()
    }

    /// Whether the word spells a card, but could mean something else in a sentence, as `as` and `10 D` could.
    pub(crate) fn is_ambiguous_card(&self) -> bool {
        let has_only_short_parts = self.text.split(' ').all(|part| part.len() <= 2);
        let is_short_card_with_space = self.text.contains(' ') && self.text.is_ascii() && has_only_short_parts;
        self.card().is_some() && (is_one_of(self.text, &CARDS_THAT_ARE_WORDS) || is_short_card_with_space)
    }

    /// Whether the word is not a card, but has two or three characters and nearly the shape of one, as `KX`, `ZH` and
    /// `11H` have. `ID` and ordinals such as `2nd` do not count.
    pub(super) fn looks_like_mistyped_card(&self) -> bool {
        if self.meaning != Meaning::Other {
            return false;
        }
        let upper = self.text.to_ascii_uppercase();
        let starts_with_rank = upper.starts_with(|c: char| c.is_ascii_digit() || "ATJQK".contains(c));
        let ends_in_suit = upper.char_indices().last().is_some_and(|(index, _)| parse_suit(&upper[index..]).is_some());
        let ends_in_digit = upper.ends_with(|c: char| c.is_ascii_digit());
        let is_ordinal = upper.ends_with("ND") || upper.ends_with("RD") || upper.ends_with("TH") || upper == "1ST";
        match upper.chars().count() {
            2 => (ends_in_suit && upper != "ID") || (starts_with_rank && !ends_in_digit),
            3 if is_ordinal => false,
            // The second case is a ten with a mistyped suit, such as `10X`.
            3 => (starts_with_rank && ends_in_suit) || (upper.starts_with('1') && !ends_in_digit),
            _ => false,
        }
    }
}

/// Splits `text` into lines, which may end in `\n`, `\r\n` or `\r`.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Splits one line into words, and finds what each stands for. Punctuation and the lines of boxes only separate words.
pub(crate) fn words(line: &str) -> Vec<Word<'_>> {
    let pieces = pieces(line);
    let mut words = Vec::new();
    let mut rest = &pieces[..];
    while !rest.is_empty() {
        let (piece_count, meaning) = first_word(line, rest);
        let span = rest[0].start..rest[piece_count - 1].end;
        words.push(Word { text: &line[span.clone()], span, meaning });
        rest = &rest[piece_count..];
    }
    words
}

/// How many of these `pieces` of `line` make up the first word, and what that word stands for. The longest name of a
/// card wins. Any other word is one piece.
fn first_word(line: &str, pieces: &[Range<usize>]) -> (usize, Meaning) {
    for count in (2..=pieces.len().min(MAX_PIECES_PER_CARD)).rev() {
        if let Some(card) = card_from_pieces(line, &pieces[..count]) {
            return (count, Meaning::Card(card));
        }
    }
    (1, Meaning::of(&line[pieces[0].clone()]))
}

/// The card that these neighbouring `pieces` of `line` name together, as `Ten of Hearts` and `8(H)` do.
fn card_from_pieces(line: &str, pieces: &[Range<usize>]) -> Option<Card> {
    let text = |piece: &Range<usize>| &line[piece.clone()];
    let are_joined = pieces.windows(2).all(|pair| can_join_rank_and_suit(&line[pair[0].end..pair[1].start]));
    // In `a spade`, the first word is not an ace.
    let starts_with_article = pieces.len() == 2 && text(&pieces[0]) == "a";
    if !are_joined || starts_with_article || !pieces.iter().any(|piece| parse_suit(text(piece)).is_some()) {
        return None;
    }
    let texts: Vec<_> = pieces.iter().map(text).collect();
    parse_card(&texts.join(" "))
}

/// Whether `gap` may stand between the parts of one card: a single space, dash or underscore, or the punctuation in the
/// middle of `8(H)` or of Python's `('8', 'Hearts')`.
fn can_join_rank_and_suit(gap: &str) -> bool {
    gap.strip_prefix(JOINERS) == Some("") || ["(", "', '", "','", ", '", "', "].contains(&gap)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cards_are_found_among_other_words() {
        for (line, cards) in [
            ("You drew a 10H. Enter 17-20 to discard:", "[10H]"),
            ("The next card is KING HEARTS (KH).", "[KH, KH]"),
            ("SIX SPADES  -  TEN HEARTS  -  ", "[6S, 10H]"),
            ("You drew a Spade 5; aces count 1 or 11", "[5S]"),
            ("[1, ('7', 'Diamonds'), (8, 'H'), 9(S)]", "[7D, 8H, 9S]"),
            ("Hearts 5 Spades 7", "[5H, 7S]"),
            ("│ KS ││10♦│ 3 4 ♠K", "[KS, 10D, KS]"),
            ("你的牌是KH，放在哪里？🂡🂢", "[KH, AS, 2S]"),
        ] {
            assert_eq!(format!("{:?}", words(line).iter().filter_map(Word::card).collect::<Vec<_>>()), cards);
        }
    }

    #[test]
    fn only_marks_that_stand_alone_are_blanks() {
        let blanks = |line| words(line).iter().filter(|word| word.meaning == Meaning::Blank).count();
        assert_eq!(["- -- [___] . null [  ]", "KH. 1-20 +---+ ------ .--."].map(blanks), [6, 0]);
    }
}
