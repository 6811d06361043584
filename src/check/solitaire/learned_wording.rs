//! What the checker has learned of a program's wording: how it shows the card to play, and what it takes for a discard.

use super::card_reader::CardReader;
use crate::check::CheckOptions;
use crate::check::report::UnreadReason;
use crate::check::tally::Tally;
use crate::solitaire::Spot;

/// What a program wants typed for a discard.
#[derive(Clone, PartialEq, Eq)]
enum DiscardMethod {
    /// The number of the next free discard spot, from 17 to 20, as the rules say.
    NextSpot,
    /// Always 17, because the program only counts its discards.
    FirstSpot,
    Word(String),
}

/// What the games so far have shown of one program's wording.
pub(super) struct LearnedWording {
    pub(super) card_reader: CardReader,
    /// The discard methods that the program has not refused. The last is the one in use.
    discard_methods: Vec<DiscardMethod>,
    /// Whether the program has accepted a discard in any game.
    pub(super) has_discarded: bool,
}

impl LearnedWording {
    /// The wording before the first game, when only the hints in `options` are known.
    pub(super) fn new(options: &CheckOptions) -> Self {
        let discard_methods = match &options.discard_word {
            Some(word) => vec![DiscardMethod::Word(word.clone())],
            None => vec![
                DiscardMethod::Word("d".into()),
                DiscardMethod::Word("discard".into()),
                DiscardMethod::FirstSpot,
                DiscardMethod::NextSpot,
            ],
        };
        Self { card_reader: CardReader::new(options.card_pattern.clone()), discard_methods, has_discarded: false }
    }

    /// Whether the discard method in use is to type a word, and not a spot's number.
    pub(super) fn discards_with_a_word(&self) -> bool {
        matches!(self.discard_methods.last(), Some(DiscardMethod::Word(_)))
    }

    /// What to type to put a card on this discard spot, or `None` if the program has refused every method.
    pub(super) fn discard_answer(&self, spot: Spot) -> Option<String> {
        match self.discard_methods.last()? {
            DiscardMethod::NextSpot => Some(spot.to_string()),
            DiscardMethod::FirstSpot => Some(Spot::discards().next()?.to_string()),
            DiscardMethod::Word(word) => Some(word.clone()),
        }
    }

    /// Whether a refused discard may only mean that the program wants another discard method. That is so if it has
    /// never accepted a discard, or if it took 17 and then refused 18.
    pub(super) fn may_want_another_discard_method(&self, discards_made: usize) -> bool {
        let may_only_count = discards_made == 1 && self.discard_methods.last() == Some(&DiscardMethod::NextSpot);
        !self.has_discarded || may_only_count
    }

    /// Gives up the discard method in use, so that the next discard tries the next method.
    pub(super) fn give_up_discard_method(&mut self) {
        self.discard_methods.pop();
    }

    /// Marks the program as unread if it refused every discard method. That is no fault, because the program may have a
    /// word of its own for a discard.
    pub(super) fn mark_unread_if_no_discard_worked(&self, tally: &mut Tally) {
        if self.discard_methods.is_empty() {
            tally.mark_unread(UnreadReason::new(
                "The program refused every way of discarding that was tried.",
                Vec::new(),
                "The rules discard with 17 to 20. If it takes a word instead, name that with --discard.",
            ));
        }
    }
}
