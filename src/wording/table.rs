//! Phrases about a round at the table. None may read like a line of the course protocol.

use crate::cards::Hand;
use crate::table::settlement::{Finish, SettlementRule};
use crate::table::{Game, Hunt, Seat, Waiting};

/// A seat's balance in chips and its net wins, in that order, as they were when the current round began.
pub fn chips_and_net_wins_before_round(game: &Game, seat: Seat) -> (i64, i64) {
    let standing = game.standing(seat);
    let this_round = if game.waiting() == Waiting::NextRound { standing.last_round() } else { 0 };
    (standing.chips() - this_round, standing.net_wins() - this_round.signum())
}

/// Whether a round is described while it is played, or afterwards beside its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tense {
    Present,
    Past,
}

/// Says why `target` is the dealer's target, as in `the highest bidder, with a bet of 40`.
pub fn why_targeted(game: &Game, target: Seat, tense: Tense) -> String {
    match (game.hunt(), game.bet(target)) {
        (Hunt::HighestBidder, Some(bet)) => format!("the highest bidder, with a bet of {bet}"),
        // The net wins that are shown beside a result already include this round, so a number here would disagree.
        (Hunt::TopWinner, _) if tense == Tense::Past => "the top winner before this round".into(),
        (Hunt::TopWinner, _) => {
            let (_, net_wins) = chips_and_net_wins_before_round(game, target);
            format!("the top winner, with {net_wins} net wins")
        }
        (hunt, _) => format!("the {hunt}"),
    }
}

/// A sentence that says what total the dealer needs against `target`'s hand, as in `A tie is enough, so it needs 18.`
/// The round must be settled. The sentence also fits a dealer whose first two cards were enough.
pub fn dealer_plan(game: &Game, target: Seat, tense: Tense) -> String {
    let hand = game.hand(target.into());
    let limit = game.dealer_held_on().unwrap_or_default();
    let (is, needs) = match tense {
        Tense::Present => ("is", "needs"),
        Tense::Past => ("was", "needed"),
    };
    if hand.is_bust() {
        format!("Its target {is} bust, so it {needs} no third card.")
    } else if hand.is_blackjack() {
        format!("No draw beats a blackjack, so it {needs} only {limit}.")
    } else {
        format!("A tie {is} enough, so it {needs} {limit}.")
    }
}

/// Says why a player's hand won or lost against the dealer's, as in `a tie on 18 goes to the dealer`.
pub fn why_settled(hand: &Hand, dealer: &Hand) -> String {
    let total = hand.total();
    let dealer_total = dealer.total();
    match SettlementRule::of(Finish::of(hand), Finish::of(dealer)) {
        SettlementRule::PlayerBust if dealer.is_bust() => format!("{total} is bust, and loses even to a bust dealer"),
        SettlementRule::PlayerBust => format!("{total} is bust"),
        SettlementRule::DealerBlackjack if hand.is_blackjack() => {
            "the dealer's blackjack beats even a blackjack".into()
        }
        SettlementRule::DealerBlackjack => format!("the dealer's blackjack beats {total}"),
        SettlementRule::PlayerBlackjack if dealer_total == total => "a blackjack beats the dealer's longer 21".into(),
        SettlementRule::PlayerBlackjack => "a blackjack wins unless the dealer has one".into(),
        SettlementRule::DealerBust => format!("the dealer is bust, so {total} wins"),
        SettlementRule::Higher => format!("{total} beats the dealer's {dealer_total}"),
        SettlementRule::Tie => format!("a tie on {total} goes to the dealer"),
        SettlementRule::Lower => format!("the dealer's {dealer_total} beats {total}"),
    }
}
