//! Measuring the solitaire coach's forecasts and reasons.

use std::collections::BTreeMap;

use blackjack::cards::{DealNumber, Dice};
use blackjack::lab;
use blackjack::learning::advice::Grade;
use blackjack::learning::advice::solitaire::Advice;
use blackjack::learning::practice::Rerun;
use blackjack::solitaire::{Game, Line, Position, Spot};
use rayon::prelude::*;

use crate::solitaire::{PLAYERS, play_game};
use crate::statistics::describe_mean;

const PLAYOUTS: u32 = 2000;

/// The mean final points of each hand, over many games in which the card goes on `spot` and `fast` plays the rest.
fn mean_hand_points(position: Position, spot: Spot) -> [f64; 9] {
    let mut means = [0.0; 9];
    for shuffle in 0..PLAYOUTS {
        let mut game = Rerun::new(position, shuffle.into()).play(spot).expect("the move is legal");
        while let Some(position) = game.position() {
            game = game.play(lab::network_move(&position)).expect("the move is legal");
        }
        for (mean, line) in means.iter_mut().zip(Line::ALL) {
            *mean += f64::from(game.board().line(line).points()) / f64::from(PLAYOUTS);
        }
    }
    means
}

/// Prints, for each kind of board, the mean difference between a hand's forecast and its mean points in playouts.
pub fn print_forecast_errors(positions: u32) {
    for (name, random_share) in PLAYERS {
        let error = |deal: u32| {
            // Each deal gives a position from a different one of the first 16 turns.
            let (position, spot) = play_game(deal, random_share)[deal as usize % 16];
            let pairs = Advice::of(position).hand_forecasts(spot).into_iter().zip(mean_hand_points(position, spot));
            pairs.map(|(forecast, played)| (forecast - played).abs()).sum::<f64>() / 9.0
        };
        let errors: Vec<_> = (0..positions).into_par_iter().map(error).collect();
        let opening = errors.iter().enumerate().filter(|(deal, _)| deal % 16 < 4).map(|(_, &error)| error);
        println!(
            "{name} boards: {}; in the first four cards {}",
            describe_mean(errors.clone()),
            describe_mean(opening)
        );
    }
}

/// A function that chooses a solitaire move.
type ChooseMove = fn(&Position, &mut Dice) -> Spot;

/// The "noisy fast" player adds up to this many random points to each move's value.
const NOISE: f64 = 3.0;

/// Prints, for two weak players, what share of their mistakes the coach gives each kind of reason for. The first
/// `shown` mistakes of each player are printed in full.
pub fn print_reason_counts(games: u32, shown: usize) {
    let players: [(&str, ChooseMove); 2] =
        [("greedy", lab::greedy_move), ("noisy fast", |position, dice| lab::noisy_move(position, NOISE, dice))];
    for (name, player) in players {
        let mistakes: Vec<_> = (0..games).into_par_iter().flat_map_iter(|deal| mistakes_in(deal, player)).collect();
        let mut kinds = BTreeMap::new();
        for (advice, spot) in &mistakes {
            let kind = match advice.pattern(*spot) {
                Some(_) => "a broken rule",
                None if advice.is_allowed_by_rules(advice.best()) => "a choice that the rules leave open",
                None => "an exception to a rule",
            };
            *kinds.entry(kind).or_insert(0) += 1;
        }
        println!("{name}: {} mistakes over 0.75 points", mistakes.len());
        for (kind, count) in kinds {
            println!("  {kind}: {:.1}%", 100.0 * f64::from(count) / mistakes.len() as f64);
        }
        for (advice, spot) in mistakes.iter().take(shown) {
            println!("{}\n  {}", serde_json::json!(advice.position()), advice.comment(*spot));
        }
    }
}

/// Lets `player` play one deal, and returns the moves that are graded as a mistake or worse, each with the coach's
/// advice.
fn mistakes_in(deal: u32, player: ChooseMove) -> Vec<(Advice, Spot)> {
    let mut game = Game::from(DealNumber::from(deal));
    let mut dice = Dice::from_seed(deal.into());
    let mut moves = Vec::new();
    while let Some(position) = game.position() {
        let spot = player(&position, &mut dice);
        game.apply(spot).expect("the move is legal");
        moves.push((Advice::of(position), spot));
    }
    moves.retain(|(advice, spot)| advice.grade(*spot) >= Grade::Mistake);
    moves
}
