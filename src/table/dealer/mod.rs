//! How the dealer chooses its target, the one player whom it tries to beat, and how far it draws.

mod factory;
mod highest_bidder;
mod strategy;
mod top_winner;

pub use self::factory::TOP_WINNER_FROM;
pub(crate) use self::factory::strategy_for;
pub(crate) use self::strategy::DealerStrategy;
pub use self::strategy::Hunt;
use super::Seat;
use super::settlement::Finish;

/// The total that the dealer draws to when its target has a blackjack, which no draw can beat.
pub(crate) const HOLDS_AGAINST_BLACKJACK: u8 = 17;

/// The seat with the most net wins, if it has enough to be the dealer's target. Otherwise the bets decide the target,
/// and this returns `None`.
pub(crate) fn top_winner(net_wins: [i64; 3]) -> Option<Seat> {
    strategy_for(net_wins).sure_target([None; 3], net_wins)
}

/// The total at which the dealer stops hitting, given how its target's hand ended. A bust target gives 0, so the dealer
/// holds at once.
#[inline]
pub(crate) const fn holds_on(target: Finish) -> u8 {
    if target.0 == Finish::BLACKJACK.0 { HOLDS_AGAINST_BLACKJACK } else { target.0 }
}
