//! What a hand is worth.

use super::Line;
use crate::cards::{Hand, Total};

/// The lowest score that counts as a win.
pub const WINNING_SCORE: u8 = 30;

/// The score of a perfect board.
pub const BEST_SCORE: u8 = 67;

pub(crate) const BLACKJACK_POINTS: u8 = 10;

pub(crate) const fn points(total: Total, cards: usize) -> u8 {
    match total.value() {
        _ if total.is_blackjack(cards) => BLACKJACK_POINTS,
        22.. => 0,
        21 => 7,
        20 => 5,
        19 => 4,
        18 => 3,
        17 => 2,
        _ => 1,
    }
}

/// The hands that one row of the table of points is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scored {
    Blackjack,
    Exactly(u8),
    AtMost(u8),
    Bust,
}

/// The table of points, from the best hand down.
pub(crate) fn point_table() -> Vec<(Scored, u8)> {
    let of_three_cards = |hard| points(Total { hard, ace: false }, 3);
    let mut table = vec![(Scored::Blackjack, BLACKJACK_POINTS)];
    let mut total = 21;
    while of_three_cards(total) > of_three_cards(0) {
        table.push((Scored::Exactly(total), of_three_cards(total)));
        total -= 1;
    }
    table.extend([(Scored::AtMost(total), of_three_cards(total)), (Scored::Bust, of_three_cards(22))]);
    table
}

/// A row or column as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineScore {
    pub(super) line: Line,
    pub(super) hand: Hand,
}

impl LineScore {
    /// Which row or column this is.
    pub const fn line(&self) -> Line {
        self.line
    }

    /// The cards placed in it so far.
    pub const fn hand(&self) -> &Hand {
        &self.hand
    }

    /// How many of its spots are still free.
    pub fn free(&self) -> usize {
        self.line.len() - self.hand.cards().len()
    }

    /// The points it has earned, which are 0 until it is full.
    pub fn points(&self) -> u8 {
        if self.free() == 0 { points(self.hand.sum(), self.line.len()) } else { 0 }
    }
}
