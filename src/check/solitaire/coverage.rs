//! The kinds of hand that a program must be seen to score rightly, and how often each has been.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::cards::{Hand, Total};
use crate::solitaire::{Board, Line};

/// Every total from here up is one kind of hand.
const FAR_OVER_21: u8 = 23;
/// The totals at which the points change, so that a miscount shows.
const SCORING: RangeInclusive<u8> = 17..=21;

/// The facts about a hand that make its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct HandFacts {
    pub(super) card_count: usize,
    /// The total with every ace as 1, up to [`FAR_OVER_21`].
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
            hard_total: (self.hard_total + value).min(FAR_OVER_21),
            aces: self.aces + u8::from(value == 1),
        }
    }

    const fn total(self) -> Total {
        Total { hard: self.hard_total, has_ace: self.aces > 0 }
    }
}

/// A group of hands, of which a pass needs one. A field that is `None` sets no condition.
#[derive(Clone)]
struct HandCase {
    line: Option<Line>,
    card_count: Option<usize>,
    aces: Option<u8>,
    /// Whether an ace counts 11.
    is_soft: Option<bool>,
    totals: RangeInclusive<u8>,
}

impl HandCase {
    fn fits(&self, line: Line, hand: HandFacts) -> bool {
        self.totals.contains(&hand.total().value())
            && self.line.is_none_or(|wanted| wanted == line)
            && self.card_count.is_none_or(|wanted| wanted == hand.card_count)
            && self.aces.is_none_or(|wanted| wanted == hand.aces)
            && self.is_soft.is_none_or(|wanted| wanted == hand.total().is_soft())
    }

    /// How much the checker wants a hand of this case that it has not seen. Aces are scarce, so it saves them up.
    fn worth(&self) -> f32 {
        match self.aces {
            Some(3) => 8.0,
            Some(2) => 2.0,
            _ => 1.0,
        }
    }
}

/// Describes the case, as in `17 to 21 from 4 cards with 1 ace as 11`.
impl fmt::Display for HandCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.totals.clone().into_inner() {
            (FAR_OVER_21, _) => write!(f, "a total over 22")?,
            (low, high) if low == high => write!(f, "a total of {low}")?,
            (low, high) => write!(f, "a total of {low} to {high}")?,
        }
        if let Some(card_count) = self.card_count {
            write!(f, " from {card_count} cards")?;
        }
        match (self.aces, self.is_soft) {
            (Some(1), Some(is_soft)) => write!(f, " with an ace as {}", if is_soft { 11 } else { 1 })?,
            (None, Some(true)) => write!(f, " with an ace as 11")?,
            (Some(aces @ 2..), Some(true)) => write!(f, " with {aces} aces (one as 11)")?,
            (Some(aces @ 2..), _) => write!(f, " with {aces} aces (all as 1)")?,
            _ => {}
        }
        self.line.map_or(Ok(()), |line| write!(f, " in {line}"))
    }
}

/// The cases that a pass needs. Other kinds of hand are aimed at too, but the cards may not allow them.
static NEEDED_CASES: LazyLock<Vec<HandCase>> = LazyLock::new(|| {
    let any = |totals| HandCase { line: None, card_count: None, aces: None, is_soft: None, totals };
    let with_aces = |aces, is_soft, totals| HandCase { aces: Some(aces), is_soft: Some(is_soft), ..any(totals) };
    let of_length = |card_count, case| HandCase { card_count: Some(card_count), ..case };

    let mut cases = vec![any(4..=15), any(FAR_OVER_21..=FAR_OVER_21)];
    for (card_count, totals) in [(2, 16..=20), (3, 16..=22), (4, 16..=22), (5, 17..=22)] {
        cases.extend(totals.map(|total| of_length(card_count, any(total..=total))));
    }
    cases.extend((16..=21).map(|total| with_aces(0, false, total..=total)));
    cases.extend(SCORING.flat_map(|total| [true, false].map(|is_soft| with_aces(1, is_soft, total..=total))));
    cases.extend([2, 3, 4].map(|card_count| of_length(card_count, with_aces(1, true, 17..=20))));
    cases.push(HandCase { is_soft: Some(true), ..of_length(5, any(SCORING)) });
    cases.extend([3, 4, 5].map(|card_count| of_length(card_count, with_aces(1, false, SCORING))));
    cases.extend([of_length(3, with_aces(1, true, 21..=21)), with_aces(1, false, 12..=12)]);
    cases.extend([of_length(2, with_aces(2, true, 12..=12)), with_aces(2, true, 17..=20), with_aces(2, true, 21..=21)]);
    cases.extend([with_aces(2, false, 12..=12), with_aces(2, false, SCORING)]);
    cases.extend([with_aces(3, true, SCORING), with_aces(3, false, 12..=21)]);
    for line in Line::ALL {
        cases.extend([17..=20, 21..=21].map(|totals| HandCase { line: Some(line), ..any(totals) }));
    }
    cases
});

/// The worth of a kind of hand that no case needs, and that has not been seen.
const WORTH_OF_A_NEW_KIND: f32 = 0.05;
/// A small extra worth for any hand from 17 to 21. It shows more than a bust hand, whose 0 points hide a miscount.
const WORTH_OF_SCORING: f32 = 0.002;

/// The hands on some boards.
pub(super) struct Coverage {
    times_seen: FxHashMap<HandFacts, u32>,
    /// The needed cases that no hand has fitted.
    missing: Vec<&'static HandCase>,
}

impl Coverage {
    pub(super) fn of<'a>(boards: impl IntoIterator<Item = &'a Board>) -> Self {
        let mut coverage = Self { times_seen: FxHashMap::default(), missing: NEEDED_CASES.iter().collect() };
        for board in boards {
            for line in Line::ALL {
                let hand = HandFacts::of(board.line(line).hand());
                *coverage.times_seen.entry(hand).or_default() += 1;
                coverage.missing.retain(|case| !case.fits(line, hand));
            }
        }
        coverage
    }

    pub(super) fn is_complete(&self) -> bool {
        self.missing.is_empty()
    }

    /// The names of the needed cases that no board has shown.
    pub(super) fn missing_cases(&self) -> impl Iterator<Item = String> {
        self.missing.iter().map(|case| case.to_string())
    }

    /// How much the check would gain from seeing this finished hand on `line`.
    pub(super) fn worth_of_finished_hand(&self, line: Line, hand: HandFacts) -> f32 {
        let needed: f32 = self.missing.iter().filter(|case| case.fits(line, hand)).map(|case| case.worth()).sum();
        let times_seen = self.times_seen.get(&hand).copied().unwrap_or(0);
        // A wrong count of a hand that is far from 17 to 21 would seldom change its points.
        let shows_much = (16..=22).contains(&hand.total().value()) || hand.aces > 0;
        let novelty = if shows_much { WORTH_OF_A_NEW_KIND / (1.0 + times_seen as f32).powi(2) } else { 0.0 };
        needed + novelty + if SCORING.contains(&hand.total().value()) { WORTH_OF_SCORING } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names of the needed cases that a hand with these card values fits in row 1, apart from that row's own.
    fn cases_of(values: &[u8]) -> Vec<String> {
        let hand = values.iter().copied().fold(HandFacts::default(), HandFacts::with_card);
        let fitting = NEEDED_CASES.iter().filter(|case| case.line.is_none() && case.fits(Line::ALL[0], hand));
        fitting.map(|case| case.to_string()).collect()
    }

    #[test]
    fn a_hand_fits_the_cases_that_describe_it_and_no_other() {
        assert_eq!(cases_of(&[7, 7, 7]), ["a total of 21 from 3 cards", "a total of 21"]);
        assert_eq!(cases_of(&[1, 1, 10]), ["a total of 4 to 15", "a total of 12 with 2 aces (all as 1)"]);
        assert_eq!(
            cases_of(&[1, 1, 1, 5]),
            ["a total of 18 from 4 cards", "a total of 17 to 21 with 3 aces (one as 11)"]
        );
        assert_eq!(cases_of(&[1, 10, 10, 10]), ["a total over 22"]);
    }
}
