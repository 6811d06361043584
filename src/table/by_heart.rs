//! A strategy that a person can play from memory. The lessons teach it.

use super::{Action, Bet, Bot, Move, Position, Seat, Strategy, View};
use crate::cards::Dice;

/// The by-heart strategy holds on a soft total of this or more.
pub(crate) const SOFT_TOTAL_TO_HOLD: u8 = 18;

/// The numbers of the by-heart strategy that depend on which bots are at the table.
pub(crate) struct ByHeartNumbers {
    /// The bet to make while the dealer's target is the highest bidder.
    pub(crate) modest_bet: Bet,
    /// The strategy holds on a hard total of this or more.
    pub(crate) hard_total_to_hold: u8,
}

impl ByHeartNumbers {
    /// The numbers for a table with these bots. Bots other than random and high-risk are treated as low-risk.
    pub(crate) fn for_bots(bots: Option<Bot>) -> Self {
        match bots {
            Some(Bot::Random) => Self { modest_bet: Bet::clamped(30), hard_total_to_hold: 14 },
            Some(Bot::HighRisk) => Self { modest_bet: Bet::clamped(55), hard_total_to_hold: 13 },
            _ => Self { modest_bet: Bet::clamped(20), hard_total_to_hold: 13 },
        }
    }
}

/// The four rules of the by-heart strategy. Exactly one applies to any position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ByHeartRule {
    /// Bet the maximum when another seat is top winner.
    BetMaximum,
    /// Bet the minimum and keep hitting when the player is top winner.
    LoseOnPurpose,
    /// Make a modest bet when nobody is top winner.
    BetModestly,
    /// Hold on a low total when the player is not top winner, and so wants to win the hand.
    HoldEarly,
}

impl ByHeartRule {
    /// The rule that applies to the seat to move in `position`.
    pub(crate) fn for_position(position: &Position) -> Self {
        match (position.top_winner(), position.player_to_move().bet()) {
            (Some(seat), _) if seat == position.seat() => Self::LoseOnPurpose,
            (_, Some(_)) => Self::HoldEarly,
            (Some(_), None) => Self::BetMaximum,
            (None, None) => Self::BetModestly,
        }
    }
}

/// The move that the by-heart strategy makes in `position`.
pub(crate) fn choice(position: &Position) -> Move {
    let numbers = ByHeartNumbers::for_bots(position.player(Seat::Bot2).strategy());
    let hand = position.player_to_move().hand();
    let holds_on = if hand.is_soft() { SOFT_TOTAL_TO_HOLD } else { numbers.hard_total_to_hold };
    match ByHeartRule::for_position(position) {
        ByHeartRule::BetMaximum => Move::Bet(Bet::MAX),
        ByHeartRule::BetModestly => Move::Bet(numbers.modest_bet),
        ByHeartRule::LoseOnPurpose if position.player_to_move().bet().is_none() => Move::Bet(Bet::MIN),
        ByHeartRule::HoldEarly if hand.total() >= holds_on => Move::Hold,
        ByHeartRule::LoseOnPurpose | ByHeartRule::HoldEarly => Move::Hit,
    }
}

/// A strategy that gets each move from a function such as [`choice`].
pub(crate) struct FunctionStrategy(pub(crate) fn(&Position) -> Move);

impl Strategy for FunctionStrategy {
    fn bet(&mut self, view: View<'_>, _: &mut Dice) -> Bet {
        let Self(choose) = self;
        if let Move::Bet(bet) = choose(&view.position()) { bet } else { Bet::MIN }
    }

    fn action(&mut self, view: View<'_>, _: &mut Dice) -> Action {
        let Self(choose) = self;
        if choose(&view.position()) == Move::Hit { Action::Hit } else { Action::Hold }
    }
}
