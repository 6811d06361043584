//! The kinds of hand that programs often score wrongly, and how often the check has seen each kind.

use crate::cards::{Hand, Total};
use crate::solitaire::{Board, Line, Spot};

/// The facts about a hand that decide which cases it fits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct HandFacts {
    pub(super) card_count: usize,
    /// The total with every ace as 1.
    hard_total: u8,
    aces: u8,
}

impl HandFacts {
    pub(super) fn of(hand: &Hand) -> Self {
        hand.cards().iter().map(|card| card.value()).fold(Self::default(), Self::with_card)
    }

    /// The facts after adding a card with this value, where an ace is 1.
    pub(super) fn with_card(self, value: u8) -> Self {
        Self {
            card_count: self.card_count + 1,
            hard_total: self.hard_total + value,
            aces: self.aces + u8::from(value == 1),
        }
    }

    const fn to_total(self) -> Total {
        Total { hard: self.hard_total, has_ace: self.aces > 0 }
    }

    /// The hand's total, with one ace as 11 if that fits.
    const fn total(self) -> u8 {
        self.to_total().value()
    }

    /// Whether an ace counts 11 in the hand.
    const fn is_soft(self) -> bool {
        self.to_total().is_soft()
    }
}

/// A kind of finished hand that the check wants to see scored.
struct HandCase {
    name: &'static str,
    /// Whether a finished hand on this line is of this kind.
    fits: fn(Line, HandFacts) -> bool,
}

const FIRST_COLUMN: Line = Line::ALL[4];
const LAST_COLUMN: Line = Line::ALL[8];

const HAND_CASES: [HandCase; 17] = [
    HandCase { name: "a blackjack in column 1", fits: |line, hand| line == FIRST_COLUMN && hand.total() == 21 },
    HandCase { name: "a blackjack in column 5", fits: |line, hand| line == LAST_COLUMN && hand.total() == 21 },
    HandCase { name: "21 from three cards", fits: |_, hand| hand.total() == 21 && hand.card_count == 3 },
    HandCase { name: "21 from four cards", fits: |_, hand| hand.total() == 21 && hand.card_count == 4 },
    HandCase { name: "21 from five cards", fits: |_, hand| hand.total() == 21 && hand.card_count == 5 },
    HandCase { name: "a total of 20", fits: |_, hand| hand.total() == 20 },
    HandCase { name: "a total of 19", fits: |_, hand| hand.total() == 19 },
    HandCase { name: "a total of 18", fits: |_, hand| hand.total() == 18 },
    HandCase { name: "a total of 17", fits: |_, hand| hand.total() == 17 },
    HandCase { name: "a total of 16", fits: |_, hand| hand.total() == 16 },
    HandCase { name: "a total of 22", fits: |_, hand| hand.total() == 22 },
    HandCase {
        name: "an ace that makes 17 to 20 as 11",
        fits: |_, hand| hand.is_soft() && (17..=20).contains(&hand.total()),
    },
    HandCase {
        name: "a longer 21 with an ace as 11",
        fits: |_, hand| hand.is_soft() && hand.total() == 21 && hand.card_count > 2,
    },
    HandCase {
        name: "an ace that must count 1",
        fits: |_, hand| hand.aces == 1 && (12..=21).contains(&hand.hard_total),
    },
    HandCase {
        name: "several aces, one of them 11",
        fits: |_, hand| hand.aces > 1 && hand.is_soft() && hand.total() >= 17,
    },
    HandCase {
        name: "several aces, all of them 1",
        fits: |_, hand| hand.aces > 1 && (13..=21).contains(&hand.hard_total),
    },
    HandCase {
        name: "several aces that make 12, as A A 10 does",
        fits: |_, hand| hand.aces > 1 && hand.hard_total == 12,
    },
];

/// A small extra worth for any hand from 17 to 21. It shows more than a bust hand, whose 0 points hide a miscount.
const WORTH_OF_17_TO_21: f32 = 0.002;

/// How often each case has come up in the finished games.
#[derive(Default)]
pub(super) struct Coverage {
    /// A count for each of [`HAND_CASES`].
    times_seen: [u32; HAND_CASES.len()],
    has_game_without_discards: bool,
    has_game_with_all_discards: bool,
}

impl Coverage {
    /// Counts the cases that the final `board` of a game shows.
    pub(super) fn add_board(&mut self, board: &Board) {
        for line in Line::ALL {
            let hand = HandFacts::of(board.line(line).hand());
            for (case, times_seen) in HAND_CASES.iter().zip(&mut self.times_seen) {
                if (case.fits)(line, hand) {
                    *times_seen += 1;
                }
            }
        }
        self.has_game_without_discards |= Spot::discards().all(|spot| board.card(spot).is_none());
        self.has_game_with_all_discards |= board.free_discard().is_none();
    }

    /// The names of the kinds of hand that no game has shown.
    pub(super) fn unseen_hands(&self) -> Vec<String> {
        let cases = HAND_CASES.iter().zip(self.times_seen);
        cases.filter(|&(_, times_seen)| times_seen == 0).map(|(case, _)| case.name.into()).collect()
    }

    /// The names of the cases about discards that no game has shown: using none, and using all four.
    pub(super) fn unseen_discards(&self) -> Vec<String> {
        let mut unseen = Vec::new();
        if !self.has_game_without_discards {
            unseen.push("a game with no discard".into());
        }
        if !self.has_game_with_all_discards {
            unseen.push("all four discards".into());
        }
        unseen
    }

    /// How much the check would gain from seeing this finished hand on `line`. The less often the hand's cases have
    /// been seen, the more it is worth.
    pub(super) fn worth_of_finished_hand(&self, line: Line, hand: HandFacts) -> f32 {
        let fitting_cases = HAND_CASES.iter().zip(self.times_seen).filter(|(case, _)| (case.fits)(line, hand));
        let worth_of_cases: f32 = fitting_cases.map(|(_, times_seen)| (1.0 + times_seen as f32).powi(-2)).sum();
        let extra_worth = if (17..=21).contains(&hand.total()) { WORTH_OF_17_TO_21 } else { 0.0 };
        worth_of_cases + extra_worth
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names of the cases that a hand with these card values fits on `line`.
    fn cases_of(line: Line, values: &[u8]) -> Vec<&'static str> {
        let hand = values.iter().copied().fold(HandFacts::default(), HandFacts::with_card);
        HAND_CASES.iter().filter(|case| (case.fits)(line, hand)).map(|case| case.name).collect()
    }

    #[test]
    fn a_hand_fits_the_cases_that_describe_it_and_no_other() {
        assert_eq!(cases_of(FIRST_COLUMN, &[1, 10]), ["a blackjack in column 1"]);
        assert_eq!(cases_of(LAST_COLUMN, &[10, 1]), ["a blackjack in column 5"]);
        assert!(cases_of(FIRST_COLUMN, &[1, 4]).is_empty());
        assert!(cases_of(LAST_COLUMN, &[9, 4]).is_empty());
        let rows: [(&[u8], &[&str]); 14] = [
            (&[7, 7, 7], &["21 from three cards"]),
            (&[1, 2, 3, 5], &["21 from four cards", "a longer 21 with an ace as 11"]),
            (&[1, 5, 5, 5, 5], &["21 from five cards", "an ace that must count 1"]),
            (&[10, 5, 5], &["a total of 20"]),
            (&[1, 4, 4], &["a total of 19", "an ace that makes 17 to 20 as 11"]),
            (&[1, 1, 6, 10], &["a total of 18", "several aces, all of them 1"]),
            (&[1, 1, 5], &["a total of 17", "an ace that makes 17 to 20 as 11", "several aces, one of them 11"]),
            (&[1, 1, 4], &["a total of 16"]),
            (&[1, 10, 9, 2], &["a total of 22"]),
            (&[1, 1, 10], &["several aces that make 12, as A A 10 does"]),
            (&[1, 5, 6], &["an ace that must count 1"]),
            (&[1, 1, 10, 10, 10], &[]),
            (&[2, 4, 6], &[]),
            (&[2, 2, 2, 2, 5], &[]),
        ];
        for (values, cases) in rows {
            assert_eq!(cases_of(Line::ALL[0], values), cases, "{values:?}");
        }
    }
}
