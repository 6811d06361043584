//! When a position comes back.

use jiff::{SignedDuration, Timestamp};

use super::{Exercise, Puzzle, Source};
use crate::history::in_microseconds;
use crate::history::storage::Drill;

/// The wait after a wrong answer, and after each right one since. One more, and it has been learnt.
/// Days are short by some hours, so that whoever practises each evening finds them due.
const WAITS: [SignedDuration; 5] = [SignedDuration::from_mins(2), days(1), days(3), days(10), days(30)];

const fn days(days: i64) -> SignedDuration {
    SignedDuration::from_hours(24 * days - 6)
}

pub fn is_due(drill: &Drill, now: Timestamp) -> bool {
    drill.due.is_some_and(|due| due <= now)
}

/// The drill after a first try, if that changes anything.
pub fn after_answer(
    exercise: &Exercise<impl Puzzle>,
    is_right: bool,
    before: Option<&Drill>,
    now: Timestamp,
) -> Option<Drill> {
    let streak = match before {
        _ if !is_right => 0,
        // An answer that is sent twice counts once.
        Some(drill) => is_due(drill, now).then(|| drill.streak.saturating_add(1))?,
        // A mistake from a game is noted as learnt, so that it is not served again.
        None => matches!(exercise.source, Source::Game(..)).then_some(WAITS.len() as u32)?,
    };
    let due = WAITS.get(streak as usize).and_then(|&wait| now.checked_add(wait).ok()).map(in_microseconds);
    Some(Drill { position: exercise.position.key(), pattern: exercise.pattern.name().into(), streak, due })
}
