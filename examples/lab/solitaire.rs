//! Measuring the solitaire coach.

use blackjack::cards::{DealNumber, Dice};
use blackjack::coach::solitaire::{Analysis, analyze};
use blackjack::lab;
use blackjack::learning::advice::solitaire::Advice;
use blackjack::solitaire::{Game, Position, Spot};
use rayon::prelude::*;

use crate::statistics::{describe_mean, time_hints};

/// The kinds of player that make the test boards: a name, and the share of their moves that are random.
pub const PLAYERS: [(&str, f64); 3] = [("random", 1.0), ("casual", 0.3), ("strong", 0.0)];

/// Plays one game in which `random_share` of the moves are random and the rest are the value network's. Returns every
/// position, with the move made in it.
pub fn play_game(deal: u32, random_share: f64) -> Vec<(Position, Spot)> {
    let mut game = Game::from(DealNumber::from(deal));
    let mut dice = Dice::from_seed(deal.into());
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

/// How many points less playing on `spot` is worth than the best move, according to the analysis `judge`.
fn points_lost(judge: &Analysis, spot: Spot) -> f64 {
    judge.best().value() - judge.value_of(spot).expect("the move is legal")
}

/// Compares the coach with the exact solver at eight open spots. For each kind of board, prints the mean of a
/// position's largest error, and the mean points lost by the coach's move.
pub fn print_accuracy(positions: u32) {
    for (name, random_share) in PLAYERS {
        let measure = |deal| {
            // After 12 cards, 8 of the 20 spots are open.
            let (position, _) = play_game(deal, random_share)[12];
            let coach = analyze(&position);
            let truth = lab::solve_exactly(&position);
            let errors = coach.moves().iter().filter_map(|rated| Some(rated.value() - truth.value_of(rated.spot())?));
            (errors.map(f64::abs).fold(0.0, f64::max), points_lost(&truth, coach.best().spot()))
        };
        let (errors, losses): (Vec<_>, Vec<_>) = (0..positions).into_par_iter().map(measure).unzip();
        println!("{name} boards: largest error {}, loss {}", describe_mean(errors), describe_mean(losses));
    }
}

/// Prints the points lost in a game by the network alone and by each depth of search, as judged by a deeper search.
pub fn print_loss_by_depth(games: u32) {
    const JUDGE_DEPTH: u8 = 4;
    let game_losses = |deal| {
        // The first entry is for the network alone, and the others are for each depth from 0.
        let mut losses = [0.0; JUDGE_DEPTH as usize + 1];
        for (position, fast_move) in play_game(deal, 0.0) {
            let judge = lab::analyze_to_depth(&position, JUDGE_DEPTH);
            losses[0] += points_lost(&judge, fast_move);
            // A position that the judge solves exactly is solved at every depth, so no search loses anything there.
            if !judge.is_exact() {
                for depth in 0..JUDGE_DEPTH {
                    let spot = lab::analyze_to_depth(&position, depth).best().spot();
                    losses[usize::from(depth) + 1] += points_lost(&judge, spot);
                }
            }
        }
        losses
    };
    let losses: Vec<_> = (0..games).into_par_iter().map(game_losses).collect();
    println!("Points a game lost, as judged by a search of {JUDGE_DEPTH} cards with the exact endgame:");
    println!("network alone: {}", describe_mean(losses.iter().map(|game| game[0])));
    for depth in 0..usize::from(JUDGE_DEPTH) {
        println!("exact endgame, {depth} cards ahead: {}", describe_mean(losses.iter().map(|game| game[depth + 1])));
    }
}

/// Prints how long a solitaire hint and its forecast take, for each kind of board.
pub fn print_hint_times(games: u32) {
    for (name, random_share) in PLAYERS {
        let positions: Vec<_> = (0..games).flat_map(|deal| play_game(deal, random_share)).collect();
        let hint = |&(position, _): &(Position, Spot)| {
            let advice = Advice::of(position);
            (advice.hint(), advice.hand_forecasts(advice.best()))
        };
        println!("{name} boards: {}", time_hints(&positions, hint));
    }
}
