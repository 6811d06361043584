//! A strategy that a person can play from memory. The lessons teach it.

use super::{Action, Bet, Bot, Move, Position, Seat, Strategy, View};
use crate::cards::Dice;

/// The by-heart strategy holds on a soft total of this or more.
pub(crate) const SOFT_TOTAL_TO_HOLD: u8 = 18;

/// The numbers of the by-heart strategy that depend on which bots are at the table.
// RENAME: ByHeartNumbers
pub(crate) struct Figures {
    /// The bet to make while the dealer's target is the highest bidder.
    // RENAME: modest_bet
    pub(crate) quiet_bet: Bet,
    /// The strategy holds on a hard total of this or more.
    pub(crate) hard_total_to_hold: u8,
}

impl Figures {
    /// The numbers for a table with these bots. Bots other than random and high-risk are treated as low-risk.
    // RENAME: for_bots
    pub(crate) fn beside(bots: Option<Bot>) -> Self {
        match bots {
            Some(Bot::Random) => Self { quiet_bet: Bet::clamped(30), hard_total_to_hold: 14 },
            Some(Bot::HighRisk) => Self { quiet_bet: Bet::clamped(55), hard_total_to_hold: 13 },
            _ => Self { quiet_bet: Bet::clamped(20), hard_total_to_hold: 13 },
        }
    }
}

/// The four rules of the by-heart strategy. Exactly one applies to any position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// RENAME: ByHeartRule
pub(crate) enum Rule {
    /// Bet the maximum when another seat is top winner.
    // RENAME: BetMaximum
    BetAll,
    /// Bet the minimum and keep hitting when the player is top winner.
    LoseOnPurpose,
    /// Make a modest bet when nobody is top winner.
    // RENAME: BetModestly
    BidQuietly,
    /// Hold on a low total when the player is not top winner, and so wants to win the hand.
    HoldEarly,
}

impl Rule {
    /// The rule that applies to the seat to move in `position`.
    // RENAME: for_position
    pub(crate) fn at(position: &Position) -> Self {
        match (position.top_winner(), position.mover().bet()) {
            (Some(seat), _) if seat == position.seat() => Self::LoseOnPurpose,
            (_, Some(_)) => Self::HoldEarly,
            (Some(_), None) => Self::BetAll,
            (None, None) => Self::BidQuietly,
        }
    }
}

/// The move that the by-heart strategy makes in `position`.
pub(crate) fn choice(position: &Position) -> Move {
    let numbers = Figures::beside(position.player(Seat::Bot2).strategy());
    let hand = position.mover().hand();
    let holds_on = if hand.is_soft() { SOFT_TOTAL_TO_HOLD } else { numbers.hard_total_to_hold };
    match Rule::at(position) {
        Rule::BetAll => Move::Bet(Bet::MAX),
        Rule::BidQuietly => Move::Bet(numbers.quiet_bet),
        Rule::LoseOnPurpose if position.mover().bet().is_none() => Move::Bet(Bet::MIN),
        Rule::HoldEarly if hand.total() >= holds_on => Move::Hold,
        Rule::LoseOnPurpose | Rule::HoldEarly => Move::Hit,
    }
}

/// A strategy that gets each move from a function such as [`choice`].
// RENAME: FunctionStrategy
pub(crate) struct Following(pub(crate) fn(&Position) -> Move);

impl Strategy for Following {
    fn bet(&mut self, view: View<'_>, _: &mut Dice) -> Bet {
        let Self(choose) = self;
        if let Move::Bet(bet) = choose(&view.position()) { bet } else { Bet::MIN }
    }

    fn action(&mut self, view: View<'_>, _: &mut Dice) -> Action {
        let Self(choose) = self;
        if choose(&view.position()) == Move::Hit { Action::Hit } else { Action::Hold }
    }
}
