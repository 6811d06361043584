//! Measuring the table coach.

use blackjack::coach::table::analyze;
use blackjack::lab;
use blackjack::table::{Bot, Game, Move, Waiting};
use rayon::prelude::*;

use crate::summary::{mean, timings};

const BOTS: [Bot; 3] = [Bot::Random, Bot::LowRisk, Bot::HighRisk];

fn moves(games: u32, bots: Bot) -> Vec<(Game, Move)> {
    (0..games).flat_map(|deal| lab::expert_moves(deal, bots, 100)).collect()
}

pub fn quick_cost(games: u32) {
    for bots in BOTS {
        let costs: Vec<_> =
            moves(games, bots).par_iter().map(|(game, choice)| lab::cost_of_move(game, *choice)).collect();
        println!("{bots}: {} moves cost {} chips each", costs.len(), mean(costs.iter().copied()));
    }
}

pub fn odds(bots: &[Bot], positions: u32, playouts: u32) {
    for &bots in bots {
        let decisions = (0..positions).into_par_iter().filter_map(|deal| {
            lab::expert_moves(deal, bots, 30)
                .into_iter()
                .rfind(|(game, _)| matches!(game.waiting(), Waiting::Action(_)))
        });
        let both = |(game, _): (Game, Move)| {
            [Move::Hit, Move::Hold].map(|first| lab::odds_error(&game, bots, first, playouts))
        };
        let errors: Vec<_> = decisions.flat_map_iter(both).map(f64::abs).collect();
        let largest = errors.iter().copied().fold(0.0, f64::max);
        println!(
            "{bots}: {} chances are off by {}, and {largest:.4} at most",
            errors.len(),
            mean(errors.iter().copied())
        );
    }
}

pub fn hint_time(games: u32) {
    for &bots in Bot::ALL {
        println!("{bots}: {}", timings(&moves(games, bots), |(game, _)| game.position().as_ref().map(analyze)));
    }
}
