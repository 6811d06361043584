//! The first seat's position as numbers. `docs/python.md` explains each field.

use std::iter::repeat_n;
use std::ops::RangeInclusive;

use blackjack::cards::Hand;
use blackjack::table::{Bet, Bot, Move, Player, Position, Seat};
use pyo3::PyResult;

use super::{AGENT, MAX_ROUNDS, Table, action_of};
use crate::layout::{Field, Layout, SpareCards};
use crate::value_error;

/// As a bound, this stands for the number of rounds in the game.
const ALL_ROUNDS: i32 = MAX_ROUNDS as i32;

const BET: Field = Field::first("bet", 1, 0..=Bet::MAX.chips() as i32);
const TOTAL: Field = BET.then("total", 1, 0..=20);
const SOFT: Field = TOTAL.then("soft", 1, 0..=1);
/// The eleven lowest cards of a deck add up to 21, which ends a turn.
const HAND: Field = SOFT.then("hand", 10, 0..=10);
const UNSEEN: Field = HAND.then("unseen", 10, 0..=16);
const NET_WINS: Field = UNSEEN.then("net_wins", 3, -ALL_ROUNDS..=ALL_ROUNDS);
const TOP_WINNER: Field = NET_WINS.then("top_winner", 3, 0..=1);
const ROUNDS_LEFT: Field = TOP_WINNER.then("rounds_left", 1, 0..=ALL_ROUNDS);
/// There is room to spare, so that a new bot does not change the observation space.
const BOTS: Field = ROUNDS_LEFT.then("bots", 1, 0..=15);

pub const LAYOUT: Layout = Layout {
    fields: &[BET, TOTAL, SOFT, HAND, UNSEEN, NET_WINS, TOP_WINNER, ROUNDS_LEFT, BOTS],
    width: BOTS.end,
    actions: action_of(Move::Bet(Bet::MAX)) as usize + 1,
};

/// What a field can hold in a game of `rounds`.
pub fn bounds(field: &Field, rounds: u32) -> RangeInclusive<i32> {
    let for_this_game = |bound: i32| if bound.abs() == ALL_ROUNDS { bound.signum() * rounds as i32 } else { bound };
    for_this_game(*field.bounds.start())..=for_this_game(*field.bounds.end())
}

/// Fills in `numbers`, which start out as 0.
pub fn write(table: &Table, numbers: &mut [f32]) {
    let (game, hand) = (&table.game, table.game.hand(AGENT.into()));
    numbers[BET.start] = game.bet(AGENT).map_or(0, Bet::chips).into();
    numbers[TOTAL.start] = hand.total().into();
    numbers[SOFT.start] = hand.is_soft().into();
    for (number, card) in numbers[HAND.range()].iter_mut().zip(hand.cards()) {
        *number = card.value().into();
    }
    numbers[UNSEEN.range()].copy_from_slice(&game.unseen().counts().map(f32::from));
    numbers[NET_WINS.range()].copy_from_slice(&Seat::ALL.map(|seat| game.standing(seat).net_wins() as f32));
    if let Some(seat) = game.target_before_bets() {
        numbers[TOP_WINNER.start + seat.index()] = 1.0;
    }
    numbers[ROUNDS_LEFT.start] = table.rounds_left() as f32;
    numbers[BOTS.start] = Bot::ALL.iter().position(|&bot| bot == table.bots).unwrap_or(0) as f32;
}

/// Refuses a game that an observation has no room for, such as one from a stacked deck.
pub fn check_fits(table: &Table) -> PyResult<()> {
    let (mut numbers, mut spare) = ([0.0; LAYOUT.width], SpareCards::of_one_deck());
    let in_hand = table.game.on_table().iter().map(|card| card.value());
    let unseen = (1..=10).zip(table.game.unseen().counts()).flat_map(|(value, cards)| repeat_n(value, cards.into()));
    in_hand.chain(unseen).try_for_each(|value| spare.take(value.into()).map(drop))?;
    write(table, &mut numbers);
    LAYOUT.check_bounds(&numbers)
}

/// A position with these values, and its rounds left; `None` when there are none.
pub fn position(numbers: &[f32]) -> PyResult<Option<(Position, u32)>> {
    let rounds_left = numbers[ROUNDS_LEFT.start] as u32;
    if rounds_left == 0 {
        return Ok(None);
    }
    let bots = *Bot::ALL.get(numbers[BOTS.start] as usize).ok_or_else(|| value_error("`bots` names no strategy"))?;
    let mut spare = SpareCards::of_one_deck();
    let cards = numbers[HAND.range()].iter().filter_map(|&value| spare.take(value).transpose());
    let hand = Hand::new(&cards.collect::<PyResult<Vec<_>>>()?).unwrap_or_default();
    let players = Seat::ALL.map(|seat| {
        let net_wins = numbers[NET_WINS.start + seat.index()] as i64;
        match seat {
            AGENT => Player::new(None, net_wins, Bet::new(numbers[BET.start] as u8), hand),
            _ => Player::new(Some(bots), net_wins, None, Hand::default()),
        }
    });
    let unseen = std::array::from_fn(|index| numbers[UNSEEN.start + index] as u16);
    Ok(Some((Position::new(AGENT, players, Some(unseen)).map_err(value_error)?, rounds_left)))
}
