//! Judging the final scores that a program printed.

use super::final_score::{PrintedScore, find_final_scores};
use super::{BOARD_MISMATCH_ADVICE, FinishedGame, causes, grid_lines};
use crate::check::CheckOptions;
use crate::check::report::{Rule, UnreadReason};
use crate::check::tally::{Requirement, Tally, Violation};
use crate::check::text::excerpt;
use crate::solitaire::{Board, Line};
use crate::wording::{capitalized, count, line_total};

const SCORE_IS_RIGHT: Requirement = Requirement::new(
    Rule::Score,
    "game",
    "Each of the four rows and five columns scores 10 for a blackjack, 7 for any other 21, \
     5, 4, 3 and 2 for 20 to 17, 1 for less and 0 for more.",
);

/// Compares each game's printed score with the right one, and records the results and any likely cause in `tally`.
/// Returns how many of the games could be judged.
pub(super) fn judge_scores(games: &[FinishedGame], options: &CheckOptions, tally: &mut Tally) -> usize {
    let mut judged = Vec::new();
    for (game, printed) in games.iter().zip(find_final_scores(games, options.score_pattern.as_ref())) {
        let reason = |message: &str, advice: &str| UnreadReason::new(message, excerpt(&game.ending), advice);
        match (printed, &game.doubt) {
            (None, _) if options.score_pattern.is_some() => tally.mark_unread(reason(
                "The game ended, but --score-pattern found no number.",
                "Change it so that its first group is the final score.",
            )),
            (None, _) => tally.mark_unread(reason(
                "The game ended, but no number was found that is surely the final score.",
                "Point at it with --score-pattern, as in --score-pattern \"You made (\\d+)\".",
            )),
            (Some(printed), Some(doubt)) if printed.score != u64::from(game.board.score()) => {
                tally.mark_unread(reason(doubt, BOARD_MISMATCH_ADVICE));
            }
            (Some(printed), _) => {
                tally.record(&SCORE_IS_RIGHT, score_violation(&game.board, printed));
                judged.push((game.board, printed.score));
            }
        }
    }
    if let Some(cause) = causes::find_cause(&judged) {
        tally.set_cause(&SCORE_IS_RIGHT, cause);
    }
    judged.len()
}

/// The violation if the `printed` score is wrong for `board`. Its example shows the board and every hand's points.
fn score_violation(board: &Board, printed: PrintedScore<'_>) -> Option<Violation> {
    let right_score = u64::from(board.score());
    if printed.score == right_score {
        return None;
    }
    let mut example = grid_lines(board);
    example.push(String::new());
    for line in Line::ALL {
        let name = capitalized(line);
        let score = board.line(line);
        let points = count(score.points(), "point");
        example.push(format!("{name:<9} {:<19} {:>9}: {points}", score.hand(), line_total(&score)));
    }
    example.push(String::new());
    example.extend(excerpt(&format!("It printed: {}", printed.line.trim())));
    Some(Violation {
        message: format!("The program scored this board {}, but it scores {right_score}.", printed.score),
        example,
        size: printed.score.abs_diff(right_score).try_into().unwrap_or(usize::MAX),
    })
}
