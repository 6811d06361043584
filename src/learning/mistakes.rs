//! The short form in which a review is saved. It holds what progress and practice need, and for a table game each
//! judgement, because those are slow to work out again.
//!
//! The mistakes of a game are saved as one text, with a word for each mistake.

use super::advice::{Grade, Pattern};
use super::practice;
use super::review::{Review, solitaire, table};
use crate::coach::order::sort_highest_first;
use crate::history::GameId;
use crate::history::storage::Findings;
use crate::wording::GameName;

/// Raise this number when the coach's values or patterns change. Saved games are then reviewed again.
pub const COACH_VERSION: u32 = 2;

/// The saved text of a table game starts with the number of rounds, as in `rounds=30`.
const ROUNDS_PREFIX: &str = "rounds=";
/// While a table game is only partly reviewed, its text says how many decisions have been judged, as in `judged=64`.
const JUDGED_PREFIX: &str = "judged=";
/// The saved text of a table game ends with the judgements of its decisions, joined by commas, after this prefix.
const JUDGEMENTS_PREFIX: &str = "judgements=";
/// The most judgements that are saved for one game. The text is saved again after each part of a review, so without a
/// limit a very long game would fill the browser's journal.
const MAX_SAVED_JUDGEMENTS: usize = 1000;
/// How many mistakes of one pattern a table game can give to practice.
const MAX_EXERCISES_PER_PATTERN: usize = 2;

/// A move that fits a pattern of mistake. In a table game, one value can stand for several moves of the same pattern.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mistake {
    /// The number of the move, or of the first of several moves, counted from 1.
    pub(super) move_number: usize,
    pub(super) pattern: Pattern,
    /// The cost of the move, or the total cost of several moves, in points or chips.
    pub(super) cost: f64,
    /// Whether the move's position makes a fair exercise.
    pub(super) is_for_practice: bool,
}

impl Mistake {
    /// The word that is saved for this mistake, such as `4/outer-spot/707/practice`. The cost is in hundredths.
    fn to_word(self) -> String {
        let mark = if self.is_for_practice { "/practice" } else { "" };
        format!("{}/{}/{}{mark}", self.move_number, self.pattern, to_hundredths(self.cost))
    }

    /// Reads a saved word such as `4/outer-spot/707/practice`. Returns `None` if the word is not a mistake.
    fn from_word(word: &str) -> Option<Self> {
        let mut parts = word.split('/');
        Some(Self {
            move_number: parts.next()?.parse().ok()?,
            pattern: parts.next()?.parse().ok()?,
            cost: from_hundredths(parts.next()?.parse().ok()?),
            is_for_practice: parts.next().is_some(),
        })
    }
}

/// Shortens the review of `game` to the record that is saved: the total cost of the moves, and a list of mistakes.
///
/// If the review is a later part of a table game, `earlier` must be the findings of all the parts before it.
pub(super) fn findings_of_review(game: GameId, review: &Review, earlier: Option<&Findings>) -> Findings {
    let mut words = Vec::new();
    let next_part = review.next_part();
    let total_cost = match review {
        Review::Solitaire(review) => {
            words.extend(solitaire_mistakes(review).map(Mistake::to_word));
            review.mistakes
        }
        Review::Table(review) => {
            words.push(format!("{ROUNDS_PREFIX}{}", review.rounds));
            words.extend(next_part.map(|judged| format!("{JUDGED_PREFIX}{judged}")));
            let all_mistakes: Vec<_> = earlier.into_iter().flat_map(listed_in).chain(table_mistakes(review)).collect();
            words.extend(shorten(&all_mistakes).into_iter().map(Mistake::to_word));
            let mut judgements: Vec<_> = earlier.into_iter().flat_map(judgements_in).map(str::to_owned).collect();
            judgements.extend(review.moves.iter().map(|reviewed| reviewed.judgement.to_word()));
            judgements.truncate(MAX_SAVED_JUDGEMENTS);
            words.push(format!("{JUDGEMENTS_PREFIX}{}", judgements.join(",")));
            review.lost_in_bets + review.lost_in_play + earlier.map_or(0.0, |earlier| from_hundredths(earlier.lost))
        }
    };
    Findings { game, coach: COACH_VERSION, lost: to_hundredths(total_cost), mistakes: words.join(" ") }
}

/// Every move of a solitaire game that fits a pattern of mistake.
fn solitaire_mistakes(review: &solitaire::SolitaireReview) -> impl Iterator<Item = Mistake> {
    review.moves.iter().filter_map(|reviewed| {
        let pattern = reviewed.pattern?;
        let is_for_practice =
            reviewed.grade >= Grade::Mistake && practice::solitaire::is_solved_by_rules(&reviewed.advice);
        Some(Mistake { move_number: reviewed.number, pattern, cost: reviewed.cost, is_for_practice })
    })
}

/// Every move of a table game that fits a pattern of mistake.
fn table_mistakes(review: &table::TableReview) -> impl Iterator<Item = Mistake> {
    review.moves.iter().filter_map(|reviewed| {
        let pattern = reviewed.pattern?;
        Some(Mistake {
            move_number: reviewed.number,
            pattern,
            cost: reviewed.cost,
            is_for_practice: reviewed.judgement.is_plain_mistake(),
        })
    })
}

/// The mistakes to save for a table game. Such a game can be very long, so only the costliest plain mistakes of each
/// pattern are listed for practice. The pattern's other moves are added up into one entry.
fn shorten(all_mistakes: &[Mistake]) -> Vec<Mistake> {
    let mut shortened = Vec::new();
    for pattern in Pattern::of_game(GameName::Table) {
        let mut mistakes: Vec<_> = all_mistakes.iter().copied().filter(|mistake| mistake.pattern == pattern).collect();
        sort_highest_first(&mut mistakes, |mistake| if mistake.is_for_practice { mistake.cost } else { 0.0 });
        let plain_count = mistakes.iter().take_while(|mistake| mistake.is_for_practice).count();
        let (for_practice, others) = mistakes.split_at(plain_count.min(MAX_EXERCISES_PER_PATTERN));
        shortened.extend(for_practice);
        if let Some(&first) = others.first() {
            let cost = others.iter().map(|mistake| mistake.cost).sum();
            shortened.push(Mistake { cost, is_for_practice: false, ..first });
        }
    }
    shortened
}

/// How many decisions have been judged, if the game is only partly reviewed. Returns `None` for a whole review.
pub(super) fn judged_so_far(findings: &Findings) -> Option<usize> {
    findings.mistakes.split(' ').nth(1)?.strip_prefix(JUDGED_PREFIX)?.parse().ok()
}

/// How many rounds the reviewed table game had. Returns `None` for a game of solitaire.
pub(super) fn rounds_in(findings: &Findings) -> Option<u32> {
    findings.mistakes.split(' ').next()?.strip_prefix(ROUNDS_PREFIX)?.parse().ok()
}

/// The saved words of the judgements of a table game's first decisions, in order.
pub(super) fn judgements_in(findings: &Findings) -> impl Iterator<Item = &str> {
    let list = findings.mistakes.rsplit(' ').next().and_then(|word| word.strip_prefix(JUDGEMENTS_PREFIX));
    list.unwrap_or_default().split_terminator(',')
}

/// The mistakes that are saved in `findings`. A word that cannot be read is skipped.
pub(super) fn listed_in(findings: &Findings) -> impl Iterator<Item = Mistake> {
    findings.mistakes.split(' ').filter_map(Mistake::from_word)
}

/// Converts a saved cost, which is a whole number of hundredths, to points or chips.
pub(super) fn from_hundredths(hundredths: i64) -> f64 {
    hundredths as f64 / 100.0
}

/// Rounds a cost in points or chips to a whole number of hundredths, for saving.
fn to_hundredths(cost: f64) -> i64 {
    (cost * 100.0).round() as i64
}
