//! Measuring the table coach.

use blackjack::coach::table::analyze;
use blackjack::lab;
use blackjack::learning::advice::table as advice;
use blackjack::table::{Bot, Game, Move, Position, Waiting};
use rayon::prelude::*;

use crate::statistics::{describe_mean, time_hints};

/// The bots that play by a fixed habit.
const SIMPLE_BOTS: [Bot; 3] = [Bot::Random, Bot::LowRisk, Bot::HighRisk];

/// Every move of the expert in this many `games` of 100 rounds beside two of `bots`, with the game before that move.
fn expert_moves(games: u32, bots: Bot) -> Vec<(Game, Move)> {
    (0..games).flat_map(|deal| lab::expert_moves(deal, bots, 100)).collect()
}

/// Prints, for each simple bot, the mean chips that a move of the expert beside it loses to the full analysis's best
/// move.
pub fn print_expert_move_costs(games: u32) {
    for bots in SIMPLE_BOTS {
        let costs: Vec<_> =
            expert_moves(games, bots).par_iter().map(|(game, choice)| lab::cost_of_move(game, *choice)).collect();
        println!("{bots}: {} moves cost {} chips each", costs.len(), describe_mean(costs.iter().copied()));
    }
}

/// Prints, for each of `bots`, how far the coach's chances of winning by hit and by hold are from the results of real
/// playouts: the mean error and the largest.
pub fn print_win_chance_errors(bots: &[Bot], positions: u32, playouts: u32) {
    for &bots in bots {
        let decisions = (0..positions).into_par_iter().filter_map(|deal| {
            lab::expert_moves(deal, bots, 30)
                .into_iter()
                .rfind(|(game, _)| matches!(game.waiting(), Waiting::Action(_)))
        });
        let hit_and_hold_errors = |(game, _): (Game, Move)| {
            [Move::Hit, Move::Hold].map(|first| lab::win_chance_error(&game, bots, first, playouts))
        };
        let errors: Vec<_> = decisions.flat_map_iter(hit_and_hold_errors).map(f64::abs).collect();
        let largest = errors.iter().copied().fold(0.0, f64::max);
        println!(
            "{bots}: {} chances are off by {}, and {largest:.4} at most",
            errors.len(),
            describe_mean(errors.iter().copied())
        );
    }
}

/// Prints how long a table hint takes beside each kind of bot.
pub fn print_hint_times(games: u32) {
    let hint = |position: Position| advice::hint(&position, &analyze(&position));
    for &bots in Bot::ALL {
        println!("{bots}: {}", time_hints(&expert_moves(games, bots), |(game, _)| game.position().map(hint)));
    }
}
