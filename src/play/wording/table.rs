//! Phrases about a round at the table. None may read like a line of the course protocol.

use super::count;
use crate::table::{Game, Hunt, Seat, Waiting};

/// A seat's net wins when the round on the table began.
pub fn net_wins_at_start(game: &Game, seat: Seat) -> i64 {
    let standing = game.standing(seat);
    standing.net_wins() - if game.waiting() == Waiting::NextRound { standing.last_round().signum() } else { 0 }
}

/// Why the dealer hunts `target`, as in `the highest bidder, with 40 chips`.
pub fn why_targeted(game: &Game, target: Seat) -> String {
    match (game.hunt(), game.bet(target)) {
        (Hunt::HighestBidder, Some(bet)) => format!("the highest bidder, with {}", count(bet.chips(), "chip")),
        (Hunt::TopWinner, _) => format!("the top winner, with {} net wins", net_wins_at_start(game, target)),
        (hunt, _) => format!("the {hunt}"),
    }
}

/// What the dealer will do about `target`'s finished hand.
pub fn dealer_plan(game: &Game, target: Seat) -> String {
    let (hand, limit) = (game.hand(target.into()), game.dealer_held_on().unwrap_or_default());
    if hand.is_bust() {
        format!("{target} is bust, so the dealer takes no more cards.")
    } else if hand.is_blackjack() {
        format!("{target} has blackjack, so the dealer just draws to {limit}.")
    } else {
        format!("A tie is enough, so the dealer draws to {limit}.")
    }
}
