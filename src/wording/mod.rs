//! Phrases about numbers, cards and the two games, which the terminal, the browser and `check` share.

mod game_name;
mod solitaire;
mod table;

pub use self::game_name::{GameName, ParseGameError};
pub use self::solitaire::*;
pub use self::table::*;
use crate::cards::{Card, Hand, Unseen};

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

/// As in `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// As in `+3`, `0` and `-3`.
pub fn signed(number: i64) -> String {
    if number == 0 { "0".into() } else { format!("{number:+}") }
}

/// A number to so many decimal places, as in `+1.5`, `0.0` and `-1.5`. What rounds to nothing has no sign.
pub fn signed_decimal(number: f64, places: usize) -> String {
    let size = format!("{:.places$}", number.abs());
    let is_nothing = size.bytes().all(|digit| matches!(digit, b'0' | b'.'));
    if is_nothing { size } else { format!("{}{size}", if number < 0.0 { '-' } else { '+' }) }
}

/// Each card value, as in `A` and `10`, and how many such cards are unseen.
pub fn unseen_counts(unseen: Unseen) -> Vec<(String, u16)> {
    (1..).map(|value| if value == 1 { "A".into() } else { value.to_string() }).zip(unseen.counts()).collect()
}

/// As in `ace`, `7` and `king`.
pub fn rank_name(card: Card) -> &'static str {
    match card.rank() {
        "A" => "ace",
        "J" => "jack",
        "Q" => "queen",
        "K" => "king",
        number => number,
    }
}

/// As in `an ace`, `an 8` and `a king`.
pub fn a_card(card: Card) -> String {
    format!("{} {}", if matches!(card.value(), 1 | 8) { "an" } else { "a" }, rank_name(card))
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
