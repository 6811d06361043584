//! Phrases about a round at the table. None may read like a line of the course protocol.

use crate::cards::Hand;
use crate::table::settlement::{Finish, Ruling};
use crate::table::{Game, Hunt, Seat, Waiting};

/// A seat's balance and net wins when the round on the table began.
pub fn standing_at_start(game: &Game, seat: Seat) -> (i64, i64) {
    let standing = game.standing(seat);
    let this_round = if game.waiting() == Waiting::NextRound { standing.last_round() } else { 0 };
    (standing.chips() - this_round, standing.net_wins() - this_round.signum())
}

/// Whether a round is told as it goes, or beside its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tense {
    Present,
    Past,
}

/// Why the dealer hunts `target`, as in `the highest bidder, with a bet of 40`.
pub fn why_targeted(game: &Game, target: Seat, tense: Tense) -> String {
    match (game.hunt(), game.bet(target)) {
        (Hunt::HighestBidder, Some(bet)) => format!("the highest bidder, with a bet of {bet}"),
        // The net wins on show have changed by now.
        (Hunt::TopWinner, _) if tense == Tense::Past => "the top winner before this round".into(),
        (Hunt::TopWinner, _) => format!("the top winner, with {} net wins", standing_at_start(game, target).1),
        (hunt, _) => format!("the {hunt}"),
    }
}

/// What the dealer needs against `target`'s finished hand. It may have that with its first two cards.
pub fn dealer_plan(game: &Game, target: Seat, tense: Tense) -> String {
    let (hand, limit) = (game.hand(target.into()), game.dealer_held_on().unwrap_or_default());
    let (is, needs) = if tense == Tense::Past { ("was", "needed") } else { ("is", "needs") };
    if hand.is_bust() {
        format!("Its target {is} bust, so it {needs} no third card.")
    } else if hand.is_blackjack() {
        format!("No draw beats a blackjack, so it {needs} only {limit}.")
    } else {
        format!("A tie {is} enough, so it {needs} {limit}.")
    }
}

/// The rule that settled a player's hand, as in `a tie on 18 goes to the dealer`.
pub fn why_settled(hand: &Hand, dealer: &Hand) -> String {
    let (mine, theirs) = (hand.total(), dealer.total());
    match Ruling::of(Finish::of(hand), Finish::of(dealer)) {
        Ruling::PlayerBust if dealer.is_bust() => format!("{mine} is bust, and loses even to a bust dealer"),
        Ruling::PlayerBust => format!("{mine} is bust"),
        Ruling::DealerBlackjack if hand.is_blackjack() => "the dealer's blackjack beats even a blackjack".into(),
        Ruling::DealerBlackjack => format!("the dealer's blackjack beats {mine}"),
        Ruling::PlayerBlackjack if theirs == mine => "a blackjack beats the dealer's longer 21".into(),
        Ruling::PlayerBlackjack => "a blackjack wins unless the dealer has one".into(),
        Ruling::DealerBust => format!("the dealer is bust, so {mine} wins"),
        Ruling::Higher => format!("{mine} beats the dealer's {theirs}"),
        Ruling::Tie => format!("a tie on {mine} goes to the dealer"),
        Ruling::Lower => format!("the dealer's {theirs} beats {mine}"),
    }
}
