//! A review cut down to what progress and practice need, so that it can be kept.

use super::advice::{Grade, Pattern};
use super::practice;
use super::review::{Review, solitaire, table};
use crate::coach::order::sort_highest_first;
use crate::history::GameId;
use crate::history::storage::Findings;
use crate::wording::GameName;

/// Raise this when the coach's values or patterns change. Games are then reviewed again.
pub const COACH_VERSION: u32 = 1;

/// A table game's mistakes start with its length, as in `rounds=30`.
const ROUNDS: &str = "rounds=";
const PRACTISED_OF_A_PATTERN: usize = 2;

/// A move that fits a pattern, or the first of several whose costs are added up.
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
            cost: from_hundredths(parts.next()?.parse().ok()?),
            for_practice: parts.next().is_some(),
        })
    }
}

pub(super) fn findings(game: GameId, review: &Review) -> Findings {
    let (lost, words) = match review {
        Review::Solitaire(review) => (review.mistakes, in_solitaire(review).map(Mistake::write).collect()),
        Review::Table(review) => {
            let mistakes = at_the_table(review).into_iter().map(Mistake::write);
            let words: Vec<_> = [format!("{ROUNDS}{}", review.rounds)].into_iter().chain(mistakes).collect();
            (review.lost_in_bets + review.lost_in_play, words)
        }
    };
    Findings { game, coach: COACH_VERSION, lost: hundredths(lost), mistakes: words.join(" ") }
}

fn in_solitaire(review: &solitaire::Review) -> impl Iterator<Item = Mistake> {
    review.moves.iter().filter_map(|each| {
        // A blunder is worth going back to even where the best move has close rivals.
        let for_practice = each.grade == Grade::Blunder
            || (each.grade == Grade::Mistake && practice::solitaire::is_clear(each.advice.analysis()));
        Some(Mistake { number: each.number, pattern: each.pattern?, cost: each.cost, for_practice })
    })
}

/// A table game can be very long. So only the costliest of each pattern are kept for practice, and the rest are added up.
fn at_the_table(review: &table::Review) -> Vec<Mistake> {
    let mut kept = Vec::new();
    for pattern in Pattern::of(GameName::Table) {
        let mut all: Vec<_> = (1..).zip(&review.moves).filter(|(_, each)| each.pattern == Some(pattern)).collect();
        sort_highest_first(&mut all, |(_, each)| if each.is_sure_mistake { each.cost } else { 0.0 });
        let sure = all.iter().take(PRACTISED_OF_A_PATTERN).take_while(|(_, each)| each.is_sure_mistake);
        let (practised, rest) = all.split_at(sure.count());
        kept.extend(practised.iter().map(|&(number, each)| Mistake {
            number,
            pattern,
            cost: each.cost,
            for_practice: true,
        }));
        let cost = rest.iter().map(|(_, each)| each.cost).sum();
        kept.extend(rest.first().map(|&(number, _)| Mistake { number, pattern, cost, for_practice: false }));
    }
    kept
}

/// How many rounds a table game had; `None` for solitaire.
pub(super) fn rounds_in(findings: &Findings) -> Option<u32> {
    findings.mistakes.split(' ').next()?.strip_prefix(ROUNDS)?.parse().ok()
}

pub(super) fn listed_in(findings: &Findings) -> impl Iterator<Item = Mistake> {
    findings.mistakes.split(' ').filter_map(Mistake::read)
}

pub(super) fn from_hundredths(hundredths: i64) -> f64 {
    hundredths as f64 / 100.0
}

fn hundredths(cost: f64) -> i64 {
    (cost * 100.0).round() as i64
}
