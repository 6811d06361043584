//! Measuring the table coach.

use std::time::Instant;

use blackjack::cards::Dice;
use blackjack::coach::table::{Analysis, analyze};
use blackjack::learning::advice::{Grade, table as advice};
use blackjack::table::{Action, Bet, Bot, Game, Move, Position, Strategy, View, Waiting};
use blackjack::{lab, roster};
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
    let hint = |position: Position| advice::hint(&position, &advice::analysis_to_hint(&position));
    for &bots in Bot::ALL {
        println!("{bots}: {}", timings(&moves(games, bots), |(game, _)| game.position().map(hint)));
    }
}

/// Bets a round number at random, and holds on 14 to 17 as the mood takes it.
struct Casual;

impl Strategy for Casual {
    fn bet(&mut self, _: View<'_>, dice: &mut Dice) -> Bet {
        Bet::clamped([1, 5, 10, 20, 25, 30, 50, 75, 100][usize::from(dice.between(0..=8))])
    }

    fn action(&mut self, view: View<'_>, dice: &mut Dice) -> Action {
        if u16::from(view.hand().total()) < dice.between(14..=17) { Action::Hit } else { Action::Hold }
    }
}

type MakePlayer = fn() -> Box<dyn Strategy>;

/// Times a review's work, and compares its grades with those of the full analysis.
pub fn review(bots: &[Bot], games: u32) {
    const ROUNDS: usize = 30;
    let players: [(_, MakePlayer); 2] =
        [("casual", || Box::new(Casual)), ("expert", || roster::table_strategy(Bot::Expert))];
    for (&bots, (name, player)) in bots.iter().flat_map(|bots| players.map(|player| (bots, player))) {
        let played = (0..games).flat_map(|deal| lab::moves_of(&mut *player(), deal, bots, ROUNDS));
        let moves: Vec<_> = played.filter_map(|(game, choice)| Some((game.position()?, choice))).collect();
        let grade = |analysis: Analysis, choice| Grade::of_chips(analysis.cost(choice));
        let started = Instant::now();
        let early: Vec<_> =
            moves.iter().map(|(at, choice)| grade(advice::analysis_to_grade(at, *choice), *choice)).collect();
        let a_round = started.elapsed() / (games * ROUNDS as u32);
        let same =
            moves.par_iter().zip(early).filter(|((at, choice), early)| grade(analyze(at), *choice) == *early).count();
        let share = 100.0 * same as f64 / moves.len() as f64;
        println!("{name} beside {bots}: {a_round:.1?} a round, and {share:.1}% of {} grades are the same", moves.len());
    }
}
