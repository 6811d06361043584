//! The coach as a player, and as a judge of luck.

use super::analyze;
use super::network::Network;
use super::search::Search;
use super::state::{DISCARD, Placements, State, card_in_hand};
use crate::cards::Dice;
use crate::solitaire::{Position, Spot, Strategy};

/// Plays the move that the network likes best, with no search.
pub(crate) struct Fast;

impl Strategy for Fast {
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        let placements = State::holding(position).placements(card_in_hand(position));
        let values = Network::trained().rate(&placements);
        let best = (1..placements.len()).fold(0, |best, next| if values[next] > values[best] { next } else { best });
        match (placements[best].cell, position.board().free_discard()) {
            (DISCARD, Some(discard)) => discard,
            (cell, _) => Spot::from_index(cell),
        }
    }
}

/// Each of [`Position::moves`], with the final score that the network alone expects of it.
#[doc(hidden)]
pub fn quick_values(position: &Position) -> impl Iterator<Item = (Spot, f64)> {
    let (state, card) = (State::holding(position), card_in_hand(position));
    let placements: Placements = position.moves().map(|spot| state.play(spot.index().min(DISCARD), card)).collect();
    let points = f64::from(position.board().score());
    position.moves().zip(Network::trained().rate(&placements).into_iter().map(move |more| points + f64::from(more)))
}

/// Plays the first move of [`analyze`].
pub(crate) struct Expert;

impl Strategy for Expert {
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        analyze(position).best().spot()
    }
}

/// How many points better the position's card is than the average card that could have come.
///
/// Whatever the network's errors and whoever is playing, this averages exactly zero over the draw,
/// so subtracting it from a score leaves the mean alone.
pub(crate) fn luck_of_draw(position: &Position) -> f64 {
    let drawn = card_in_hand(position);
    let (mut before, mut search) = (State::holding(position), Search::default());
    before.unseen[drawn] += 1;
    let surprise = |card, chance: f64| f64::from(card == drawn) - chance;
    before.draws().map(|(card, chance, holding)| surprise(card, chance) * search.best(&holding, card, 0)).sum()
}
