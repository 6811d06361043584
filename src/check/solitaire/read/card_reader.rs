//! Telling which of the cards in a program's output is the one to play.
//!
//! The program's own board shows which card it placed. The words around that card are the words in which it deals.

use regex_lite::Regex;

use super::output::{CardContext, CardMention, Output};
use crate::cards::Card;
use crate::check::text::{last_match, without_repeats};
use crate::notation::words::{Word, words};
use crate::text::quote;

/// In what a `--card-pattern` matches, a rank and a suit may stand this many words apart.
const MAX_WORDS_APART: usize = 3;

/// Finds the card to play in a program's output.
#[derive(Clone, Default)]
pub(in crate::check) struct CardReader {
    /// The user's `--card-pattern`. If there is one, only what it matches can be the card to play.
    pattern: Option<Regex>,
    /// The contexts in which the program deals.
    dealing: Vec<CardContext>,
    /// The contexts of other cards, such as examples, discards and the card that has just been placed.
    misleading: Vec<CardContext>,
}

impl CardReader {
    /// A reader that learns how the program deals from `turns`: what it printed before each of several moves in a row.
    pub(in crate::check) fn learn(pattern: Option<&Regex>, turns: &[Output]) -> Self {
        let grids: Vec<_> = turns.iter().map(|turn| turn.grids().pop()).collect();
        let placed_after = |index: usize| {
            let after = grids.get(index + 1)?.as_ref()?;
            let was_there = |card| grids[index].is_some_and(|before| before.contains(&Some(card)));
            after.iter().copied().flatten().find(|&card| !was_there(card))
        };
        let examples: Vec<_> =
            (0..turns.len()).filter_map(|index| Some((&turns[index], placed_after(index)?))).collect();
        let by_board = Self::learn_from_known_cards(pattern, &examples);
        if !by_board.dealing.is_empty() {
            return by_board;
        }
        // Without the board's help, a dealt card is one that has not been named before. The first turn may have rules.
        let is_new =
            |index: usize, card| !turns[..index].iter().flat_map(|turn| &turn.mentions).any(|m| m.card == card);
        let later_turns = turns.iter().enumerate().skip(1);
        Self::by_majority(pattern, later_turns.map(|(index, turn)| (turn, move |card| is_new(index, card))))
    }

    /// A reader that learns from pieces of output, each with the card that it is known to deal.
    pub(in crate::check) fn learn_from_known_cards(pattern: Option<&Regex>, examples: &[(&Output, Card)]) -> Self {
        Self::by_majority(pattern, examples.iter().map(|&(turn, dealt)| (turn, move |card| card == dealt)))
    }

    /// Takes a context for a dealing one if, in most of the turns that have it, it holds a card that the turn deals.
    fn by_majority<'a>(
        pattern: Option<&Regex>,
        turns: impl Iterator<Item = (&'a Output, impl Fn(Card) -> bool)>,
    ) -> Self {
        let mut votes = Vec::new();
        for (turn, is_dealt) in turns {
            for context in without_repeats(turn.mentions.iter().map(|mention| &mention.context)) {
                let deals = turn.mentions.iter().any(|mention| mention.context == *context && is_dealt(mention.card));
                votes.push((context, if deals { 1 } else { -1 }));
            }
        }
        let mut reader = Self { pattern: pattern.cloned(), ..Self::default() };
        for context in without_repeats(votes.iter().map(|&(context, _)| context)) {
            let balance: i32 = votes.iter().filter(|(other, _)| *other == context).map(|(_, vote)| vote).sum();
            match context {
                CardContext::AmongCells => {}
                _ if balance > 0 => reader.dealing.push(context.clone()),
                _ => reader.misleading.push(context.clone()),
            }
        }
        reader
    }

    /// The card that `output` most likely asks the player to place, after the `earlier` cards of the game.
    pub(in crate::check) fn card_to_play(&self, output: &Output, earlier: &[Card]) -> Option<Card> {
        if let Some(pattern) = &self.pattern {
            return last_match(pattern, &output.text).and_then(card_in_match);
        }
        let last_that = |fits: &dyn Fn(&CardMention) -> bool| output.mentions.iter().rfind(|m| fits(m)).map(|m| m.card);
        let is_new = |mention: &CardMention| !earlier.contains(&mention.card);
        let is_dealing = |mention: &CardMention| self.dealing.contains(&mention.context);
        // An earlier card that stands alone may be the list of discards.
        last_that(&|m| is_dealing(m) && is_new(m))
            .or_else(|| last_that(&|m| is_dealing(m) && m.context != CardContext::Alone))
            .or_else(|| last_that(&|m| is_new(m) && !m.may_be_a_word && !self.misleading.contains(&m.context)))
            .or_else(|| last_that(&is_dealing))
    }

    /// A card that is not among the `earlier` ones, and that `output` deals in the program's usual words.
    pub(in crate::check) fn surely_new_card(&self, output: &Output, earlier: &[Card]) -> Option<Card> {
        let card = self.card_to_play(output, earlier).filter(|card| !earlier.contains(card))?;
        let is_usual = |mention: &CardMention| mention.card == card && self.dealing.contains(&mention.context);
        (self.pattern.is_some() || self.dealing.is_empty() || output.mentions.iter().any(is_usual)).then_some(card)
    }

    /// Whether `output` has the words in which the program deals, even if no card can be read beside them.
    pub(in crate::check) fn may_deal(&self, output: &Output) -> bool {
        self.dealing.iter().any(|context| match context {
            CardContext::Words(words) => output.wording.iter().any(|line| words.iter().all(|word| line.contains(word))),
            CardContext::Alone | CardContext::AmongCells => !output.grids().is_empty(),
        })
    }

    /// What to tell the user about `--card-pattern` when no card to play was found in `text`.
    pub(in crate::check) fn advice_for_missing_card(&self, text: &str) -> String {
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
}

/// The card in the `text` that a `--card-pattern` matched. The user has said that a card is here, so its rank and its
/// suit may stand a few words apart.
fn card_in_match(text: &str) -> Option<Card> {
    let words = words(text);
    if let Some(card) = words.iter().find_map(Word::card) {
        return Some(card);
    }
    for (index, first) in words.iter().enumerate() {
        for second in words[index + 1..].iter().take(MAX_WORDS_APART) {
            if let Ok(card) = format!("{} {}", first.text, second.text).parse() {
                return Some(card);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a reader finds in `text`, after it has seen 2C to 5C dealt by `template` and placed on spots 1 to 4. In the
    /// template, `NOW` is the card to play, `NEXT` the card after it, and `BOARD` the board.
    fn card_read(template: &str, text: &str) -> String {
        let cards = ["2C", "3C", "4C", "5C", "6C", "7C"];
        let turn = |placed: usize| {
            let cell = |index: usize| if index < placed { cards[index].into() } else { (index + 1).to_string() };
            let rows = [0..5, 5..10, 10..13, 13..16].map(|row| row.map(cell).collect::<Vec<_>>().join(" "));
            let text = template.replace("BOARD", &rows.join("\n")).replace("NOW", cards[placed]);
            Output::read(&text.replace("NEXT", cards[placed + 1]))
        };
        let reader = CardReader::learn(None, &Vec::from_iter((0..5).map(turn)));
        let earlier: Vec<_> = cards[..4].iter().map(|name| name.parse().unwrap()).collect();
        reader.card_to_play(&Output::read(text), &earlier).map_or(String::new(), |card| card.to_string())
    }

    #[test]
    fn the_card_to_play_is_known_by_the_words_in_which_earlier_cards_were_dealt() {
        for (template, text, card) in [
            ("You drew a NOW", "You drew an 8H\nThe QH counts 10", "8H"),
            ("NOW is next", "8H is next\nThe QH counts 10", "8H"),
            ("You drew NOW", "You drew 2C\nThe QH counts 10", "2C"),
            ("You drew NOW", "Now for 8H, after 2C", "8H"),
            ("You drew NOW", "Where does AS go?", "AS"),
            ("You drew NOW", "That is taken, as you see", ""),
            ("You drew NOW\nLike QH?", "Like QH?", ""),
            ("NOW", "Now for 8H\n2C", "8H"),
            ("BOARD\nYours: NOW\nComing: NEXT", "Yours: 8H\nComing: 9H", "8H"),
        ] {
            assert_eq!(card_read(template, text), card, "{text}");
        }
    }

    #[test]
    fn a_pattern_may_find_a_rank_and_a_suit_apart() {
        let reader = CardReader::learn(Regex::new("Card: (.*)").ok().as_ref(), &[]);
        let card = reader.card_to_play(&Output::read("Card: rank King, suit Hearts\nQH"), &[]);
        assert_eq!(card.unwrap().to_string(), "KH");
        assert!(reader.advice_for_missing_card("Card: King").contains("finds 'King'"));
        assert!(reader.advice_for_missing_card("QH").contains("nothing"));
    }
}
