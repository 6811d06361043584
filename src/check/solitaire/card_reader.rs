//! Telling which of the cards in a reply is the one to play. The others are on the board, or are only examples.

use regex_lite::Regex;

use crate::cards::Card;
use crate::check::text::last_match;
use crate::notation::words::{Meaning, Word, lines, words};
use crate::solitaire::Board;
use crate::text::quote;

/// How many words beside a card make its context.
const MAX_CONTEXT_WORDS: usize = 3;
/// A line with more words than this is a sentence, in which a lower-case `as` is the English word and not a card.
const MAX_WORDS_IN_SHORT_LINE: usize = 2 * MAX_CONTEXT_WORDS;
/// The rest of a sentence after one of these is an example.
const EXAMPLE_MARKERS: [&str; 3] = ["e.g.", "example", "such as"];

/// What stands around a card on its line. A program deals every card in the same context.
#[derive(Clone, Debug, PartialEq, Eq)]
enum CardContext {
    /// The nearest words before the card, or if there are none the nearest words after it.
    Words(Vec<String>),
    /// The card has a line to itself.
    Alone,
    /// The card has only cards and numbers beside it, as in a row of the board.
    AmongCells,
}

/// One place where a reply names a card.
#[derive(Clone, Debug)]
pub(super) struct CardMention {
    pub(super) card: Card,
    context: CardContext,
    /// Whether the card's name may be an ordinary word here, as `AS` may.
    is_homonym: bool,
}

/// A reason to take a mention for the card to play, from the weakest to the strongest. A new card is one that is not on
/// the board, and the dealing context is the one in which the program dealt earlier cards.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MentionStrength {
    /// A new card that may be a word, as in `Where does AS go?`. It counts only while little is known of the program.
    EarlyHomonym,
    OldCardAlone,
    NewCard,
    OldCardInDealingWords,
    NewCardInDealingContext,
}

/// Finds the card to play in a program's replies. It learns from each card in which words the program deals.
pub(super) struct CardReader {
    /// The user's `--card-pattern`. If there is one, only what it matches can be the card to play.
    pattern: Option<Regex>,
    /// The contexts in which the program has dealt cards.
    dealing_contexts: Vec<CardContext>,
    /// The contexts of cards that seemed to be dealt, until the program's board showed that they were not.
    misleading_contexts: Vec<CardContext>,
}

impl CardReader {
    pub(super) const fn new(pattern: Option<Regex>) -> Self {
        Self { pattern, dealing_contexts: Vec::new(), misleading_contexts: Vec::new() }
    }

    /// The card that `text` most likely asks the player to place. A card that is on the `board` is returned only if the
    /// program seems to deal it or ask for it again.
    pub(super) fn card_to_play(&self, text: &str, board: &Board) -> Option<CardMention> {
        let mentions = self.mentions_in(text).into_iter();
        let candidates = mentions.filter_map(|mention| Some((self.strength_of(&mention, board)?, mention)));
        candidates.max_by_key(|&(strength, _)| strength).map(|(_, mention)| mention)
    }

    /// The card that `text` asks the player to place, but only if it stands in a context in which earlier cards were
    /// dealt.
    pub(super) fn card_surely_dealt(&self, text: &str, board: &Board) -> Option<Card> {
        let mention = self.card_to_play(text, board)?;
        self.dealing_contexts.contains(&mention.context).then_some(mention.card)
    }

    /// Whether `text` names two or more different cards, so that picking the game's first card from it is a guess.
    pub(super) fn has_several_cards(&self, text: &str) -> bool {
        let mentions = self.mentions_in(text);
        let cards: Vec<_> = mentions.iter().filter(|mention| !mention.is_homonym).map(|mention| mention.card).collect();
        cards.iter().any(|&card| card != cards[0])
    }

    /// What to tell the user about `--card-pattern` when no card to play was found in `text`.
    pub(super) fn advice_for_missing_card(&self, text: &str) -> String {
        let Some(pattern) = &self.pattern else {
            return "If a card is there, point at it with --card-pattern, as in --card-pattern \"You drew (\\S+)\"."
                .into();
        };
        match last_match(pattern, text) {
            None => "--card-pattern matches nothing here.".into(),
            Some(found) => {
                format!("--card-pattern finds {}, which is no new card: it needs a rank and a suit.", quote(found))
            }
        }
    }

    /// Remembers the context of a card that was `dealt`, to know later cards by it. A row of cells is no such context.
    pub(super) fn learn(&mut self, dealt: &CardMention) {
        if dealt.context != CardContext::AmongCells && !self.dealing_contexts.contains(&dealt.context) {
            self.dealing_contexts.push(dealt.context.clone());
        }
    }

    /// Learns how the program deals from the first mention of `card` in `text`, which is known to deal that card.
    pub(super) fn learn_from_first_mention(&mut self, card: Card, text: &str) {
        if let Some(dealt) = self.mentions_in(text).iter().find(|mention| mention.card == card) {
            self.learn(dealt);
        }
    }

    /// The last place where `text` names `card`.
    pub(super) fn last_mention_of(&self, card: Card, text: &str) -> Option<CardMention> {
        self.mentions_in(text).into_iter().rfind(|mention| mention.card == card)
    }

    /// Learns that the program deals in the context of the `right` mention, and not in that of the `mistaken` one.
    pub(super) fn learn_from_mistake(&mut self, mistaken: &CardMention, right: &CardMention) {
        self.dealing_contexts.retain(|context| *context != mistaken.context);
        self.misleading_contexts.push(mistaken.context.clone());
        self.learn(right);
    }

    /// How strong the reason is to take `mention` for the card to play, or `None` if it cannot be that card.
    fn strength_of(&self, mention: &CardMention, board: &Board) -> Option<MentionStrength> {
        let is_new = board.cards().all(|placed| placed != mention.card);
        if self.dealing_contexts.contains(&mention.context) {
            return Some(match mention.context {
                _ if is_new => MentionStrength::NewCardInDealingContext,
                CardContext::Words(_) => MentionStrength::OldCardInDealingWords,
                _ => MentionStrength::OldCardAlone,
            });
        }
        if !is_new || self.misleading_contexts.contains(&mention.context) {
            return None;
        }
        if mention.is_homonym {
            let knows_little = self.dealing_contexts.is_empty() || board.cards().count() <= 1;
            return knows_little.then_some(MentionStrength::EarlyHomonym);
        }
        Some(MentionStrength::NewCard)
    }

    /// Every card that `text` names outside examples. With a `--card-pattern`, only the card that the pattern finds.
    fn mentions_in(&self, text: &str) -> Vec<CardMention> {
        let Some(pattern) = &self.pattern else { return lines(text).flat_map(mentions_on_line).collect() };
        match last_match(pattern, text).and_then(card_in_match) {
            Some(card) => vec![CardMention { card, context: CardContext::Words(Vec::new()), is_homonym: false }],
            None => Vec::new(),
        }
    }
}

/// The card in the `text` that a `--card-pattern` matched. The user has said that a card is here, so its rank and its
/// suit may stand a few words apart.
fn card_in_match(text: &str) -> Option<Card> {
    let words = words(text);
    if let Some(card) = words.iter().find_map(Word::card) {
        return Some(card);
    }
    for (index, first) in words.iter().enumerate() {
        for second in words[index + 1..].iter().take(MAX_CONTEXT_WORDS) {
            if let Ok(card) = format!("{} {}", first.text, second.text).parse() {
                return Some(card);
            }
        }
    }
    None
}

/// The cards that `line` names, each with its context. Examples, and words that only look like cards, are left out.
fn mentions_on_line(line: &str) -> Vec<CardMention> {
    let words = words_outside_example(line);
    let mut mentions = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let Some(card) = word.card() else { continue };
        let context = context_of(&words, index);
        let is_homonym = word.is_ambiguous_card() && matches!(context, CardContext::Words(_));
        let is_surely_a_word =
            is_homonym && words.len() > MAX_WORDS_IN_SHORT_LINE && !word.text.contains(char::is_uppercase);
        if !is_surely_a_word {
            mentions.push(CardMention { card, context, is_homonym });
        }
    }
    mentions
}

/// The words of `line` without its first example, which runs from a marker such as `e.g.` to the end of that sentence.
fn words_outside_example(line: &str) -> Vec<Word<'_>> {
    let starts_example = |word: &Word<'_>| {
        let rest = &line.as_bytes()[word.span.start..];
        EXAMPLE_MARKERS
            .iter()
            .any(|marker| rest.get(..marker.len()).is_some_and(|start| start.eq_ignore_ascii_case(marker.as_bytes())))
    };
    // A full stop after a single letter is part of `e.g.`, and ends no sentence.
    let first_ends_sentence = |pair: &[Word<'_>]| {
        let gap = &line[pair[0].span.end..pair[1].span.start];
        pair[0].text.len() > 1 && gap.contains(['.', ')', '!', '?'])
    };
    let mut words = words(line);
    if let Some(start) = words.iter().position(starts_example) {
        let end = match words[start..].windows(2).position(first_ends_sentence) {
            Some(offset) => start + offset + 1,
            None => words.len(),
        };
        words.drain(start..end);
    }
    words
}

/// The context of the card at `index` among the `words` of its line.
fn context_of(words: &[Word<'_>], index: usize) -> CardContext {
    if words.len() == 1 {
        return CardContext::Alone;
    }
    let before = context_words(words[..index].iter().rev());
    let nearest = if before.is_empty() { context_words(words[index + 1..].iter()) } else { before };
    if nearest.is_empty() { CardContext::AmongCells } else { CardContext::Words(nearest) }
}

/// The first few ordinary words on one side of a card, in lower case, stopping at another card. Words that change from
/// move to move, such as a count or `a` and `an`, are left out.
fn context_words<'a>(nearest_first: impl Iterator<Item = &'a Word<'a>>) -> Vec<String> {
    nearest_first
        .take_while(|word| word.card().is_none())
        .filter(|word| word.meaning == Meaning::Other)
        .map(|word| word.text.to_lowercase())
        .filter(|word| word != "a" && word != "an")
        .take(MAX_CONTEXT_WORDS)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solitaire::Spot;

    fn card(name: &str) -> Card {
        name.parse().unwrap()
    }

    /// A reader that has seen 2C and 3C dealt in the words of `dealing`, and the board that has those cards.
    fn after_two_cards(dealing: &str) -> (CardReader, Board) {
        let mut reader = CardReader::new(None);
        let mut board = Board::default();
        for (spot, name) in Spot::grid().zip(["2C", "3C"]) {
            reader.learn_from_first_mention(card(name), &dealing.replace("{}", name));
            board = board.with_card(spot, card(name)).unwrap();
        }
        (reader, board)
    }

    /// The name of the card to play that the reader finds in `text`, or an empty string.
    fn card_read_from(text: &str, (reader, board): &(CardReader, Board)) -> String {
        reader.card_to_play(text, board).map_or(String::new(), |mention| mention.card.to_string())
    }

    #[test]
    fn an_example_or_an_ordinary_word_is_not_read_as_the_first_card() {
        let fresh = (CardReader::new(None), Board::default());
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
            assert_eq!(card_read_from(text, &fresh), card, "{text}");
        }
        assert!(fresh.0.has_several_cards("KH beats QH"));
        assert!(!fresh.0.has_several_cards("KH, as before: KH"));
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
            assert_eq!(card_read_from(text, &after_two_cards(dealing)), card, "{text}");
        }
    }

    #[test]
    fn a_homonym_in_new_words_is_a_card_until_the_usual_words_are_known() {
        let (taught, two_cards) = after_two_cards("You drew {}");
        let one_card = Board::default().with_card(Spot::grid().next().unwrap(), card("2C")).unwrap();
        for known in [(taught, one_card), (CardReader::new(None), two_cards)] {
            assert_eq!(card_read_from("Where does AS go?", &known), "AS");
        }
    }

    #[test]
    fn words_that_misled_are_not_believed_again() {
        let mut known = after_two_cards("Last: {}");
        let text = "Next: 8H\nLast: QH";
        let mistaken = known.0.card_to_play(text, &known.1).unwrap();
        assert!(known.0.last_mention_of(card("9H"), text).is_none());
        assert_eq!(card_read_from(text, &known), "QH");
        let right = known.0.last_mention_of(card("8H"), text).unwrap();
        known.0.learn_from_mistake(&mistaken, &right);
        assert_eq!([text, "Last: QH", "Next: 2C"].map(|text| card_read_from(text, &known)), ["8H", "", "2C"]);
    }

    #[test]
    fn a_pattern_may_find_a_rank_and_a_suit_apart() {
        let known = (CardReader::new(Regex::new("Card: (.*)").ok()), Board::default());
        assert_eq!(card_read_from("Card: rank King, suit Hearts\nQH", &known), "KH");
        assert_eq!(card_read_from("Card: King, whose suit: Hearts", &known), "KH");
        assert!(known.0.advice_for_missing_card("Card: King").contains("finds 'King'"));
        assert!(known.0.advice_for_missing_card("QH").contains("nothing"));
    }
}
