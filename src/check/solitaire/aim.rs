//! Choosing moves that make the hands which programs get wrong, and keeping count of those seen.

use rustc_hash::FxHashMap;

use crate::cards::{Card, Hand, Total};
use crate::check::ledger::unseen;
use crate::solitaire::{Board, Line, Spot};

/// All that tells hands apart here.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Sketch {
    cards: usize,
    /// With every ace as 1.
    hard: u8,
    aces: u8,
}

impl Sketch {
    fn of(hand: &Hand) -> Self {
        hand.cards().iter().map(|card| card.value()).fold(Self::default(), Self::with)
    }

    fn with(self, value: u8) -> Self {
        Self { cards: self.cards + 1, hard: self.hard + value, aces: self.aces + u8::from(value == 1) }
    }

    const fn sum(self) -> Total {
        Total { hard: self.hard, ace: self.aces > 0 }
    }

    const fn total(self) -> u8 {
        self.sum().value()
    }

    const fn is_soft(self) -> bool {
        self.sum().is_soft()
    }
}

/// A kind of finished hand.
struct Case {
    name: &'static str,
    fits: fn(Line, Sketch) -> bool,
}

const CASES: [Case; 17] = [
    Case { name: "a blackjack in column 1", fits: |line, hand| line == Line::ALL[4] && hand.total() == 21 },
    Case { name: "a blackjack in column 5", fits: |line, hand| line == Line::ALL[8] && hand.total() == 21 },
    Case { name: "21 from three cards", fits: |_, hand| hand.total() == 21 && hand.cards == 3 },
    Case { name: "21 from four cards", fits: |_, hand| hand.total() == 21 && hand.cards == 4 },
    Case { name: "21 from five cards", fits: |_, hand| hand.total() == 21 && hand.cards == 5 },
    Case { name: "a total of 20", fits: |_, hand| hand.total() == 20 },
    Case { name: "a total of 19", fits: |_, hand| hand.total() == 19 },
    Case { name: "a total of 18", fits: |_, hand| hand.total() == 18 },
    Case { name: "a total of 17", fits: |_, hand| hand.total() == 17 },
    Case { name: "a total of 16", fits: |_, hand| hand.total() == 16 },
    Case { name: "a total of 22", fits: |_, hand| hand.total() == 22 },
    Case {
        name: "an ace that makes 17 to 20 as 11",
        fits: |_, hand| hand.is_soft() && (17..=20).contains(&hand.total()),
    },
    Case {
        name: "a longer 21 with an ace as 11",
        fits: |_, hand| hand.is_soft() && hand.total() == 21 && hand.cards > 2,
    },
    Case { name: "an ace that must count 1", fits: |_, hand| hand.aces == 1 && (12..=21).contains(&hand.hard) },
    Case {
        name: "several aces, one of them 11",
        fits: |_, hand| hand.aces > 1 && hand.is_soft() && hand.total() >= 17,
    },
    Case { name: "several aces, all of them 1", fits: |_, hand| hand.aces > 1 && (13..=21).contains(&hand.hard) },
    Case { name: "several aces that make 12, as A A 10 does", fits: |_, hand| hand.aces > 1 && hand.hard == 12 },
];

/// Any hand from 17 to 21 shows more than a bust one, whose 0 hides a miscount.
const WORTH_OF_STANDING: f32 = 0.002;

/// How often each case has come up.
#[derive(Default)]
pub(super) struct Aim {
    seen: [u32; CASES.len()],
    /// Games with none of the discards used, and with all four.
    without_discards: u32,
    with_all_discards: u32,
}

impl Aim {
    pub(super) fn note(&mut self, board: &Board) {
        for line in Line::ALL {
            let hand = Sketch::of(board.line(line).hand());
            self.seen.iter_mut().zip(&CASES).for_each(|(seen, case)| *seen += u32::from((case.fits)(line, hand)));
        }
        self.without_discards += u32::from(Spot::discards().all(|spot| board.card(spot).is_none()));
        self.with_all_discards += u32::from(board.free_discard().is_none());
    }

    pub(super) fn unseen_hands(&self) -> Vec<String> {
        unseen(CASES.iter().zip(self.seen).map(|(case, seen)| (case.name, seen == 0)))
    }

    pub(super) fn unseen_discards(&self) -> Vec<String> {
        unseen([
            ("a game with no discard", self.without_discards == 0),
            ("all four discards", self.with_all_discards == 0),
        ])
    }

    pub(super) fn chooser(&self) -> Chooser<'_> {
        Chooser { aim: self, worths: FxHashMap::default() }
    }

    /// The less often its cases have been seen, the more.
    fn worth_when_finished(&self, line: Line, hand: Sketch) -> f32 {
        let fitting = CASES.iter().zip(self.seen).filter(|(case, _)| (case.fits)(line, hand));
        let standing = if (17..=21).contains(&hand.total()) { WORTH_OF_STANDING } else { 0.0 };
        fitting.map(|(_, seen)| (1.0 + seen as f32).powi(-2)).sum::<f32>() + standing
    }
}

/// Chooses the moves of one game.
pub(super) struct Chooser<'a> {
    aim: &'a Aim,
    worths: FxHashMap<(Line, Sketch), f32>,
}

impl Chooser<'_> {
    /// The free grid spot on which `card` adds most to the worth of the hands, and whether it adds anything.
    pub(super) fn best_spot(&mut self, board: &Board, card: Card) -> Option<(Spot, bool)> {
        let mut gain_in = |line: Line| {
            let hand = Sketch::of(board.line(line).hand());
            self.worth(line, hand.with(card.value())) - self.worth(line, hand)
        };
        let free = board.free_grid();
        let gains = free.map(|spot| (spot, spot.lines().into_iter().flatten().map(&mut gain_in).sum::<f32>()));
        gains.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(spot, gain)| (spot, gain > 0.0))
    }

    /// The mean over the ways of filling it. Each value is taken to be as likely, since we choose which cards go in.
    fn worth(&mut self, line: Line, hand: Sketch) -> f32 {
        if hand.cards == line.len() {
            return self.aim.worth_when_finished(line, hand);
        }
        if let Some(&worth) = self.worths.get(&(line, hand)) {
            return worth;
        }
        let worth = (1..=10).map(|value| self.worth(line, hand.with(value))).sum::<f32>() / 10.0;
        self.worths.insert((line, hand), worth);
        worth
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases_of(line: Line, values: &[u8]) -> Vec<&'static str> {
        let hand = values.iter().copied().fold(Sketch::default(), Sketch::with);
        CASES.iter().filter(|case| (case.fits)(line, hand)).map(|case| case.name).collect()
    }

    #[test]
    fn a_hand_fits_the_cases_that_describe_it_and_no_other() {
        assert_eq!(cases_of(Line::ALL[4], &[1, 10]), ["a blackjack in column 1"]);
        assert_eq!(cases_of(Line::ALL[8], &[10, 1]), ["a blackjack in column 5"]);
        assert!(cases_of(Line::ALL[4], &[1, 4]).is_empty() && cases_of(Line::ALL[8], &[9, 4]).is_empty());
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
