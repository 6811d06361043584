//! The games that the value network plays to make its own training examples.
//!
//! For each state of a game, the network looks one card ahead. That gives a slightly better value than its direct
//! estimate, so the value becomes the target that the network is trained towards.

use crate::cards::Dice;
use crate::coach::solitaire::state::{BoardState, NextCard, Placements};
use crate::coach::solitaire::value_network::{MoveValues, ValueNetwork, highest_value};

/// The most turns that a game can have: 16 cards on the grid and 4 discards.
const MAX_TURNS: usize = 20;

/// How badly one training game is played on purpose.
#[derive(Clone, Copy)]
struct PlayStyle {
    /// The chance that a move is completely random.
    random_move_chance: f64,
    /// The most points that are added at random to each move's value before the best is chosen.
    noise: f64,
}

/// Half of these styles stay close to good play. The others make the poor boards that people ask the coach about.
const STYLES: [PlayStyle; 8] = [
    PlayStyle { random_move_chance: 0.0, noise: 0.5 },
    PlayStyle { random_move_chance: 0.0, noise: 1.5 },
    PlayStyle { random_move_chance: 0.02, noise: 0.5 },
    PlayStyle { random_move_chance: 0.05, noise: 1.0 },
    PlayStyle { random_move_chance: 0.1, noise: 2.0 },
    PlayStyle { random_move_chance: 0.05, noise: 5.0 },
    PlayStyle { random_move_chance: 0.25, noise: 3.0 },
    PlayStyle { random_move_chance: 0.6, noise: 6.0 },
];

/// A training example for the value network.
pub(super) struct ValueExample {
    pub(super) state: BoardState,
    /// The value that the network should give the state: the best move's value, averaged over the next card.
    pub(super) target: f32,
}

/// The result of looking one card ahead from a state, and then drawing a card.
struct Lookahead {
    /// The best move's value, averaged over every card that could have been drawn.
    expected_value: f64,
    /// The ways to play the card that was drawn.
    placements: Placements,
    /// The network's value for each of `placements`.
    values: MoveValues,
}

/// Rates the moves for every card that can come next, to get the state's expected value, and draws one of those cards.
fn look_ahead_and_draw(network: &ValueNetwork, state: &BoardState, dice: &mut Dice) -> Lookahead {
    let mut result = Lookahead { expected_value: 0.0, placements: Placements::new(), values: MoveValues::new() };
    // Each card's chance is subtracted from a random number. The card drawn is the last one reached before it is
    // negative.
    let mut remaining = dice.fraction();
    for NextCard { card, chance, holding } in state.next_cards() {
        let placements = holding.distinct_placements(card);
        let values = network.rate(&placements);
        result.expected_value += chance * f64::from(highest_value(&values));
        if remaining >= 0.0 {
            result.placements = placements;
            result.values = values;
        }
        remaining -= chance;
    }
    result
}

/// The index of the highest of `values`. Of equal values, the last is chosen.
fn index_of_highest(values: impl IntoIterator<Item = f64>) -> usize {
    values.into_iter().enumerate().max_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(0, |(index, _)| index)
}

/// Plays one game with a randomly chosen amount of deliberate mistakes, and returns a training example for each state.
pub(super) fn play_training_game(network: &ValueNetwork, mut dice: Dice) -> Vec<ValueExample> {
    let style = STYLES[usize::from(dice.between(0..=STYLES.len() as u16 - 1))];
    let mut state = BoardState::start();
    let mut examples = Vec::with_capacity(MAX_TURNS);
    while !state.is_over() {
        let Lookahead { expected_value, placements, values } = look_ahead_and_draw(network, &state, &mut dice);
        examples.push(ValueExample { state, target: expected_value as f32 });
        // For a random move the values are ignored, so the noise alone decides.
        let value_weight = if dice.fraction() < style.random_move_chance { 0.0 } else { 1.0 };
        let mut noisy_values = Vec::with_capacity(values.len());
        for value in values {
            noisy_values.push(value_weight * f64::from(value) + style.noise * dice.fraction());
        }
        state = placements[index_of_highest(noisy_values)].after;
    }
    examples
}

/// Plays one game with the network's best moves, and returns its score minus the luck of the cards drawn.
pub(super) fn score_without_luck(network: &ValueNetwork, mut dice: Dice) -> f64 {
    let mut state = BoardState::start();
    let mut score = 0.0;
    while !state.is_over() {
        let Lookahead { expected_value, placements, values } = look_ahead_and_draw(network, &state, &mut dice);
        let chosen = index_of_highest(values.iter().copied().map(f64::from));
        let luck = f64::from(values[chosen]) - expected_value;
        score += f64::from(placements[chosen].earned) - luck;
        state = placements[chosen].after;
    }
    score
}
