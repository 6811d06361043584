//! Measuring the solitaire coach's forecasts and reasons.

use std::collections::BTreeMap;

use blackjack::cards::{DealNumber, Dice};
use blackjack::lab;
use blackjack::learning::advice::Grade;
use blackjack::learning::advice::solitaire::Advice;
use blackjack::learning::practice::Rerun;
use blackjack::solitaire::{Game, Line, Position, Spot};
use rayon::prelude::*;

use crate::solitaire::{PLAYERS, play};
use crate::summary::mean;

const PLAYOUTS: u32 = 2000;

/// The mean points of each hand when `fast` plays on after `spot`.
fn playouts(position: Position, spot: Spot) -> [f64; 9] {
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

pub fn forecasts(positions: u32) {
    for (name, random_share) in PLAYERS {
        let error = |deal: u32| {
            // Every stage of a game in turn.
            let (position, spot) = play(deal, random_share)[deal as usize % 16];
            let pairs = Advice::of(position).hands(spot).into_iter().zip(playouts(position, spot));
            pairs.map(|(forecast, played)| (forecast - played).abs()).sum::<f64>() / 9.0
        };
        let errors: Vec<_> = (0..positions).into_par_iter().map(error).collect();
        let opening = errors.iter().enumerate().filter(|(deal, _)| deal % 16 < 4).map(|(_, &error)| error);
        println!("{name} boards: {}; in the first four cards {}", mean(errors.clone()), mean(opening));
    }
}

type Player = fn(&Position, &mut Dice) -> Spot;

/// `fast`, with up to this many points of noise on each move's value.
const NOISE: f64 = 3.0;

pub fn reasons(games: u32, shown: usize) {
    let players: [(&str, Player); 2] =
        [("greedy", lab::greedy_move), ("noisy fast", |position, dice| lab::noisy_move(position, NOISE, dice))];
    for (name, player) in players {
        let mistakes: Vec<_> = (0..games).into_par_iter().flat_map_iter(|deal| mistakes_in(deal, player)).collect();
        let mut kinds = BTreeMap::new();
        for (advice, spot) in &mistakes {
            let unnamed = if advice.reason(*spot).contains("spread thin") { "spread thin" } else { "one hand" };
            *kinds.entry(advice.pattern(*spot).map_or(unnamed, |pattern| pattern.name())).or_insert(0) += 1;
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

fn mistakes_in(deal: u32, player: Player) -> Vec<(Advice, Spot)> {
    let (mut game, mut dice, mut moves) =
        (Game::from(DealNumber::from(deal)), Dice::from_seed(deal.into()), Vec::new());
    while let Some(position) = game.position() {
        let spot = player(&position, &mut dice);
        game.apply(spot).expect("the move is legal");
        moves.push((Advice::of(position), spot));
    }
    moves.retain(|(advice, spot)| advice.grade(*spot) >= Grade::Mistake);
    moves
}
