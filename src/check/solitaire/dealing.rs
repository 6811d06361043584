//! Telling which of the cards in a reply is the one to play. The others are on the board, or only examples.

use regex_lite::Regex;

use crate::cards::Card;
use crate::check::text::last_found;
use crate::notation::words::{Meaning, Word, lines, words};
use crate::solitaire::Board;
use crate::text::quote;

const WORDS_OF_CONTEXT: usize = 3;
const EXAMPLE_CUES: [&str; 3] = ["e.g.", "example", "such as"];

/// What stands around a card. A program deals every card in the same words.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Context {
    /// The nearest words before it on its line, or else those after.
    Words(Vec<String>),
    /// It has a line to itself.
    Alone,
    /// There are only cards and numbers.
    Cells,
}

/// A card in a reply.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub(super) card: Card,
    context: Context,
    is_homonym: bool,
}

/// How good a reason there is to take a mention for the card to play, from the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// Before any card is known, as in `Where does AS go?`.
    FirstHomonym,
    OldAndAlone,
    New,
    OldInDealingWords,
    NewInDealingContext,
}

/// It learns from each card how the program deals.
pub(super) struct DealReader {
    pattern: Option<Regex>,
    dealing: Vec<Context>,
    /// Those whose card the program's board showed not to be the one dealt.
    misleading: Vec<Context>,
}

impl DealReader {
    pub(super) const fn new(pattern: Option<Regex>) -> Self {
        Self { pattern, dealing: Vec::new(), misleading: Vec::new() }
    }

    /// The card that `text` asks about. It is one that is on the `board` only if the program deals or asks for it again.
    pub(super) fn card_to_play(&self, text: &str, board: &Board) -> Option<Mention> {
        let claims =
            self.mentions(text).into_iter().filter_map(|mention| Some((self.claim(&mention, board)?, mention)));
        claims.max_by_key(|&(claim, _)| claim).map(|(_, mention)| mention)
    }

    /// The same, where it stands just as earlier cards did.
    pub(super) fn card_surely_dealt(&self, text: &str, board: &Board) -> Option<Card> {
        self.card_to_play(text, board)
            .filter(|mention| self.dealing.contains(&mention.context))
            .map(|mention| mention.card)
    }

    /// Whether the card that opens a game had to be picked from several.
    pub(super) fn is_a_guess(&self, text: &str) -> bool {
        let mut cards =
            self.mentions(text).into_iter().filter(|mention| !mention.is_homonym).map(|mention| mention.card);
        cards.next().is_some_and(|first| cards.any(|card| card != first))
    }

    /// For `text` in which no card to play was found.
    pub(super) fn advice(&self, text: &str) -> String {
        match self.pattern.as_ref().map(|pattern| last_found(pattern, text)) {
            None => {
                "If a card is there, point at it with --card-pattern, as in --card-pattern \"You drew (\\S+)\".".into()
            }
            Some(None) => "--card-pattern matches nothing here.".into(),
            Some(Some(found)) => {
                format!("--card-pattern finds {}, which is no new card: it needs a rank and a suit.", quote(found))
            }
        }
    }

    pub(super) fn learn(&mut self, dealt: &Mention) {
        if dealt.context != Context::Cells && !self.dealing.contains(&dealt.context) {
            self.dealing.push(dealt.context.clone());
        }
    }

    /// Learns from where `text` first has a `card` that it is known to deal.
    pub(super) fn learn_from_first(&mut self, text: &str, card: Card) {
        if let Some(dealt) = self.mentions(text).iter().find(|mention| mention.card == card) {
            self.learn(dealt);
        }
    }

    /// Learns that `text` dealt `card`, and not what was `mistaken` for it. Returns false if it has no such card.
    pub(super) fn correct(&mut self, text: &str, mistaken: &Mention, card: Card) -> bool {
        let Some(dealt) = self.mentions(text).into_iter().rfind(|mention| mention.card == card) else { return false };
        self.dealing.retain(|context| *context != mistaken.context);
        self.misleading.push(mistaken.context.clone());
        self.learn(&dealt);
        true
    }

    fn claim(&self, mention: &Mention, board: &Board) -> Option<Claim> {
        let is_new = board.cards().all(|placed| placed != mention.card);
        if self.dealing.contains(&mention.context) {
            return Some(match mention.context {
                _ if is_new => Claim::NewInDealingContext,
                Context::Words(_) => Claim::OldInDealingWords,
                _ => Claim::OldAndAlone,
            });
        }
        match mention.is_homonym {
            _ if !is_new || self.misleading.contains(&mention.context) => None,
            true => Some(Claim::FirstHomonym).filter(|_| self.dealing.is_empty() || board.cards().count() <= 1),
            false => Some(Claim::New),
        }
    }

    fn mentions(&self, text: &str) -> Vec<Mention> {
        let Some(pattern) = &self.pattern else { return lines(text).flat_map(mentions_on).collect() };
        let card = last_found(pattern, text).and_then(card_among);
        Vec::from_iter(card.map(|card| Mention { card, context: Context::Words(Vec::new()), is_homonym: false }))
    }
}

/// A pattern has said that a card is here, so its rank and its suit may stand apart.
fn card_among(text: &str) -> Option<Card> {
    let words = words(text);
    let with_a_later_word = |(index, first): (usize, &Word<'_>)| {
        words[index + 1..]
            .iter()
            .take(WORDS_OF_CONTEXT)
            .find_map(|second| format!("{} {}", first.text, second.text).parse().ok())
    };
    words.iter().find_map(Word::card).or_else(|| words.iter().enumerate().find_map(with_a_later_word))
}

fn mentions_on(line: &str) -> Vec<Mention> {
    let mut words = words(line);
    // What follows these in their sentence is an example.
    let starts_an_example = |word: &Word<'_>| {
        let rest = &line.as_bytes()[word.place.start..];
        EXAMPLE_CUES
            .iter()
            .any(|cue| rest.get(..cue.len()).is_some_and(|start| start.eq_ignore_ascii_case(cue.as_bytes())))
    };
    if let Some(cue) = words.iter().position(starts_an_example) {
        let ends_sentence = |pair: &[Word<'_>]| {
            pair[0].text.len() > 1 && line[pair[0].place.end..pair[1].place.start].contains(['.', ')', '!', '?'])
        };
        let length = words[cue..].windows(2).position(ends_sentence).map_or(words.len() - cue, |last| last + 1);
        words.drain(cue..cue + length);
    }
    let mention = |(index, word): (usize, &Word<'_>)| {
        let (card, context) = (word.card()?, context_of(&words, index));
        // A lower-case `as` in a long sentence is the word.
        let is_homonym = word.is_homonym() && matches!(context, Context::Words(_));
        let is_surely_a_word =
            is_homonym && words.len() > 2 * WORDS_OF_CONTEXT && !word.text.contains(char::is_uppercase);
        (!is_surely_a_word).then_some(Mention { card, context, is_homonym })
    };
    words.iter().enumerate().filter_map(mention).collect()
}

fn context_of(words: &[Word<'_>], index: usize) -> Context {
    let before = nearest_words(words[..index].iter().rev());
    let nearest = if before.is_empty() { nearest_words(words[index + 1..].iter()) } else { before };
    match words.len() {
        1 => Context::Alone,
        _ if nearest.is_empty() => Context::Cells,
        _ => Context::Words(nearest),
    }
}

/// They end at another card. What changes from move to move, such as a count or `a` and `an`, is left out.
fn nearest_words<'a>(outward: impl Iterator<Item = &'a Word<'a>>) -> Vec<String> {
    let plain = outward.take_while(|word| word.card().is_none()).filter(|word| word.meaning == Meaning::Other);
    let steady = plain.map(|word| word.text.to_lowercase()).filter(|word| word != "a" && word != "an");
    steady.take(WORDS_OF_CONTEXT).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solitaire::Spot;

    fn card(name: &str) -> Card {
        name.parse().unwrap()
    }

    /// A reader that has seen 2C and 3C dealt as `dealing` says, and the board that has them.
    fn after_two_cards(dealing: &str) -> (DealReader, Board) {
        let (mut reader, mut board) = (DealReader::new(None), Board::default());
        for (spot, name) in Spot::grid().zip(["2C", "3C"]) {
            reader.learn_from_first(&dealing.replace("{}", name), card(name));
            board = board.with(spot, card(name)).unwrap();
        }
        (reader, board)
    }

    fn taken_from(text: &str, (reader, board): &(DealReader, Board)) -> String {
        reader.card_to_play(text, board).map_or(String::new(), |mention| mention.card.to_string())
    }

    #[test]
    fn the_first_card_is_no_example_and_no_word() {
        let fresh = (DealReader::new(None), Board::default());
        for (text, card) in [
            ("Place KH, e.g. where QH was", "KH"),
            ("Cards look like this (example: QH). Place KH", "KH"),
            ("Place KH (e.g. where you had QH). Go on", "KH"),
            ("Place KH. For example 1 puts QH first. Go on", "KH"),
            ("Any card, such as QH. KH is next", "KH"),
            ("Where does AS go?", "AS"),
            ("Place KH as you like", "KH"),
            ("now say where as will go", "AS"),
            ("now say where as will go next", ""),
            ("Now say where AS will go next", "AS"),
        ] {
            assert_eq!(taken_from(text, &fresh), card, "{text}");
        }
        assert!(fresh.0.is_a_guess("KH beats QH") && !fresh.0.is_a_guess("KH, as before: KH"));
    }

    #[test]
    fn later_cards_are_known_by_the_words_around_them() {
        for (dealing, text, card) in [
            ("You drew a {}", "You drew an 8H\nThe QH counts 10", "8H"),
            ("{} is next", "8H is next\nThe QH counts 10", "8H"),
            ("Card 1 is {}", "Card 3 is 8H\nThe QH counts 10", "8H"),
            ("You drew {}", "You drew 2C\nThe QH counts 10", "2C"),
            ("You drew {}", "You drew 8H\nYou drew 2C", "8H"),
            ("You drew {}", "Now for 8H, after 2C", "8H"),
            ("You drew {}", "Where does AS go?", ""),
            ("{}", "8H\nQH KH", "8H"),
            ("{}", "Now for 8H\n2C", "8H"),
            ("{}", "2C", "2C"),
            ("{} 1 2", "2C 1 2", ""),
        ] {
            assert_eq!(taken_from(text, &after_two_cards(dealing)), card, "{text}");
        }
    }

    #[test]
    fn a_homonym_in_new_words_is_a_card_until_the_usual_words_are_known() {
        let (taught, two_cards) = after_two_cards("You drew {}");
        let one_card = Board::default().with(Spot::grid().next().unwrap(), card("2C")).unwrap();
        for known in [(taught, one_card), (DealReader::new(None), two_cards)] {
            assert_eq!(taken_from("Where does AS go?", &known), "AS");
        }
    }

    #[test]
    fn words_that_misled_are_not_believed_again() {
        let mut known = after_two_cards("Last: {}");
        let text = "Next: 8H\nLast: QH";
        let mistaken = known.0.card_to_play(text, &known.1).unwrap();
        assert!(!known.0.correct(text, &mistaken, card("9H")));
        assert_eq!(taken_from(text, &known), "QH");
        assert!(known.0.correct(text, &mistaken, card("8H")));
        assert_eq!([text, "Last: QH", "Next: 2C"].map(|text| taken_from(text, &known)), ["8H", "", "2C"]);
    }

    #[test]
    fn a_pattern_may_find_a_rank_and_a_suit_apart() {
        let known = (DealReader::new(Regex::new("Card: (.*)").ok()), Board::default());
        assert_eq!(taken_from("Card: rank King, suit Hearts\nQH", &known), "KH");
        assert_eq!(taken_from("Card: King, whose suit: Hearts", &known), "KH");
        assert!(known.0.advice("Card: King").contains("finds 'King'") && known.0.advice("QH").contains("nothing"));
    }
}
