//! Checking the table coach against the real engine.

use rustc_hash::FxHashMap;

use crate::cards::DealNumber;
use crate::coach::table::analyze;
use crate::roster;
use crate::table::{Bot, Game, Move, Position, Seat, Strategy, Waiting};

/// The [`moves_of`] the expert.
pub fn expert_moves(deal: u32, bots: Bot, rounds: usize) -> Vec<(Game, Move)> {
    moves_of(&mut *roster::table_strategy(Bot::Expert), deal, bots, rounds)
}

/// Plays `rounds` rounds of a deal with `player` in the first seat. Returns the game as it stood
/// before each of its moves, and the move.
pub fn moves_of(player: &mut dyn Strategy, deal: u32, bots: Bot, rounds: usize) -> Vec<(Game, Move)> {
    let mut game = Game::new(&DealNumber::from(deal).into(), [None, Some(bots), Some(bots)]);
    let mut moves = Vec::new();
    for _ in 0..rounds {
        while let Waiting::Bet(Seat::Player1) | Waiting::Action(Seat::Player1) = game.waiting() {
            let choice = game.consult(player).expect("it is the player's turn");
            moves.push((game.clone(), choice));
            game.apply_without_events(choice).expect("the move is legal");
        }
        finish_round(&mut game, bots);
        game.next_round().expect("the round is over");
    }
    moves
}

/// The chips by which `choice` falls short of the coach's best move.
pub fn cost_of_move(game: &Game, choice: Move) -> f64 {
    let analysis = analyze(&position(game));
    analysis.best().value() - analysis.rating_of(choice).expect("the move is legal").value()
}

/// The coach's chance of winning by `first`, less the share won of `playouts` rounds on the real
/// engine, with the unseen cards and the bots' dice dealt afresh for each.
pub fn odds_error(game: &Game, bots: Bot, first: Move, playouts: u32) -> f64 {
    let win = |position: &Position| {
        let analysis = analyze(position);
        move |choice| analysis.rating_of(choice).and_then(|rated| rated.win()).expect("the hand is in play")
    };
    let (mut to_win, mut wins) = (FxHashMap::default(), 0);
    for playout in 0..playouts {
        let (mut game, mut choice) = (game.reshuffled(playout.into()), first);
        while game.apply_without_events(choice).is_ok() && game.waiting() == Waiting::Action(Seat::Player1) {
            let mut values: Vec<_> = game.on_table().iter().map(|card| card.value()).collect();
            values.sort_unstable();
            choice = *to_win.entry(values).or_insert_with(|| {
                let win = win(&position(&game));
                if win(Move::Hit) > win(Move::Hold) { Move::Hit } else { Move::Hold }
            });
        }
        finish_round(&mut game, bots);
        wins += u32::from(game.standing(Seat::Player1).last_round() > 0);
    }
    win(&position(game))(first) - f64::from(wins) / f64::from(playouts)
}

fn position(game: &Game) -> Position {
    game.position().expect("a round is in play")
}

fn finish_round(game: &mut Game, bots: Bot) {
    let mut bot = roster::table_strategy(bots);
    game.play_turn(Seat::Bot1, &mut *bot, None);
    game.play_turn(Seat::Bot2, &mut *bot, None);
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::coach::table::analyze_until;
    use crate::table::Bet;

    const BOTS: [Bot; 3] = [Bot::Random, Bot::LowRisk, Bot::HighRisk];

    #[test]
    #[ignore = "slow"]
    fn the_experts_quick_odds_cost_little() {
        let moves: Vec<_> = BOTS.into_iter().flat_map(|bots| expert_moves(0, bots, 60)).collect();
        let costs: Vec<_> = moves.par_iter().map(|(game, choice)| cost_of_move(game, *choice)).collect();
        let mean = costs.iter().sum::<f64>() / costs.len() as f64;
        assert!(mean < 0.04, "{mean} chips a move");
    }

    #[test]
    fn chances_beside_experts_allow_for_their_answers() {
        let moves = expert_moves(2, Bot::Expert, 25);
        let deciding = moves.iter().filter(|(game, _)| game.hand(Seat::Player1.into()).total() > 15);
        for (game, _) in deciding.filter(|(game, _)| position(game).unseen().total() > 20).take(4) {
            let error = odds_error(game, Bot::Expert, Move::Hold, 10_000);
            assert!(error.abs() < 0.02, "off by {error} in {:?}", position(game));
        }
    }

    #[test]
    #[ignore = "slow"]
    fn a_bet_beside_experts_allows_for_being_outbid() {
        const PLAYOUTS: u32 = 2000;
        let game = Game::new(&DealNumber::default().into(), [None, Some(Bot::Expert), Some(Bot::Expert)]);
        let analysis = analyze(&position(&game));
        [5, 30].into_par_iter().map(|chips| Move::Bet(Bet::clamped(chips))).for_each(|bet| {
            let mut by_total = FxHashMap::default();
            let is_hunted = |&playout: &u32| {
                let (mut game, mut choice) = (game.reshuffled(playout.into()), bet);
                while game.apply_without_events(choice).is_ok() && game.waiting() == Waiting::Action(Seat::Player1) {
                    let advice = || analyze_until(&position(&game), &[0.25], |_| true).best().choice();
                    choice = *by_total.entry(game.hand(Seat::Player1.into()).sum()).or_insert_with(advice);
                }
                finish_round(&mut game, Bot::Expert);
                game.target() == Some(Seat::Player1)
            };
            let hunted = (0..PLAYOUTS).filter(is_hunted).count() as f64 / f64::from(PLAYOUTS);
            let said = analysis.rating_of(bet).unwrap().outlook().hunted();
            assert!(hunted < 0.9 && (said - hunted).abs() < 0.1, "after {bet}: {said} was said, and {hunted} found");
        });
    }

    #[test]
    fn chances_agree_with_playouts_from_large_and_small_decks() {
        for bots in BOTS {
            let moves = expert_moves(1, bots, 60);
            [0..=4, 5..=10, 25..=52].into_par_iter().for_each(|cards| {
                let fits = |game: &Game| {
                    let hand = game.hand(Seat::Player1.into());
                    hand.total() > 13 && !hand.is_soft() && cards.contains(&position(game).unseen().total())
                };
                let (game, _) = moves.iter().find(|(game, _)| fits(game)).unwrap();
                for first in [Move::Hit, Move::Hold] {
                    let error = odds_error(game, bots, first, 150_000);
                    assert!(error.abs() < 0.005, "{first} is off by {error} in {:?}", position(game));
                }
            });
        }
    }
}
