//! Phrases about a solitaire board.

use super::{count, hand_total};
use crate::solitaire::scoring::{HandCategory, point_table};
use crate::solitaire::{BEST_SCORE, Board, Line, LineScore, WINNING_SCORE};

/// The rows of solitaire's table of points, from the best hand down. Each is a name, such as `two-card 21`, and its
/// points.
pub fn named_point_table() -> Vec<(String, u8)> {
    let name = |category| match category {
        HandCategory::Blackjack => "two-card 21".into(),
        HandCategory::Exactly(21) => "other 21".into(),
        HandCategory::Exactly(total) => total.to_string(),
        HandCategory::AtMost(total) => format!("{total} or less"),
        HandCategory::Bust => "over 21".into(),
    };
    point_table().into_iter().map(|(category, points)| (name(category), points)).collect()
}

/// Writes the total of a row or column in few characters: `17`, or `7/17` while its ace may still count as 1 or 11.
pub fn short_total(line: &LineScore) -> String {
    let total = line.hand().running_total();
    if total.is_soft() && line.free() > 0 {
        format!("{}/{}", total.hard, total.value())
    } else {
        total.value().to_string()
    }
}

/// Describes the total of a row or column, as in `soft 17`, `24 bust` and `blackjack`. Only an unfinished line is
/// called soft, and only a finished one a blackjack.
pub fn line_total(line: &LineScore) -> String {
    let hand = line.hand();
    match line.free() {
        // Two cards that make 21 are not a blackjack while the line has free spots.
        1.. if hand.is_soft() => format!("soft {}", hand.total()),
        // In a finished line the ace cannot change any more, so the total is not called soft.
        0 if hand.is_soft() && !hand.is_blackjack() => hand.total().to_string(),
        _ => hand_total(hand),
    }
}

/// Whether a row or column is finished, and whether it can still score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineState {
    /// The line has free spots, and can still end at 21 or less.
    Open,
    /// The line is not bust yet, but will be, whichever of the remaining cards fill it.
    Doomed,
    /// The total is over 21, whether or not the line is full.
    Bust,
    /// The line is full, and not bust.
    Done,
}

impl LineState {
    /// Finds whether `line` on `board` is open, doomed, bust or done.
    pub fn of(board: &Board, line: Line) -> Self {
        match board.line(line) {
            score if score.hand().is_bust() => Self::Bust,
            score if score.free() == 0 => Self::Done,
            _ if board.is_doomed(line) => Self::Doomed,
            _ => Self::Open,
        }
    }
}

/// Describes the total and the state of a row or column, as in `soft 17`, `24 bust`, `21, doomed to bust` and `20,
/// done, 5 points`.
pub fn line_status(board: &Board, line: Line) -> String {
    let score = board.line(line);
    match LineState::of(board, line) {
        LineState::Done => format!("{}, done, {}", line_total(&score), count(score.points(), "point")),
        LineState::Doomed => format!("{}, doomed to bust", line_total(&score)),
        LineState::Open | LineState::Bust => line_total(&score),
    }
}

/// Two sentences that tell the player whether a final solitaire score is a win, and what the best possible score is.
pub fn final_score_comment(score: u8) -> String {
    match score {
        BEST_SCORE.. => format!("A perfect board! {WINNING_SCORE} wins, and {BEST_SCORE} is the most possible."),
        WINNING_SCORE.. => format!("A win! {WINNING_SCORE} or more wins, and {BEST_SCORE} is the most possible."),
        _ => format!("{} short of a win at {WINNING_SCORE}. The most possible is {BEST_SCORE}.", WINNING_SCORE - score),
    }
}
