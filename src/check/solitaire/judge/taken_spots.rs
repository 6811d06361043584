//! Judging how a program refuses a spot that is taken, and what that does to the rest of its game.

use std::collections::HashSet;

use super::grid_of;
use super::messages::UsualLines;
use crate::check::program::ProgramState;
use crate::check::report::{Picture, Rule};
use crate::check::solitaire::play::game::{GameEnd, GameLog, Move, Step};
use crate::check::solitaire::play::wording::Wording;
use crate::check::tally::{Requirement, Tally, Violation};
use crate::check::text::{excerpt, without_repeats};
use crate::solitaire::Spot;

pub(in crate::check) const TAKEN_SPOT_IS_REFUSED: Requirement = Requirement::new(
    Rule::TakenSpot,
    "attempt",
    "A spot that is taken is refused, and the same card is asked for again.",
);
const REFUSAL_HAS_A_MESSAGE: Requirement =
    Requirement::new(Rule::TakenSpot, "attempt", "A spot that is taken gets an error message.");
const REFUSAL_CHANGES_NOTHING: Requirement =
    Requirement::new(Rule::TakenSpot, "game", "After a refused spot, the game goes on as if it had not been named.");
pub(super) const FREE_SPOT_IS_ACCEPTED: Requirement =
    Requirement::new(Rule::TakenSpot, "move", "Any free spot can be played, and up to four cards can be discarded.");

/// A program with this many faults at taken spots gets no more of them, so that its other games can be judged.
const ENOUGH_FAULTS: usize = 4;
/// The most games that try taken spots.
const MAX_GAMES_WITH_TRIES: usize = 20;
/// A program may check only some of the discard spots, so a fifth discard is tried this often.
const FIFTH_DISCARDS_WANTED: usize = 6;

/// The evidence from the taken spots of all the games of one program.
#[derive(Default)]
pub(super) struct TakenSpotJudge {
    tried_grid_spots: HashSet<Spot>,
    fifth_discards: usize,
    games_with_tries: usize,
    /// The faults that came later in a game with a try. The try may have caused them, which only other games can show.
    suspects: Vec<(Requirement, Violation)>,
}

impl TakenSpotJudge {
    /// The grid spots that have not been tried, or `None` if no game needs to try anything.
    pub(super) fn spots_to_try(&self, tally: &Tally) -> Option<Vec<Spot>> {
        let spots: Vec<_> = Spot::grid().filter(|spot| !self.tried_grid_spots.contains(spot)).collect();
        let unexplained = self.suspects.iter().filter(|(requirement, _)| tally.violation_count(requirement.rule) == 0);
        let has_enough_faults = tally.violation_count(Rule::TakenSpot) + unexplained.count() >= ENOUGH_FAULTS;
        let is_done = spots.is_empty() && self.fifth_discards >= FIFTH_DISCARDS_WANTED;
        (!is_done && !has_enough_faults && self.games_with_tries < MAX_GAMES_WITH_TRIES).then_some(spots)
    }

    /// Judges each try at a taken spot, and counts the free spots that were accepted. Returns whether the game ended
    /// because the program failed to refuse a taken spot.
    pub(super) fn judge_tries(
        &mut self,
        log: &GameLog<'_>,
        usual_lines: &UsualLines,
        wording: &Wording,
        tally: &mut Tally,
    ) -> bool {
        self.fifth_discards += usize::from(log.offered_no_fifth_discard);
        self.games_with_tries += usize::from(log.steps.iter().any(|step| matches!(step.action, Move::TryTaken(_))));
        for (index, step) in log.steps.iter().enumerate() {
            let is_last = index + 1 == log.steps.len();
            let Move::TryTaken(spot) = step.action else {
                if !is_last {
                    tally.record_obeyed(&FREE_SPOT_IS_ACCEPTED);
                }
                continue;
            };
            let situation = describe_try(spot, index > 0 && log.steps[index - 1].action == step.action);
            if is_last {
                let Some(reaction) = wrong_reaction(&log.end, step, spot) else { return false };
                let mut violation = log.dialogue.violation(format!("{situation}, the program {reaction}."));
                let right = grid_of(&step.board);
                let overwritten = step.reply.grids().pop().filter(|shown| *shown != right);
                violation.picture = overwritten.map(|shown| Picture::Boards { shown, right });
                tally.record_violation(&TAKEN_SPOT_IS_REFUSED, violation);
                return true;
            }
            tally.record_obeyed(&TAKEN_SPOT_IS_REFUSED);
            if spot.is_discard() {
                self.fifth_discards += 1;
            } else {
                self.tried_grid_spots.insert(spot);
            }
            // A program with a word for a discard may just stop offering that word.
            if !spot.is_discard() || wording.discards_by_number() {
                let is_silent = step.reply.wording.iter().all(|line| usual_lines.contains(line));
                let violation = is_silent.then(|| {
                    Violation::new(
                        format!("{situation}, the program asked again, but printed no error message."),
                        excerpt(&format!("> {spot}\n{}", step.reply.text)),
                        spot.index(),
                    )
                });
                tally.record(&REFUSAL_HAS_A_MESSAGE, violation);
            }
        }
        false
    }

    /// Records a `violation` of any rule. One that `is_after_try` waits until [`Self::finish`] knows its cause.
    pub(super) fn record(
        &mut self,
        requirement: Requirement,
        violation: Violation,
        is_after_try: bool,
        tally: &mut Tally,
    ) {
        if is_after_try {
            self.suspects.push((requirement, violation));
        } else {
            tally.record_violation(&requirement, violation);
        }
    }

    /// Blames the tries for a rule that was broken only in games with a try, and in none of the other `games`. So one
    /// bug costs one rule. Also records the tries that were never made.
    pub(super) fn finish(self, games: usize, tally: &mut Tally) {
        let has_enough_other_games = games >= 2 * self.games_with_tries;
        let mut caused_by_tries = without_repeats(self.suspects.iter().map(|(requirement, _)| requirement.rule));
        caused_by_tries.retain(|&rule| {
            let times = self.suspects.iter().filter(|(requirement, _)| requirement.rule == rule).count();
            let is_frequent = times > 1 && 2 * times >= self.games_with_tries;
            let has_faulty_tries = tally.violation_count(Rule::TakenSpot) > 0;
            has_enough_other_games && tally.violation_count(rule) == 0 && (is_frequent || has_faulty_tries)
        });
        for (requirement, violation) in self.suspects {
            if caused_by_tries.contains(&requirement.rule) {
                let message = format!("{} That happens only after a taken spot has been named.", violation.message);
                tally.record_violation(&REFUSAL_CHANGES_NOTHING, Violation { message, ..violation });
            } else {
                tally.record_violation(&requirement, violation);
            }
        }
        for spot in Spot::grid().filter(|spot| !self.tried_grid_spots.contains(spot)) {
            tally.add_unseen(Rule::TakenSpot, format!("spot {spot} named when it is taken"));
        }
        if self.fifth_discards == 0 {
            tally.add_unseen(Rule::TakenSpot, "a fifth discard");
        }
    }
}

/// The start of a sentence about a try at the taken `spot`.
fn describe_try(spot: Spot, is_repeated: bool) -> String {
    match (spot.is_discard(), is_repeated) {
        (true, _) => "All four discard spots were taken. When a fifth discard was tried".into(),
        (false, false) => format!("Spot {spot} was taken. When it was named"),
        (false, true) => format!("Spot {spot} was taken. When it was named for the second time running"),
    }
}

/// What the program did wrong, in a game that had this `end` right after the try at `spot` in `step`. Returns `None` if
/// the game ended for a reason that is not the program's.
fn wrong_reaction(end: &GameEnd, step: &Step, spot: Spot) -> Option<String> {
    let card = step.card;
    let is_on_spot = || step.reply.grids().iter().any(|grid| grid.get(spot.index()) == Some(&Some(card)));
    Some(match end {
        GameEnd::WentOn(_) if is_on_spot() => format!("put {card} on top of {}", step.board.card(spot)?),
        GameEnd::WentOn(next) => format!("went on to {next}, and did not ask for {card} again"),
        GameEnd::Ended(ProgramState::Exited(exit)) => format!("ended ({})", exit.status),
        GameEnd::Ended(ProgramState::TimedOut(_) | ProgramState::TooMuchOutput) => "never asked again".into(),
        _ => return None,
    })
}
