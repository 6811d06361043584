//! Measuring the solitaire coach.

use blackjack::cards::{DealNumber, Dice};
use blackjack::coach::solitaire::{Analysis, analyze};
use blackjack::lab;
use blackjack::learning::advice::solitaire::Advice;
use blackjack::solitaire::{Game, Position, Spot};
use rayon::prelude::*;

use crate::summary::{mean, timings};

/// Who made a board: the share of their moves that are random, the rest being the network's.
pub const PLAYERS: [(&str, f64); 3] = [("random", 1.0), ("casual", 0.3), ("strong", 0.0)];

/// Every position of one game, with the move made in it.
pub fn play(deal: u32, random_share: f64) -> Vec<(Position, Spot)> {
    let (mut game, mut dice) = (Game::from(DealNumber::from(deal)), Dice::from_seed(deal.into()));
    let mut moves = Vec::new();
    while let Some(position) = game.position() {
        let legal: Vec<_> = position.moves().collect();
        let spot = if dice.fraction() < random_share {
            legal[usize::from(dice.between(0..=legal.len() as u16 - 1))]
        } else {
            lab::network_move(&position)
        };
        game.apply(spot).expect("the move is legal");
        moves.push((position, spot));
    }
    moves
}

fn loss(judge: &Analysis, spot: Spot) -> f64 {
    judge.best().value() - judge.value_of(spot).expect("the move is legal")
}

pub fn accuracy(positions: u32) {
    for (name, random_share) in PLAYERS {
        let measure = |deal| {
            // After 12 cards, 8 of the 20 spots are open.
            let (position, _) = play(deal, random_share)[12];
            let (coach, truth) = (analyze(&position), lab::solve(&position));
            let errors = coach.moves().iter().filter_map(|rated| Some(rated.value() - truth.value_of(rated.spot())?));
            (errors.map(f64::abs).fold(0.0, f64::max), loss(&truth, coach.best().spot()))
        };
        let (errors, losses): (Vec<_>, Vec<_>) = (0..positions).into_par_iter().map(measure).unzip();
        println!("{name} boards: largest error {}, loss {}", mean(errors), mean(losses));
    }
}

pub fn plies(games: u32) {
    const JUDGE: u8 = 4;
    let game_losses = |deal| {
        let mut losses = [0.0; JUDGE as usize + 1];
        for (position, fast_move) in play(deal, 0.0) {
            let judge = lab::analyze_to_depth(&position, JUDGE);
            let searched = (0..JUDGE).map(|depth| match judge.is_exact() {
                true => judge.best().spot(),
                false => lab::analyze_to_depth(&position, depth).best().spot(),
            });
            for (sum, spot) in losses.iter_mut().zip([fast_move].into_iter().chain(searched)) {
                *sum += loss(&judge, spot);
            }
        }
        losses
    };
    let losses: Vec<_> = (0..games).into_par_iter().map(game_losses).collect();
    println!("Points a game lost, as judged by a search of {JUDGE} cards with the exact endgame:");
    println!("network alone: {}", mean(losses.iter().map(|game| game[0])));
    for depth in 0..usize::from(JUDGE) {
        println!("exact endgame, {depth} cards ahead: {}", mean(losses.iter().map(|game| game[depth + 1])));
    }
}

pub fn hint_time(games: u32) {
    for (name, random_share) in PLAYERS {
        let positions: Vec<_> = (0..games).flat_map(|deal| play(deal, random_share)).collect();
        let hint = |&(position, _): &(Position, Spot)| {
            let advice = Advice::of(position);
            (advice.hint(), advice.hands(advice.best()))
        };
        println!("{name} boards: {}", timings(&positions, hint));
    }
}
