//! Phrases that the terminal and the browser share.

use blackjack::cards::{Deal, Hand};
use blackjack::solitaire::{BEST_SCORE, LineScore, WINNING_SCORE};
use blackjack::table::{Game, Hunt, Seat, Waiting};

use crate::session::{Kind, Outcome, Record};

/// `text` with a capital first letter.
pub fn capitalized(text: impl ToString) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// As in `1 point` and `7 points`.
pub fn count(number: impl Into<i128>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number.abs() == 1 { "" } else { "s" })
}

/// As in `+3`, `0` and `-3`.
pub fn signed(number: i64) -> String {
    if number == 0 { "0".into() } else { format!("{number:+}") }
}

/// As in `17`, `soft 17`, `24 bust` and `blackjack`.
pub fn total(hand: &Hand) -> String {
    match hand.total() {
        _ if hand.is_blackjack() => "blackjack".into(),
        total if hand.is_bust() => format!("{total} bust"),
        total if hand.is_soft() && total < 21 => format!("soft {total}"),
        total => total.to_string(),
    }
}

/// A solitaire line's total. Only a two-card column can end as a blackjack, and a finished line's
/// ace has no choice left.
pub fn line_total(line: &LineScore) -> String {
    let hand = line.hand();
    match line.free() {
        1.. if hand.is_soft() => format!("soft {}", hand.total()),
        0 if hand.is_soft() && !hand.is_blackjack() => hand.total().to_string(),
        _ => total(hand),
    }
}

/// As in `soft 17`, `24 bust` and `20, done, 5 points`.
pub fn line_status(line: &LineScore) -> String {
    if line.free() == 0 && !line.hand().is_bust() {
        format!("{}, done, {}", line_total(line), count(line.points(), "point"))
    } else {
        line_total(line)
    }
}

/// How a final solitaire score stands.
pub fn verdict(score: u8) -> String {
    match score {
        BEST_SCORE.. => format!("A perfect board! {WINNING_SCORE} wins, and {BEST_SCORE} is the most possible."),
        WINNING_SCORE.. => format!("A win! {WINNING_SCORE} or more wins, and {BEST_SCORE} is the most possible."),
        _ => format!("{} short of a win at {WINNING_SCORE}. The most possible is {BEST_SCORE}.", WINNING_SCORE - score),
    }
}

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

/// As in `deal 7`, or `stacked deck, deal 7`.
pub fn deal(deal: &Deal) -> String {
    format!("{}deal {}", if deal.stack().is_empty() { "" } else { "stacked deck, " }, deal.number())
}

/// A line to pass on about a finished game.
pub fn share(record: &Record) -> String {
    let Outcome { score, rounds, .. } = record.outcome;
    let (deal, help) = (deal(&record.deal), if record.helped { ", with help" } else { "" });
    match record.kind {
        Kind::Solitaire => format!("Blackjack Solitaire, {deal}: {}{help}", count(score, "point")),
        Kind::Table(bots) => {
            format!("Blackjack Table ({}), {deal}: {} in {}{help}", bots.code(), signed(score), count(rounds, "round"))
        }
    }
}
