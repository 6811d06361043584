//! Finding the cards and the numbers in a line of any text. Everything that reads cards starts here.

use std::ops::Range;

use super::spelling::{self, JOINTS, is_one_of};
use crate::cards::Card;

/// Cards that are also words or common abbreviations.
const HOMONYMS: [&str; 12] = ["as", "ah", "ad", "th", "ha", "st", "da", "ca", "sa", "dj", "hq", "ct"];
/// What programs print in a spot that has no card, besides marks such as `--`.
const NOTHINGS: [&str; 7] = ["null", "none", "nil", "empty", "x", "xx", "xxx"];
const MARKS: [char; 4] = ['-', '_', '.', '*'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Card(Card),
    Number(u64),
    /// It stands where there is no card.
    Blank,
    Other,
}

impl Meaning {
    pub(crate) const fn card(self) -> Option<Card> {
        if let Self::Card(card) = self { Some(card) } else { None }
    }
}

/// A word, or the two or three that name a card.
#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    /// Its bytes in the line.
    pub(crate) place: Range<usize>,
    pub(crate) meaning: Meaning,
}

impl Word<'_> {
    pub(crate) fn card(&self) -> Option<Card> {
        self.meaning.card()
    }

    /// Whether it is a card that in a sentence may be something else, as `as` and `10 D` may.
    pub(crate) fn is_homonym(&self) -> bool {
        let mut parts = self.text.split(' ');
        let is_two_codes = self.text.contains(' ') && self.text.is_ascii() && parts.all(|part| part.len() <= 2);
        self.card().is_some() && (is_one_of(self.text, &HOMONYMS) || is_two_codes)
    }

    /// Whether it is not a card, but is more like a mistyped one than like a word.
    pub(crate) fn is_like_a_card(&self) -> bool {
        let upper = self.text.to_ascii_uppercase();
        let ranked = upper.starts_with(|c: char| c.is_ascii_digit() || "ATJQK".contains(c));
        let suited = upper.char_indices().last().is_some_and(|(at, _)| spelling::suit(&upper[at..]).is_some());
        let numbered = upper.ends_with(|c: char| c.is_ascii_digit());
        let is_ordinal = upper.ends_with("ND") || upper.ends_with("RD") || upper.ends_with("TH") || upper == "1ST";
        let has_the_shape = match upper.chars().count() {
            2 => (suited && upper != "ID") || (ranked && !numbered),
            3 => !is_ordinal && ((ranked && suited) || (upper.starts_with('1') && !numbered)),
            _ => false,
        };
        self.meaning == Meaning::Other && has_the_shape
    }
}

/// The lines of `text`, however they end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The words of one line. Punctuation and the lines of boxes only separate them.
pub(crate) fn words(line: &str) -> Vec<Word<'_>> {
    let (pieces, mut words) = (pieces(line), Vec::new());
    let mut rest = &pieces[..];
    while let [first, ..] = rest {
        let in_parts =
            (2..=rest.len().min(3)).rev().find_map(|parts| Some((parts, card_in_parts(line, &rest[..parts])?)));
        let (parts, meaning) = match in_parts {
            Some((parts, card)) => (parts, Meaning::Card(card)),
            None => (1, meaning(&line[first.clone()])),
        };
        let place = first.start..rest[parts - 1].end;
        words.push(Word { text: &line[place.clone()], place, meaning });
        rest = &rest[parts..];
    }
    words
}

fn meaning(text: &str) -> Meaning {
    if text.starts_with(MARKS) || text.starts_with(' ') || is_one_of(text, &NOTHINGS) {
        return Meaning::Blank;
    }
    let number = || text.parse().map_or(Meaning::Other, Meaning::Number);
    spelling::card(text).map_or_else(number, Meaning::Card)
}

fn card_in_parts(line: &str, parts: &[Range<usize>]) -> Option<Card> {
    let text = |part: &Range<usize>| &line[part.clone()];
    let is_joined = parts.windows(2).all(|pair| is_joint(&line[pair[0].end..pair[1].start]));
    // In `a spade`, the first word is no ace.
    let is_article = parts.len() == 2 && text(&parts[0]) == "a";
    let has_suit = || parts.iter().any(|part| spelling::suit(text(part)).is_some());
    (is_joined && !is_article && has_suit())
        .then(|| spelling::card(&parts.iter().map(text).collect::<Vec<_>>().join(" ")))?
}

/// Besides the usual ones, those of `8(H)` and of Python's `('8', 'Hearts')`.
fn is_joint(gap: &str) -> bool {
    gap.strip_prefix(JOINTS) == Some("") || ["(", "', '", "','", ", '", "', "].contains(&gap)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum CharKind {
    Separator,
    Mark,
    Letter,
    /// A character that is a word by itself, or of a script that puts no spaces between words.
    Ideograph,
}

fn kind(c: char) -> CharKind {
    match c {
        _ if MARKS.contains(&c) => CharKind::Mark,
        _ if c.is_whitespace() || c.is_ascii_punctuation() => CharKind::Separator,
        '‘' | '’' | '“' | '”' | '«' | '»' | '–' | '—' | '\u{feff}' | '\u{200b}' | '\u{1a}' => {
            CharKind::Separator
        }
        // Box drawing, and the punctuation of Chinese and Japanese.
        '\u{2500}'..='\u{259f}' | '\u{3001}'..='\u{303f}' | '\u{ff01}'..='\u{ff0f}' | '\u{ff1a}'..='\u{ff1f}' => {
            CharKind::Separator
        }
        '\u{3040}'..='\u{d7ff}' | '\u{1f0a0}'..='\u{1f0ff}' => CharKind::Ideograph,
        _ => CharKind::Letter,
    }
}

/// The runs of letters, the short runs of one mark that stand alone, and the spaces in `[ ]`.
fn pieces(line: &str) -> Vec<Range<usize>> {
    let chars: Vec<_> = line.char_indices().collect();
    let go_together =
        |&(_, a): &(usize, char), &(_, b): &(usize, char)| kind(a) == kind(b) && kind(a) != CharKind::Ideograph;
    let is_edge = |neighbour: Option<char>| neighbour.is_none_or(|c| kind(c) == CharKind::Separator && c != '+');
    let piece = |run: &[(usize, char)]| {
        let (&(start, first), &(at, last)) = (run.first()?, run.last()?);
        let end = at + last.len_utf8();
        let stands_alone = is_edge(line[..start].chars().next_back()) && is_edge(line[end..].chars().next());
        let is_piece = match kind(first) {
            CharKind::Separator => false,
            CharKind::Mark => stands_alone && run.len() <= 3 && run.iter().all(|&(_, c)| c == first),
            CharKind::Letter | CharKind::Ideograph => true,
        };
        is_piece.then_some(start..end)
    };
    let empty_box = |(open, _)| {
        let (start, inside) = (open + 1, &line[open + 1..]);
        let spaces = inside.len() - inside.trim_start_matches(' ').len();
        (spaces > 0 && inside[spaces..].starts_with(']')).then_some(start..start + spaces)
    };
    let mut pieces: Vec<_> =
        chars.chunk_by(go_together).filter_map(piece).chain(line.match_indices('[').filter_map(empty_box)).collect();
    pieces.sort_by_key(|piece| piece.start);
    pieces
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
