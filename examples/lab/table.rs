//! Measuring the table coach.

use std::time::Instant;

use blackjack::cards::Dice;
use blackjack::coach::table::{Analysis, analyze};
use blackjack::learning::advice::{Grade, table as advice};
use blackjack::table::{Action, Bet, Bot, Game, Move, Position, Strategy, View, Waiting};
use blackjack::{lab, roster};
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
    let hint = |position: Position| advice::hint(&position, &advice::analysis_to_hint(&position));
    for &bots in Bot::ALL {
        println!("{bots}: {}", time_hints(&expert_moves(games, bots), |(game, _)| game.position().map(hint)));
    }
}

/// A strategy that imitates a casual player.
struct CasualPlayer;

impl Strategy for CasualPlayer {
    /// Bets one of a few round numbers, chosen at random.
    fn bet(&mut self, _: View<'_>, dice: &mut Dice) -> Bet {
        Bet::clamped([1, 5, 10, 20, 25, 30, 50, 75, 100][usize::from(dice.between(0..=8))])
    }

    /// Hits if the hand's total is below a limit from 14 to 17, which is chosen at random each time.
    fn action(&mut self, view: View<'_>, dice: &mut Dice) -> Action {
        if u16::from(view.hand().total()) < dice.between(14..=17) { Action::Hit } else { Action::Hold }
    }
}

type MakePlayer = fn() -> Box<dyn Strategy>;

/// Prints, for a casual player and the expert beside each of `bots`, how long a review takes for a round, and how many
/// of its grades agree with those of the full analysis.
pub fn print_review_accuracy(bots: &[Bot], games: u32) {
    const ROUNDS: usize = 30;
    let players: [(_, MakePlayer); 2] =
        [("casual", || Box::new(CasualPlayer)), ("expert", || roster::table_strategy(Bot::Expert))];
    let grade = |analysis: Analysis, choice| Grade::of_chips(analysis.cost(choice));
    for &bots in bots {
        for (name, make_player) in players {
            let played = (0..games).flat_map(|deal| lab::record_moves(&mut *make_player(), deal, bots, ROUNDS));
            let moves: Vec<_> = played.filter_map(|(game, choice)| Some((game.position()?, choice))).collect();

            let started = Instant::now();
            let review_grade = |&(position, choice): &_| grade(advice::analysis_to_grade(&position, choice), choice);
            let review_grades: Vec<_> = moves.iter().map(review_grade).collect();
            let per_round = started.elapsed() / (games * ROUNDS as u32);

            let full_grades = moves.par_iter().map(|(position, choice)| grade(analyze(position), *choice));
            let agreeing = full_grades.zip(review_grades).filter(|(full, review)| full == review).count();
            let count = moves.len();
            let share = 100.0 * agreeing as f64 / count as f64;
            println!("{name} beside {bots}: {per_round:.1?} a round, and {share:.1}% of {count} grades are the same");
        }
    }
}
