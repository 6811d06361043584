//! Phrases about a solitaire board.

use super::{count, total};
use crate::solitaire::scoring::{Scored, point_table};
use crate::solitaire::{BEST_SCORE, Board, Line, LineScore, WINNING_SCORE};

/// Each kind of hand and its points, from the best.
pub fn points() -> Vec<(String, u8)> {
    let name = |hands| match hands {
        Scored::Blackjack => "two-card 21".into(),
        Scored::Exactly(21) => "other 21".into(),
        Scored::Exactly(total) => total.to_string(),
        Scored::AtMost(total) => format!("{total} or less"),
        Scored::Bust => "over 21".into(),
    };
    point_table().into_iter().map(|(hands, points)| (name(hands), points)).collect()
}

/// A line's total in few characters: `7/17` while its ace may still be either.
pub fn short_total(line: &LineScore) -> String {
    let total = line.hand().sum();
    if total.is_soft() && line.free() > 0 {
        format!("{}/{}", total.hard, total.value())
    } else {
        total.value().to_string()
    }
}

/// A solitaire line's total. Only a two-card column can end as a blackjack, and a finished line's
/// ace has no choice left.
pub fn line_total(line: &LineScore) -> String {
    let hand = line.hand();
    match line.free() {
        1.. if hand.is_soft() => format!("soft {}", hand.total()),
        0 if hand.is_soft() && !hand.is_blackjack() => hand.total().to_string(),
        _ => total(hand),
    }
}

/// How a line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineState {
    Open,
    /// Not bust yet, but no cards that are left can fill it without that.
    Doomed,
    Bust,
    Done,
}

impl LineState {
    pub fn of(board: &Board, line: Line) -> Self {
        match board.line(line) {
            score if score.hand().is_bust() => Self::Bust,
            score if score.free() == 0 => Self::Done,
            _ if board.is_doomed(line) => Self::Doomed,
            _ => Self::Open,
        }
    }
}

/// As in `soft 17`, `24 bust`, `21, doomed to bust` and `20, done, 5 points`.
pub fn line_status(board: &Board, line: Line) -> String {
    let score = board.line(line);
    match LineState::of(board, line) {
        LineState::Done => format!("{}, done, {}", line_total(&score), count(score.points(), "point")),
        LineState::Doomed => format!("{}, doomed to bust", line_total(&score)),
        LineState::Open | LineState::Bust => line_total(&score),
    }
}

/// How a final solitaire score stands.
pub fn verdict(score: u8) -> String {
    match score {
        BEST_SCORE.. => format!("A perfect board! {WINNING_SCORE} wins, and {BEST_SCORE} is the most possible."),
        WINNING_SCORE.. => format!("A win! {WINNING_SCORE} or more wins, and {BEST_SCORE} is the most possible."),
        _ => format!("{} short of a win at {WINNING_SCORE}. The most possible is {BEST_SCORE}.", WINNING_SCORE - score),
    }
}
