//! The games that the network learns from.

use crate::cards::Dice;
use crate::coach::solitaire::network::{Network, Values};
use crate::coach::solitaire::state::{Placements, State};

/// How often a game's moves are random, and how many points of noise blur the rest. Half of the
/// games stay close to good play; the others make the poor boards that people bring.
const STYLES: [(f64, f64); 8] =
    [(0.0, 0.5), (0.0, 1.5), (0.02, 0.5), (0.05, 1.0), (0.1, 2.0), (0.05, 5.0), (0.25, 3.0), (0.6, 6.0)];

/// A state, and the expectation over the next card of the best move's value.
pub(super) struct Sample {
    pub(super) state: State,
    pub(super) target: f32,
}

/// Looks one card ahead, then draws. Returns the expectation, and the moves for the card drawn.
fn draw(network: &Network, state: &State, dice: &mut Dice) -> (f64, Placements, Values) {
    let (mut expectation, mut roll, mut drawn) = (0.0, dice.fraction(), (Placements::new(), Values::new()));
    for (card, chance, holding) in state.draws() {
        let placements = holding.placements(card);
        let values = network.rate(&placements);
        expectation += chance * f64::from(values.iter().copied().fold(f32::MIN, f32::max));
        if roll >= 0.0 {
            drawn = (placements, values);
        }
        roll -= chance;
    }
    (expectation, drawn.0, drawn.1)
}

fn best(values: impl Iterator<Item = f64>) -> usize {
    values.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

/// Plays one game in a style of its own, and labels every state on the way.
pub(super) fn explore(network: &Network, mut dice: Dice) -> Vec<Sample> {
    let (blunders, noise) = STYLES[usize::from(dice.between(0..=STYLES.len() as u16 - 1))];
    let (mut state, mut samples) = (State::start(), Vec::with_capacity(20));
    while !state.is_over() {
        let (target, placements, values) = draw(network, &state, &mut dice);
        samples.push(Sample { state, target: target as f32 });
        let sight = if dice.fraction() < blunders { 0.0 } else { 1.0 };
        state = placements[best(values.iter().map(|&value| sight * f64::from(value) + noise * dice.fraction()))].after;
    }
    samples
}

/// Plays one game at its best, and returns the score less the luck of each draw.
pub(super) fn adjusted_score(network: &Network, mut dice: Dice) -> f64 {
    let (mut state, mut score) = (State::start(), 0.0);
    while !state.is_over() {
        let (expectation, placements, values) = draw(network, &state, &mut dice);
        let chosen = best(values.iter().copied().map(f64::from));
        score += f64::from(placements[chosen].earned) - (f64::from(values[chosen]) - expectation);
        state = placements[chosen].after;
    }
    score
}
