//! Phrases about numbers, cards and the two games, which the terminal, the browser and `check` share.

mod game_name;
mod solitaire;
mod table;

pub use self::game_name::{GameName, ParseGameError};
pub use self::solitaire::*;
pub use self::table::*;
use crate::cards::{Card, Hand, Unseen};

/// Returns `text` with its first letter as a capital, if that is an ASCII letter.
pub fn capitalized(text: impl ToString) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// Writes a number and its noun, with an `s` for the plural, as in `1 point` and `7 points`.
pub fn count(number: impl Into<i128>, noun: &str) -> String {
    let number = number.into();
    let ending = if number.abs() == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// Joins the items as an English list, as in `a, b and c`.
pub fn join_with_and(items: &[String]) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

/// Writes a number with its sign, as in `+3` and `-3`. Zero has no sign.
pub fn signed(number: i64) -> String {
    if number == 0 { "0".into() } else { format!("{number:+}") }
}

/// Writes a number with its sign and this many decimal places, as in `+1.5` and `-1.5`. A number that rounds to zero
/// has no sign.
pub fn signed_decimal(number: f64, places: usize) -> String {
    let digits = format!("{:.places$}", number.abs());
    let rounds_to_zero = digits.bytes().all(|digit| matches!(digit, b'0' | b'.'));
    if rounds_to_zero {
        return digits;
    }
    let sign = if number < 0.0 { '-' } else { '+' };
    format!("{sign}{digits}")
}

/// Pairs the label of each card value, from `A` to `10`, with how many such cards are unseen.
pub fn unseen_counts(unseen: Unseen) -> Vec<(String, u16)> {
    let labels = (1..).map(|value| if value == 1 { "A".into() } else { value.to_string() });
    labels.zip(unseen.counts()).collect()
}

/// The card's rank as it is written in a sentence, as in `ace`, `7` and `king`.
pub fn rank_name(card: Card) -> &'static str {
    match card.rank() {
        "A" => "ace",
        "J" => "jack",
        "Q" => "queen",
        "K" => "king",
        number => number,
    }
}

/// The card's rank with `a` or `an` before it, as in `an ace`, `an 8` and `a king`.
pub fn rank_with_article(card: Card) -> String {
    let article = if matches!(card.value(), 1 | 8) { "an" } else { "a" };
    format!("{article} {}", rank_name(card))
}

/// Describes a hand's total, as in `17`, `soft 17`, `24 bust` and `blackjack`.
pub fn hand_total(hand: &Hand) -> String {
    match hand.total() {
        _ if hand.is_blackjack() => "blackjack".into(),
        total if hand.is_bust() => format!("{total} bust"),
        total if hand.is_soft() && total < 21 => format!("soft {total}"),
        total => total.to_string(),
    }
}
