//! Choosing the checker's moves. They aim at the kinds of hand that have been seen least, and not at a high score.

use rustc_hash::FxHashMap;

use super::coverage::{Coverage, HandFacts};
use crate::cards::Card;
use crate::solitaire::{Board, Line, Spot};

const HIGHEST_CARD_VALUE: u8 = 10;

/// A grid spot for the card in hand.
pub(super) struct SpotChoice {
    pub(super) spot: Spot,
    /// How much the card adds to the expected worth of the spot's row and column.
    gain: f32,
}

impl SpotChoice {
    /// Whether the card makes the wanted hands more likely on this spot. If not, it may as well be discarded.
    pub(super) fn is_useful(&self) -> bool {
        self.gain > 0.0
    }
}

/// Chooses the moves of one game.
pub(super) struct MoveChooser<'a> {
    coverage: &'a Coverage,
    /// The results of [`Self::expected_worth`] so far.
    cache: FxHashMap<(Line, HandFacts), f32>,
}

impl<'a> MoveChooser<'a> {
    pub(super) fn new(coverage: &'a Coverage) -> Self {
        Self { coverage, cache: FxHashMap::default() }
    }

    /// The free grid spot on which `card` does most to make rarely seen hands, or `None` if the grid is full.
    pub(super) fn best_spot(&mut self, board: &Board, card: Card) -> Option<SpotChoice> {
        let mut choices = Vec::new();
        for spot in board.free_grid_spots() {
            let mut gain = 0.0;
            for line in spot.lines().into_iter().flatten() {
                let hand = HandFacts::of(board.line(line).hand());
                gain += self.expected_worth(line, hand.with_card(card.value())) - self.expected_worth(line, hand);
            }
            choices.push(SpotChoice { spot, gain });
        }
        choices.into_iter().max_by(|a, b| a.gain.total_cmp(&b.gain))
    }

    /// The mean worth to the check of `hand` on `line`, over all the ways of filling the line. Each card value counts
    /// as equally likely, since the checker chooses which cards go in.
    fn expected_worth(&mut self, line: Line, hand: HandFacts) -> f32 {
        if hand.card_count == line.len() {
            return self.coverage.worth_of_finished_hand(line, hand);
        }
        if let Some(&worth) = self.cache.get(&(line, hand)) {
            return worth;
        }
        let mut sum = 0.0;
        for value in 1..=HIGHEST_CARD_VALUE {
            sum += self.expected_worth(line, hand.with_card(value));
        }
        let worth = sum / f32::from(HIGHEST_CARD_VALUE);
        self.cache.insert((line, hand), worth);
        worth
    }
}
