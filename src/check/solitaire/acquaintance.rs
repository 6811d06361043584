//! What earlier games have shown of a program, and what has been tried on it.

use super::dealing::DealReader;
use crate::check::ledger::{Ledger, unseen};
use crate::check::{Options, Unread};
use crate::solitaire::Spot;

/// A way of discarding.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Discarding {
    NextSpot,
    /// The program only counts its discards, and takes 17 for each.
    FirstSpot,
    Word(String),
}

pub(super) struct Acquaintance {
    pub(super) reader: DealReader,
    /// The ways that the program has not refused, with the next to try last.
    ways_to_discard: Vec<Discarding>,
    pub(super) has_discarded: bool,
    /// How often each grid spot has been tried while it was taken.
    pub(super) tries_by_spot: [usize; 16],
    pub(super) fifth_discards: usize,
    pub(super) silent_refusals: usize,
}

impl Acquaintance {
    pub(super) fn new(options: &Options) -> Self {
        let word = |word: &str| Discarding::Word(word.into());
        let usual = || vec![word("d"), word("discard"), Discarding::FirstSpot, Discarding::NextSpot];
        Self {
            reader: DealReader::new(options.card_pattern.clone()),
            ways_to_discard: options.discard_word.as_deref().map_or_else(usual, |given| vec![word(given)]),
            has_discarded: false,
            tries_by_spot: [0; 16],
            fifth_discards: 0,
            silent_refusals: 0,
        }
    }

    pub(super) fn discarding(&self) -> Option<&Discarding> {
        self.ways_to_discard.last()
    }

    /// What to type, to put a card on this discard spot.
    pub(super) fn discard_word(&self, spot: Spot) -> Option<String> {
        Some(match self.discarding()? {
            Discarding::NextSpot => spot.to_string(),
            Discarding::FirstSpot => Spot::discards().next()?.to_string(),
            Discarding::Word(word) => word.clone(),
        })
    }

    /// Moves on from a way of discarding that was refused. Returns false if no other could be meant.
    pub(super) fn discard_otherwise(&mut self, discards_made: usize) -> bool {
        let may_only_count = discards_made == 1 && self.discarding() == Some(&Discarding::NextSpot);
        let may_be_another = !self.has_discarded || may_only_count;
        if may_be_another {
            self.ways_to_discard.pop();
        }
        may_be_another
    }

    /// A program that took no discard may be wrong, or may have a word of its own for that.
    pub(super) fn judge_discarding(&self, ledger: &mut Ledger) {
        if self.ways_to_discard.is_empty() {
            let message = "The program refused every way of discarding that was tried.".into();
            let advice =
                "The rules discard with 17 to 20. If it takes a word instead, name that with --discard.".into();
            ledger.give_up(Unread { message, text: Vec::new(), advice });
        }
    }

    pub(super) fn unseen(&self) -> Vec<String> {
        unseen([("a taken spot", self.tries_by_spot == [0; 16]), ("a fifth discard", self.fifth_discards == 0)])
    }
}
