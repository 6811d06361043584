//! Decides when a missed exercise comes back. The saved record of such an exercise is called a drill.

use jiff::{SignedDuration, Timestamp};

use super::{Exercise, ExerciseSource, PracticePosition};
use crate::history::in_microseconds;
use crate::history::storage::Drill;

/// How long a drill waits, by the number of right answers since its last wrong answer.
const WAITS: [SignedDuration; 5] =
    [SignedDuration::from_mins(2), almost_days(1), almost_days(3), almost_days(10), almost_days(30)];
/// After this many right answers in a row, a drill has been learnt and never comes back.
const LEARNT_STREAK: u32 = WAITS.len() as u32;

/// Six hours less than this many days, so that a person who practises at about the same time each day finds
/// a drill due.
const fn almost_days(days: i64) -> SignedDuration {
    SignedDuration::from_hours(24 * days - 6)
}

/// Whether the drill's wait is over, or comes from a wrong clock. A drill that has been learnt is never due.
pub fn is_due(drill: &Drill, now: Timestamp) -> bool {
    drill.due.is_some_and(|due| due <= now) || drill.has_wrong_date(now)
}

/// The drill to save after the first try at `exercise`. `earlier` is the position's saved drill, if it has one.
/// Returns `None` if nothing needs to be saved.
pub fn drill_after_answer(
    exercise: &Exercise<impl PracticePosition>,
    is_right: bool,
    earlier: Option<&Drill>,
    now: Timestamp,
) -> Option<Drill> {
    let streak = match earlier {
        _ if !is_right => 0,
        Some(drill) if is_due(drill, now) => drill.streak.saturating_add(1),
        // The drill is not due, for example because the same answer was sent twice.
        Some(_) => return None,
        // A mistake from a game is saved as learnt, so that it is not shown again.
        None if matches!(exercise.source, ExerciseSource::Game(..)) => LEARNT_STREAK,
        None => return None,
    };
    let due = WAITS.get(streak as usize).and_then(|&wait| now.checked_add(wait).ok()).map(in_microseconds);
    Some(Drill { position: exercise.position.drill_key(), pattern: exercise.pattern.name().into(), streak, due })
}
