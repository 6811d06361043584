//! The agent's position at the table as numbers. `docs/python.md` explains each field.

use std::array;

use blackjack::cards::Hand;
use blackjack::table::{Bet, Bot, Move, Player, Position, Seat};
use pyo3::PyResult;

use super::{AGENT_SEAT, MAX_ROUNDS, TableEpisode, action_for_move};
use crate::arguments::value_error;
use crate::card_pool::CardPool;
use crate::layout::{ObservationField, ObservationLayout};

/// The bound of a field that counts rounds. It is the same for every length of game, so that a model that was
/// trained on one length loads for another.
const ROUNDS_BOUND: i32 = MAX_ROUNDS as i32;

const BET: ObservationField = ObservationField::first("bet", 1, 0..=Bet::MAX.chips() as i32);
const TOTAL: ObservationField = BET.next("total", 1, 0..=20);
const SOFT: ObservationField = TOTAL.next("soft", 1, 0..=1);
/// Ten cards are enough for a hand: the eleven lowest cards of a deck add up to 21, which ends a turn.
const HAND: ObservationField = SOFT.next("hand", 10, 0..=10);
const UNSEEN: ObservationField = HAND.next("unseen", 10, 0..=16);
const NET_WINS: ObservationField = UNSEEN.next("net_wins", 3, -ROUNDS_BOUND..=ROUNDS_BOUND);
const TOP_WINNER: ObservationField = NET_WINS.next("top_winner", 3, 0..=1);
const ROUNDS_LEFT: ObservationField = TOP_WINNER.next("rounds_left", 1, 0..=ROUNDS_BOUND);
/// The bots' index in `Bot::ALL`. The bound has room to spare, so that a new bot does not change the observation space.
const BOTS: ObservationField = ROUNDS_LEFT.next("bots", 1, 0..=15);

pub const LAYOUT: ObservationLayout = ObservationLayout {
    fields: &[BET, TOTAL, SOFT, HAND, UNSEEN, NET_WINS, TOP_WINNER, ROUNDS_LEFT, BOTS],
    width: BOTS.end,
    action_count: action_for_move(Move::Bet(Bet::MAX)) as usize + 1,
};

/// Writes what the agent sees of `episode` to `observation`, which must hold only zeros beforehand.
pub fn write(episode: &TableEpisode, observation: &mut [f32]) {
    let game = &episode.game;
    let hand = game.hand(AGENT_SEAT.into());
    observation[BET.start] = game.bet(AGENT_SEAT).map_or(0, Bet::chips).into();
    observation[TOTAL.start] = hand.total().into();
    observation[SOFT.start] = hand.is_soft().into();
    for (entry, card) in observation[HAND.range()].iter_mut().zip(hand.cards()) {
        *entry = card.value().into();
    }
    observation[UNSEEN.range()].copy_from_slice(&game.unseen().counts().map(f32::from));
    observation[NET_WINS.range()].copy_from_slice(&Seat::ALL.map(|seat| game.standing(seat).net_wins() as f32));
    if let Some(seat) = game.target_before_bets() {
        observation[TOP_WINNER.start + seat.index()] = 1.0;
    }
    observation[ROUNDS_LEFT.start] = episode.rounds_left() as f32;
    observation[BOTS.start] = Bot::ALL.iter().position(|&bot| bot == episode.bots).unwrap_or(0) as f32;
}

/// Raises `ValueError` if an observation cannot represent the game. That happens when its cards do not all fit in one
/// deck, as with a stacked deck, or when a number is outside the bounds of its field.
pub fn check_representable(episode: &TableEpisode) -> PyResult<()> {
    let mut pool = CardPool::full_deck();
    for card in episode.game.on_table().iter() {
        pool.take(card.value().into())?;
    }
    for (value, count) in (1..=10_u8).zip(episode.game.unseen().counts()) {
        for _ in 0..count {
            pool.take(value.into())?;
        }
    }
    let mut observation = [0.0; LAYOUT.width];
    write(episode, &mut observation);
    LAYOUT.check_bounds(&observation)
}

/// How many rounds `observation` says are left, counting the round in play. The game is over at 0.
pub fn read_rounds_left(observation: &[f32]) -> u32 {
    observation[ROUNDS_LEFT.start] as u32
}

/// Builds the position that the observation of an unfinished game shows. The suits are made up.
pub fn read_position(observation: &[f32]) -> PyResult<Position> {
    let Some(&bots) = Bot::ALL.get(observation[BOTS.start] as usize) else {
        return Err(value_error("`bots` names no strategy"));
    };
    let mut pool = CardPool::full_deck();
    let mut cards = Vec::new();
    for &value in &observation[HAND.range()] {
        if let Some(card) = pool.take(value)? {
            cards.push(card);
        }
    }
    let hand = Hand::new(&cards).unwrap_or_default();
    let players = Seat::ALL.map(|seat| {
        let net_wins = observation[NET_WINS.start + seat.index()] as i64;
        match seat {
            AGENT_SEAT => Player::new(None, net_wins, Bet::new(observation[BET.start] as u8), hand),
            _ => Player::new(Some(bots), net_wins, None, Hand::default()),
        }
    });
    let unseen = array::from_fn(|index| observation[UNSEEN.start + index] as u16);
    Position::new(AGENT_SEAT, players, Some(unseen)).map_err(value_error)
}
