//! A review cut down to what progress and practice need, so that it can be kept.

use super::advice::Grade;
use super::advice::solitaire::Pattern;
use super::practice;
use super::review::solitaire::Review;
use super::storage::Findings;
use super::summary::GameId;

/// Raise this when the coach's values or patterns change. Games are then reviewed again.
pub const COACH_VERSION: u32 = 1;

/// A move that fits a pattern.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mistake {
    /// The move's number, from 1.
    pub(super) number: usize,
    pub(super) pattern: Pattern,
    pub(super) cost: f64,
    /// Whether its position makes a fair exercise.
    pub(super) for_practice: bool,
}

impl Mistake {
    /// As in `4/outer-spot/707/practice`.
    fn write(self) -> String {
        let mark = if self.for_practice { "/practice" } else { "" };
        format!("{}/{}/{}{mark}", self.number, self.pattern, hundredths(self.cost))
    }

    fn read(word: &str) -> Option<Self> {
        let mut parts = word.split('/');
        Some(Self {
            number: parts.next()?.parse().ok()?,
            pattern: parts.next()?.parse().ok()?,
            cost: points(parts.next()?.parse().ok()?),
            for_practice: parts.next().is_some(),
        })
    }
}

pub(super) fn findings(game: GameId, review: &Review) -> Findings {
    let mistakes = review.moves.iter().filter_map(|each| {
        // A blunder is worth going back to even where the best move has close rivals.
        let for_practice = each.grade == Grade::Blunder
            || (each.grade == Grade::Mistake && practice::is_clear(each.advice.analysis()));
        Some(Mistake { number: each.number, pattern: each.pattern?, cost: each.cost, for_practice }.write())
    });
    let mistakes = mistakes.collect::<Vec<_>>().join(" ");
    Findings { game, coach: COACH_VERSION, lost: hundredths(review.mistakes), mistakes }
}

pub(super) fn listed_in(findings: &Findings) -> impl Iterator<Item = Mistake> {
    findings.mistakes.split(' ').filter_map(Mistake::read)
}

pub(super) fn points(hundredths: i64) -> f64 {
    hundredths as f64 / 100.0
}

fn hundredths(points: f64) -> i64 {
    (points * 100.0).round() as i64
}
