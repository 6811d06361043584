//! The factory of dealer strategies: the one place that decides which of them a round has.

use super::highest_bidder::HighestBidder;
use super::strategy::DealerStrategy;
use super::top_winner::TopWinner;

/// The net wins at which the dealer starts to take the top winner as its target.
pub const TOP_WINNER_FROM: i64 = 2;

/// The dealer's strategy for a round that starts with these net wins.
#[inline]
pub(crate) fn strategy_for(net_wins: [i64; 3]) -> &'static dyn DealerStrategy {
    let most_net_wins = net_wins[0].max(net_wins[1]).max(net_wins[2]);
    if most_net_wins >= TOP_WINNER_FROM { &TopWinner } else { &HighestBidder }
}
