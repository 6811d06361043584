//! Checking the table coach's values and chances against games played by the real rules.

use rustc_hash::FxHashMap;

use crate::cards::DealNumber;
use crate::coach::table::{Analysis, analyze};
use crate::roster;
use crate::table::{Bot, Game, Move, Position, Seat, Strategy, Waiting};

/// Plays `rounds` rounds of a deal with the expert in the first seat, beside two of `bots`. Returns each of the
/// expert's moves, with the game as it was before that move.
pub fn expert_moves(deal: u32, bots: Bot, rounds: usize) -> Vec<(Game, Move)> {
    record_moves(&mut *roster::table_strategy(Bot::Expert), deal, bots, rounds)
}

/// Plays `rounds` rounds of a deal with `player` in the first seat, beside two of `bots`. Returns each of the player's
/// moves, with the game as it was before that move.
fn record_moves(player: &mut dyn Strategy, deal: u32, bots: Bot, rounds: usize) -> Vec<(Game, Move)> {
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

/// How many chips less `choice` is worth than the best move in `game`, by the coach's full analysis.
pub fn cost_of_move(game: &Game, choice: Move) -> f64 {
    let analysis = analyze(&position(game));
    analysis.best().value() - analysis.rating_of(choice).expect("the move is legal").value()
}

/// Measures the error in the coach's chance of winning the round with `first_move`: returns that chance minus the share
/// of `playouts` real rounds that are won. Each playout reshuffles the unseen cards and gives the bots new random
/// numbers.
pub fn win_chance_error(game: &Game, bots: Bot, first_move: Move, playouts: u32) -> f64 {
    // An analysis is slow, so its move is remembered for each set of card values on the table.
    let mut known_moves = FxHashMap::default();
    let mut wins = 0;
    for playout in 0..playouts {
        let mut game = game.reshuffled(playout.into());
        play_first_seat(&mut game, first_move, |game| {
            let mut values: Vec<_> = game.on_table().iter().map(|card| card.value()).collect();
            values.sort_unstable();
            *known_moves.entry(values).or_insert_with(|| move_likeliest_to_win(game))
        });
        finish_round(&mut game, bots);
        wins += u32::from(game.standing(Seat::Player1).last_round() > 0);
    }
    win_chance(&analyze(&position(game)), first_move) - f64::from(wins) / f64::from(playouts)
}

/// Plays the rest of the first seat's turn: `first_move`, and then whatever `choose` returns until the turn is over.
fn play_first_seat(game: &mut Game, first_move: Move, mut choose: impl FnMut(&Game) -> Move) {
    let mut choice = first_move;
    while game.apply_without_events(choice).is_ok() && game.waiting() == Waiting::Action(Seat::Player1) {
        choice = choose(game);
    }
}

/// Hit or hold, whichever the coach gives the better chance of winning this round.
fn move_likeliest_to_win(game: &Game) -> Move {
    let analysis = analyze(&position(game));
    if win_chance(&analysis, Move::Hit) > win_chance(&analysis, Move::Hold) { Move::Hit } else { Move::Hold }
}

/// The chance of winning the round that `analysis` gives to `choice`, which must be hit or hold.
fn win_chance(analysis: &Analysis, choice: Move) -> f64 {
    analysis.rating_of(choice).and_then(|rated| rated.win()).expect("the hand is in play")
}

/// The current position of `game`. Panics if no round is in play.
fn position(game: &Game) -> Position {
    game.position().expect("a round is in play")
}

/// Plays the turns of the second and third seats with the strategy of `bots`, which ends the round.
fn finish_round(game: &mut Game, bots: Bot) {
    let mut bot = roster::table_strategy(bots);
    game.play_turn(Seat::Bot1, &mut *bot, None);
    game.play_turn(Seat::Bot2, &mut *bot, None);
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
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
    #[ignore = "slow: plays out many rounds beside experts"]
    fn chances_beside_experts_allow_for_their_answers() {
        let moves = expert_moves(2, Bot::Expert, 25);
        let deciding = moves.iter().filter(|(game, _)| game.hand(Seat::Player1.into()).total() > 15);
        for (game, _) in deciding.filter(|(game, _)| position(game).unseen().total() > 20).take(4) {
            let error = win_chance_error(game, Bot::Expert, Move::Hold, 10_000);
            assert!(error.abs() < 0.02, "off by {error} in {:?}", position(game));
        }
    }

    #[test]
    #[ignore = "slow"]
    fn a_bet_beside_experts_allows_for_being_outbid() {
        let game = Game::new(&DealNumber::default().into(), [None, Some(Bot::Expert), Some(Bot::Expert)]);
        let analysis = analyze(&position(&game));
        let bets = [5, 30].map(|chips| Move::Bet(Bet::clamped(chips)));
        let shares: Vec<_> = bets.par_iter().map(|&bet| share_as_target(&game, bet)).collect();
        for (bet, found) in bets.into_iter().zip(shares) {
            let said = analysis.rating_of(bet).unwrap().outlook().chance_of_being_target();
            assert!(found < 0.9, "after {bet}: {found} was found");
            assert!((said - found).abs() < 0.1, "after {bet}: {said} was said, and {found} found");
        }
    }

    /// The share of real rounds beside two experts in which the first seat is the dealer's target after making `bet`.
    fn share_as_target(game: &Game, bet: Move) -> f64 {
        const PLAYOUTS: u32 = 2000;
        let mut move_by_total = FxHashMap::default();
        let mut times_targeted = 0;
        for playout in 0..PLAYOUTS {
            let mut game = game.reshuffled(playout.into());
            play_first_seat(&mut game, bet, |game| {
                let advice = || analyze(&position(game)).best().choice();
                *move_by_total.entry(game.hand(Seat::Player1.into()).running_total()).or_insert_with(advice)
            });
            finish_round(&mut game, Bot::Expert);
            times_targeted += u32::from(game.target() == Some(Seat::Player1));
        }
        f64::from(times_targeted) / f64::from(PLAYOUTS)
    }

    #[test]
    #[ignore = "slow: plays out many rounds"]
    fn chances_agree_with_playouts_from_large_and_small_decks() {
        for bots in BOTS {
            let moves = expert_moves(1, bots, 60);
            let games = [0..=4, 5..=10, 25..=52].map(|deck_sizes| {
                let is_suitable = |game: &&Game| {
                    let hand = game.hand(Seat::Player1.into());
                    hand.total() > 13 && !hand.is_soft() && deck_sizes.contains(&position(game).unseen().total())
                };
                moves.iter().map(|(game, _)| game).find(is_suitable).unwrap()
            });
            for first_move in [Move::Hit, Move::Hold] {
                let errors: Vec<_> =
                    games.par_iter().map(|game| win_chance_error(game, bots, first_move, 150_000)).collect();
                for (game, error) in games.into_iter().zip(errors) {
                    assert!(error.abs() < 0.005, "{first_move} is off by {error} in {:?}", position(game));
                }
            }
        }
    }
}
