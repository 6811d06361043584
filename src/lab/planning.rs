//! Making the table coach's plan, by value iteration over the three seats' net wins.
//!
//! Each sweep plays one round from every state as the expert would, on a few decks from real
//! games, so the values allow for counting cards.

use rayon::prelude::*;

use crate::cards::{DealNumber, Hand};
use crate::coach::table::expert::QuickOdds;
use crate::coach::table::plan::{HIGHEST, LOWEST, RIVALS, STATES, index, successors};
use crate::roster;
use crate::table::{Bot, Game, Player, Position, Seat, dealer};

const DECKS_PER_SWEEP: usize = 4;

/// The contents of `assets/table.plan`. Each round counts `discount` times as much as the one
/// before, which stands in for not knowing when the game will end.
pub fn make_plan(discount: f32, sweeps: usize) -> Vec<u8> {
    RIVALS.into_iter().flat_map(|bot| table(bot, discount, sweeps)).flat_map(f32::to_le_bytes).collect()
}

fn table(bot: Bot, discount: f32, sweeps: usize) -> Vec<f32> {
    let mut states = vec![[0; 3]; STATES];
    for mine in LOWEST..=HIGHEST {
        let others = (LOWEST + (mine & 1)..=HIGHEST).step_by(2);
        for (first, second) in others.clone().flat_map(|first| others.clone().map(move |second| (first, second))) {
            states[index([mine, first, second])] = [mine, first, second];
        }
    }
    let (mut decks, mut values, mut average) = (decks(), vec![0.0; STATES], vec![0.0; STATES]);
    let settled = sweeps / 3;
    for sweep in 0..sweeps {
        let odds: Vec<_> = decks.by_ref().take(DECKS_PER_SWEEP).map(|unseen| odds_by_target(bot, unseen)).collect();
        let improve = |&net_wins: &[i64; 3]| {
            let later = successors(net_wins).map(|next| values[index(next)]);
            let best: f32 = odds.iter().map(|odds| odds[case(net_wins)].best_bet(later).1).sum();
            discount * best / DECKS_PER_SWEEP as f32
        };
        values = states.par_iter().map(improve).collect();
        // Averaging the later sweeps takes out the luck of their decks.
        if sweep >= settled {
            average.iter_mut().zip(&values).for_each(|(sum, value)| *sum += value / (sweeps - settled) as f32);
        }
    }
    average
}

/// A round's odds depend on the net wins only through the top winner: a seat, or 3 for none.
fn case(net_wins: [i64; 3]) -> usize {
    dealer::top_winner(net_wins).map_or(3, Seat::index)
}

fn odds_by_target(bot: Bot, unseen: [u16; 10]) -> [QuickOdds; 4] {
    std::array::from_fn(|case| {
        let players = Seat::ALL.map(|seat| {
            let net_wins = if seat.index() == case { dealer::TOP_WINNER_FROM } else { 0 };
            Player::new(Some(bot), net_wins, None, Hand::default())
        });
        QuickOdds::for_bet(&Position::new(Seat::Player1, players, Some(unseen)).expect("nobody has played"))
    })
}

/// The unseen cards at the start of each round of one endless game.
fn decks() -> impl Iterator<Item = [u16; 10]> {
    let (mut game, mut bot) =
        (Game::new(&DealNumber::default().into(), [None; 3]), roster::table_strategy(Bot::LowRisk));
    std::iter::from_fn(move || {
        Seat::ALL.into_iter().for_each(|seat| game.play_turn(seat, &mut *bot, None));
        game.next_round().ok()?;
        Some(game.position()?.unseen().counts())
    })
}
