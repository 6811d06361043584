//! What a hand is worth.

use std::iter::repeat_n;

use super::Line;
use crate::cards::{Hand, Total, Unseen};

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

    /// Whether it is bust, or would be even with the lowest of the `unseen` cards in its free spots.
    pub(crate) fn is_lost(&self, unseen: Unseen) -> bool {
        let from_the_lowest = (1..).zip(unseen.counts()).flat_map(|(value, cards)| repeat_n(value, cards.into()));
        from_the_lowest.take(self.free()).fold(self.hand.sum(), Total::with).is_bust()
    }
}

#[cfg(test)]
mod tests {
    use super::Scored::{AtMost, Blackjack, Bust, Exactly};
    use super::*;
    use crate::cards::parse_cards;
    use crate::solitaire::{Board, Spot};

    #[test]
    fn the_table_that_players_are_shown_is_that_of_the_rules() {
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
        assert!(!is_doomed("KH 8H", "AC") && is_doomed("KH 8H", "AC AD") && is_doomed("KH 9H", ""));
        assert!(!is_doomed("KH 9H 5H", ""), "it is bust already");
    }
}
