//! Choosing the checker's moves. They aim at the kinds of hand that have been seen least, and not at a high score.

use rustc_hash::FxHashMap;

use crate::cards::Card;
use crate::check::solitaire::coverage::{Coverage, HandFacts};
use crate::solitaire::{Board, Line, Spot};

/// A line is taken to get the best of this many cards for each free spot, because the other cards can go elsewhere.
const CARDS_TO_CHOOSE_FROM: i32 = 3;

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

/// Chooses one move.
pub(super) struct MoveChooser<'a> {
    coverage: &'a Coverage,
    /// The chance that the next card has each value, from the ace to the tens.
    chances: [f32; 10],
    /// The results of [`Self::expected_worth`] so far.
    cache: FxHashMap<(Line, HandFacts), f32>,
}

impl<'a> MoveChooser<'a> {
    /// A chooser for a game in which these cards have been `dealt`.
    pub(super) fn new(coverage: &'a Coverage, dealt: &[Card]) -> Self {
        let left: Vec<_> = Card::all().filter(|card| !dealt.contains(card)).collect();
        let mut chances = [0.0; 10];
        for card in &left {
            chances[usize::from(card.value()) - 1] += 1.0 / left.len() as f32;
        }
        Self { coverage, chances, cache: FxHashMap::default() }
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

    /// The worth to the check that `hand` on `line` can be expected to have once the line is full.
    fn expected_worth(&mut self, line: Line, hand: HandFacts) -> f32 {
        if let Some(&worth) = self.cache.get(&(line, hand)) {
            return worth;
        }
        let is_finished = hand.card_count == line.len();
        let worth = if is_finished {
            self.coverage.worth_of_finished_hand(line, hand)
        } else {
            self.worth_of_next_card(line, hand)
        };
        self.cache.insert((line, hand), worth);
        worth
    }

    /// The expected worth of `hand` with one more card, which is the best of a few.
    fn worth_of_next_card(&mut self, line: Line, hand: HandFacts) -> f32 {
        let mut outcomes: [(f32, f32); 10] = std::array::from_fn(|index| {
            (self.expected_worth(line, hand.with_card(index as u8 + 1)), self.chances[index])
        });
        outcomes.sort_by(|a, b| a.0.total_cmp(&b.0));
        // The best of several cards is at most this good only if all of them are.
        let mut worth = 0.0;
        let mut chance_of_worse = 0.0f32;
        for (outcome, chance) in outcomes {
            let at_most_this = chance_of_worse + chance;
            worth += outcome * (at_most_this.powi(CARDS_TO_CHOOSE_FROM) - chance_of_worse.powi(CARDS_TO_CHOOSE_FROM));
            chance_of_worse = at_most_this;
        }
        worth
    }
}
