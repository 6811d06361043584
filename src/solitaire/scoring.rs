//! How many points a hand scores.

use std::iter::repeat_n;

use super::Line;
use crate::cards::{Hand, Total, Unseen};

/// The lowest score that counts as a win.
pub const WINNING_SCORE: u8 = 30;

/// The score of a perfect board.
pub const BEST_SCORE: u8 = 67;

/// The points for 21 from two cards.
pub(crate) const BLACKJACK_POINTS: u8 = 10;

/// The solitaire points of a finished hand that has this total and `card_count` cards.
pub(crate) const fn points(total: Total, card_count: usize) -> u8 {
    match total.value() {
        _ if total.is_blackjack(card_count) => BLACKJACK_POINTS,
        22.. => 0,
        21 => 7,
        20 => 5,
        19 => 4,
        18 => 3,
        17 => 2,
        _ => 1,
    }
}

/// The kind of hand that one row of the table of points is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HandCategory {
    Blackjack,
    /// A hand with this total that is not a blackjack.
    Exactly(u8),
    /// A hand with this total or a lower one.
    AtMost(u8),
    Bust,
}

/// Each kind of hand with its points, from the best hand down. The table is worked out from [`points`].
pub(crate) fn point_table() -> Vec<(HandCategory, u8)> {
    // A hand of three cards is never a blackjack, so its points depend only on its total.
    let points_for = |hard| points(Total { hard, has_ace: false }, 3);
    let low_hand_points = points_for(0);

    let mut table = vec![(HandCategory::Blackjack, BLACKJACK_POINTS)];
    let mut total = 21;
    while points_for(total) > low_hand_points {
        table.push((HandCategory::Exactly(total), points_for(total)));
        total -= 1;
    }
    table.push((HandCategory::AtMost(total), points_for(total)));
    table.push((HandCategory::Bust, points_for(22)));
    table
}

/// A row or column with the cards that are in it so far.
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

    /// The cards placed in the line so far.
    pub const fn hand(&self) -> &Hand {
        &self.hand
    }

    /// How many of the line's spots are still free.
    pub fn free(&self) -> usize {
        self.line.len() - self.hand.cards().len()
    }

    /// The points that the line has earned, which are 0 until it is full.
    pub fn points(&self) -> u8 {
        if self.free() == 0 { points(self.hand.running_total(), self.line.len()) } else { 0 }
    }

    /// Whether the line is bust, or would be bust even with the lowest of the `unseen` cards in its free spots.
    pub(crate) fn must_end_bust(&self, unseen: Unseen) -> bool {
        let rising_values = (1..).zip(unseen.counts()).flat_map(|(value, count)| repeat_n(value, count.into()));
        let lowest_final_total = rising_values.take(self.free()).fold(self.hand.running_total(), Total::with);
        lowest_final_total.is_bust()
    }
}

#[cfg(test)]
mod tests {
    use super::HandCategory::{AtMost, Blackjack, Bust, Exactly};
    use super::*;
    use crate::cards::parse_cards;
    use crate::solitaire::{Board, Spot};

    #[test]
    fn the_table_of_points_matches_the_rules() {
        let totals = [(21, 7), (20, 5), (19, 4), (18, 3), (17, 2)].map(|(total, points)| (Exactly(total), points));
        assert_eq!(point_table(), [&[(Blackjack, 10)], &totals[..], &[(AtMost(16), 1), (Bust, 0)]].concat());
    }

    #[test]
    fn a_hand_is_doomed_once_the_lowest_cards_left_would_bust_it() {
        let is_doomed = |row: &str, discards: &str| {
            let mut cards = parse_cards(row).unwrap().into_iter();
            let board = Board::new(Spot::grid().map(|_| cards.next()), parse_cards(discards).unwrap());
            board.unwrap().is_doomed(Line::ALL[0])
        };
        assert!(!is_doomed("KH 8H", "AC"));
        assert!(is_doomed("KH 8H", "AC AD"));
        assert!(is_doomed("KH 9H", ""));
        assert!(!is_doomed("KH 9H 5H", ""), "it is bust already");
    }
}
