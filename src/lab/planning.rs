//! Making the table coach's plan, by value iteration over the three seats' net wins.
//!
//! Each sweep plays one round from every state as the expert would, on a few decks from real
//! games, so the values allow for counting cards.

use rayon::prelude::*;

use crate::cards::{DealNumber, Hand};
use crate::coach::table::expert::QuickOdds;
use crate::coach::table::outcome::{PerOutcome, PerRole};
use crate::coach::table::plan::{self, HIGHEST, LOWEST, NetWins, TABLE_SIZE};
use crate::roster;
use crate::table::{Bot, Game, Player, Position, Seat, dealer};

const DECKS_PER_SWEEP: usize = 4;

/// The contents of `assets/table.plan`. Each round counts `discount` times as much as the one
/// before, which stands in for not knowing when the game will end.
pub fn make_plan(discount: f32, sweeps: usize) -> Vec<u8> {
    plan::file(&Bot::ALL.iter().map(|&bot| (bot, table(bot, discount, sweeps))).collect::<Vec<_>>())
}

fn table(bot: Bot, discount: f32, sweeps: usize) -> Vec<f32> {
    let (states, mut decks) = (all_net_wins(), decks());
    let (mut worths, mut average) = (vec![0.0; TABLE_SIZE], vec![0.0; TABLE_SIZE]);
    let settled = sweeps / 3;
    for sweep in 0..sweeps {
        let rounds: Vec<_> = decks.by_ref().take(DECKS_PER_SWEEP).map(|unseen| Round::new(bot, unseen)).collect();
        let improve = |&net_wins: &NetWins| {
            let future_worth = PerOutcome::from_fn(|outcome| worths[net_wins.after(outcome).index()]);
            let best: f32 = rounds.iter().map(|round| round.odds(net_wins).best_bet(future_worth).1).sum();
            discount * best / DECKS_PER_SWEEP as f32
        };
        worths = states.par_iter().map(improve).collect();
        // Averaging the later sweeps takes out the luck of their decks.
        if sweep >= settled {
            average.iter_mut().zip(&worths).for_each(|(sum, worth)| *sum += worth / (sweeps - settled) as f32);
        }
    }
    average
}

/// In the order of a table.
fn all_net_wins() -> Vec<NetWins> {
    let mut all = vec![NetWins::default(); TABLE_SIZE];
    for mine in LOWEST..=HIGHEST {
        let others = (LOWEST + (mine & 1)..=HIGHEST).step_by(2);
        for (first, second) in others.clone().flat_map(|first| others.clone().map(move |second| (first, second))) {
            let net_wins = NetWins(PerRole::from_array([mine, first, second]));
            all[net_wins.index()] = net_wins;
        }
    }
    all
}

/// The first seat's odds from one deck. They depend on the net wins only through who is top winner.
struct Round {
    by_top_winner: [QuickOdds; 3],
    with_none: QuickOdds,
}

impl Round {
    fn new(bot: Bot, unseen: [u16; 10]) -> Self {
        let odds = |top_winner: Option<Seat>| {
            let players = Seat::ALL.map(|seat| {
                let net_wins = if Some(seat) == top_winner { dealer::TOP_WINNER_FROM } else { 0 };
                Player::new(Some(bot), net_wins, None, Hand::default())
            });
            QuickOdds::of(&Position::new(Seat::Player1, players, Some(unseen)).expect("nobody has played"))
        };
        Self { by_top_winner: Seat::ALL.map(Some).map(odds), with_none: odds(None) }
    }

    fn odds(&self, net_wins: NetWins) -> &QuickOdds {
        dealer::top_winner(net_wins.0.into_array()).map_or(&self.with_none, |seat| &self.by_top_winner[seat.index()])
    }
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
