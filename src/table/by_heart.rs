//! A strategy that a person can play from memory. The lessons teach it.

use super::{Action, Bet, Bot, Move, Position, Seat, Strategy, View};
use crate::cards::Dice;

pub(crate) const SOFT_TOTAL_TO_HOLD: u8 = 18;

/// The figures that depend on the bots.
pub(crate) struct Figures {
    /// The bet while the dealer hunts the highest bidder.
    pub(crate) quiet_bet: Bet,
    pub(crate) hard_total_to_hold: u8,
}

impl Figures {
    /// Any other bot is treated as low-risk.
    pub(crate) fn beside(bots: Option<Bot>) -> Self {
        let (chips, hard_total_to_hold) = match bots {
            Some(Bot::Random) => (30, 14),
            Some(Bot::HighRisk) => (55, 13),
            _ => (20, 13),
        };
        Self { quiet_bet: Bet::clamped(chips), hard_total_to_hold }
    }
}

/// The strategy's four rules. Just one applies to any position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// A bot is top winner.
    BetAll,
    /// The player is top winner.
    LoseOnPurpose,
    /// Nobody is.
    BidQuietly,
    /// The hand is worth winning.
    HoldEarly,
}

impl Rule {
    pub(crate) fn at(position: &Position) -> Self {
        match (position.top_winner(), position.mover().bet()) {
            (Some(seat), _) if seat == position.seat() => Self::LoseOnPurpose,
            (_, Some(_)) => Self::HoldEarly,
            (Some(_), None) => Self::BetAll,
            (None, None) => Self::BidQuietly,
        }
    }
}

pub(crate) fn choice(position: &Position) -> Move {
    let (figures, hand) = (Figures::beside(position.player(Seat::Bot2).strategy()), position.mover().hand());
    let holds_on = if hand.is_soft() { SOFT_TOTAL_TO_HOLD } else { figures.hard_total_to_hold };
    match Rule::at(position) {
        Rule::BetAll => Move::Bet(Bet::MAX),
        Rule::BidQuietly => Move::Bet(figures.quiet_bet),
        Rule::LoseOnPurpose if position.mover().bet().is_none() => Move::Bet(Bet::MIN),
        Rule::HoldEarly if hand.total() >= holds_on => Move::Hold,
        Rule::LoseOnPurpose | Rule::HoldEarly => Move::Hit,
    }
}

/// A strategy that makes the moves of a function such as [`choice`].
pub(crate) struct Following(pub(crate) fn(&Position) -> Move);

impl Strategy for Following {
    fn bet(&mut self, view: View<'_>, _: &mut Dice) -> Bet {
        if let Move::Bet(bet) = self.0(&view.position()) { bet } else { Bet::MIN }
    }

    fn action(&mut self, view: View<'_>, _: &mut Dice) -> Action {
        if self.0(&view.position()) == Move::Hit { Action::Hit } else { Action::Hold }
    }
}
