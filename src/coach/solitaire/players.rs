//! The two bots that play by the solitaire coach, and a measure of how lucky a drawn card was.

use super::analysis::analyze;
use super::search::Search;
use super::state::{BoardState, DISCARD, NextCard, Placements, card_in_hand};
use super::value_network::ValueNetwork;
use crate::cards::Dice;
use crate::solitaire::{Position, Spot, Strategy};

/// The `fast` player, which plays the move that the value network rates highest, with no search.
pub(crate) struct Fast;

impl Strategy for Fast {
    /// Chooses the spot that the value network rates highest. Of equal moves, the first is chosen.
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        let placements = BoardState::holding(position).distinct_placements(card_in_hand(position));
        let values = ValueNetwork::trained().rate(&placements);
        let best = (1..placements.len()).fold(0, |best, next| if values[next] > values[best] { next } else { best });
        match (placements[best].cell, position.board().free_discard()) {
            (DISCARD, Some(discard)) => discard,
            (cell, _) => Spot::from_index(cell),
        }
    }
}

/// Each of [`Position::moves`], with the final score that the value network expects after it. There is no search.
#[doc(hidden)]
pub fn quick_values(position: &Position) -> impl Iterator<Item = (Spot, f64)> {
    let state = BoardState::holding(position);
    let card = card_in_hand(position);
    // `min` turns each of the four discard spots into the one cell `DISCARD`.
    let placements: Placements = position.moves().map(|spot| state.play(spot.index().min(DISCARD), card)).collect();
    let score_so_far = f64::from(position.board().score());
    let values = ValueNetwork::trained().rate(&placements);
    position.moves().zip(values.into_iter().map(move |value| score_so_far + f64::from(value)))
}

/// The `expert` solitaire player, which plays the best move of [`analyze`].
pub(crate) struct Expert;

impl Strategy for Expert {
    /// Chooses the best spot of the coach's full analysis.
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        analyze(position).best().spot()
    }
}

/// How many points better the position's card is than the average card that could have been drawn.
///
/// The average of this number over all possible draws is exactly zero, whoever is playing and however wrong the network
/// is. Subtracting it from a score therefore removes luck without changing the mean score.
pub fn luck_of_draw(position: &Position) -> f64 {
    let drawn = card_in_hand(position);
    let mut before_draw = BoardState::holding(position);
    before_draw.unseen[drawn] += 1;
    let mut search = Search::default();
    let mut luck = 0.0;
    for NextCard { card, chance, holding } in before_draw.next_cards() {
        // These weights give the drawn card's value, minus the average value of all the cards.
        let weight = f64::from(card == drawn) - chance;
        luck += weight * search.best_move_value(&holding, card, 0);
    }
    luck
}
