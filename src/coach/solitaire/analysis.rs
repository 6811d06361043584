//! Giving a value to every move of a solitaire position.
//!
//! A nearly full board is solved exactly. On any other board, every move is first searched a short way ahead, and then
//! the moves that are close to the best are searched further. Moves that are mirror images of each other are searched
//! once.

use std::sync::LazyLock;

use serde::Serialize;

use super::search::Search;
use super::state::{BoardState, discards_left, grid_values};
use super::symmetry::canonical;
use crate::coach::order::sort_highest_first;
use crate::solitaire::{BEST_SCORE, Position, Spot};

/// A solitaire move and its value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RatedMove {
    #[serde(rename = "move")]
    spot: Spot,
    value: f64,
}

impl RatedMove {
    /// The spot where the card goes.
    pub const fn spot(&self) -> Spot {
        self.spot
    }

    /// The expected final score, with best play after this move.
    pub const fn value(&self) -> f64 {
        self.value
    }
}

/// The coach's values for all the moves of a position. Serialising an analysis gives the output of `analyze --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Analysis {
    moves: Vec<RatedMove>,
    exact: bool,
}

impl Analysis {
    /// Every move of [`Position::moves`], best first. Equal moves come in the order of their spots.
    pub fn moves(&self) -> &[RatedMove] {
        &self.moves
    }

    /// The move with the highest value, which is the first of [`Self::moves`].
    pub fn best(&self) -> RatedMove {
        self.moves[0]
    }

    /// The value of playing on `spot`; `None` if that move is not legal. All discard spots count as one.
    pub fn value_of(&self, spot: Spot) -> Option<f64> {
        let is_same_move = |rated: &&RatedMove| rated.spot == spot || (rated.spot.is_discard() && spot.is_discard());
        self.moves.iter().find(is_same_move).map(RatedMove::value)
    }

    /// Whether every value was computed with no approximation.
    pub const fn is_exact(&self) -> bool {
        self.exact
    }
}

/// The full analysis solves a position exactly if it has this many open spots or fewer.
pub(crate) const MAX_EXACT_OPEN_SPOTS: u32 = 7;

/// Values are rounded to multiples of 1 divided by this, so that moves which differ only in the order of a sum are
/// equal.
const ROUNDING_SCALE: f64 = 1e9;

/// How much work an analysis does.
#[derive(Clone, Copy)]
pub(crate) struct SearchLimits {
    /// A position with this many open spots or fewer is solved exactly.
    pub(crate) max_exact_open_spots: u32,
    /// How many cards ahead every move is searched.
    pub(crate) min_depth: u8,
    /// How many cards ahead a move is searched if it stays close to the best move.
    pub(crate) max_depth: u8,
}

impl SearchLimits {
    /// The limits of the full analysis. With fewer open spots there are fewer moves, so it looks further in the same
    /// time.
    fn standard(open_spots: u32) -> Self {
        let (min_depth, max_depth) = match open_spots {
            ..=8 => (3, 3),
            9..=10 => (2, 3),
            11..=13 => (1, 3),
            _ => (1, 2),
        };
        Self { max_exact_open_spots: MAX_EXACT_OPEN_SPOTS, min_depth, max_depth }
    }
}

/// How many points below the best a move may be, and still be searched to `depth`. The gap shrinks with depth, because
/// each further card changes the values less.
fn max_gap_to_search(depth: u8) -> f64 {
    match depth {
        ..=1 => 0.5,
        2 => 0.25,
        _ => 0.1,
    }
}

/// Values every move. Values are exact when free grid spots and discards left number seven or fewer.
pub fn analyze(position: &Position) -> Analysis {
    analyze_with(position, SearchLimits::standard(BoardState::holding(position).open_spots()))
}

/// Values every move without looking ahead, which is much quicker than [`analyze`] and less accurate.
pub(crate) fn quick_analysis(position: &Position) -> Analysis {
    analyze_with(position, SearchLimits { max_exact_open_spots: 0, min_depth: 0, max_depth: 0 })
}

/// [`par`] to one decimal place, for text that may be shown before the coach's data has been downloaded.
pub(crate) const ROUNDED_PAR: f64 = 43.9;

/// The coach's expected score before the first card is turned up.
pub fn par() -> f64 {
    const DEPTH: u8 = 2;
    static PAR: LazyLock<f64> = LazyLock::new(|| Search::default().points_to_come(&BoardState::start(), DEPTH));
    *PAR
}

/// One or more moves that lead to mirror images of the same board, and so have the same value.
struct MoveGroup {
    spots: Vec<Spot>,
    /// The state after any of the moves, in its canonical form.
    state: BoardState,
    /// The board's score straight after the move.
    score: f64,
    /// The latest estimate of the final score.
    value: f64,
}

/// Values every move of `position`, searching as far as `limits` allow.
pub(crate) fn analyze_with(position: &Position, limits: SearchLimits) -> Analysis {
    let exact = BoardState::holding(position).open_spots() <= limits.max_exact_open_spots;
    let mut groups = group_mirror_moves(position);
    let mut search = Search::default();
    if exact {
        for group in &mut groups {
            group.value = group.score + search.endgame.solve(&group.state);
        }
    } else {
        estimate_values(&mut groups, &mut search, limits);
    }
    Analysis { moves: moves_best_first(groups), exact }
}

/// Sets each group's value by searching to the minimum depth. Then searches the groups that are close to the best, one
/// card deeper each time, until only one is close or the maximum depth is reached.
fn estimate_values(groups: &mut [MoveGroup], search: &mut Search, limits: SearchLimits) {
    for group in groups.iter_mut() {
        group.value = group.score + search.points_to_come(&group.state, limits.min_depth);
    }
    for depth in limits.min_depth + 1..=limits.max_depth {
        let best_value = groups.iter().map(|group| group.value).fold(0.0, f64::max);
        let cutoff = best_value - max_gap_to_search(depth);
        let close_groups: Vec<_> = groups.iter_mut().filter(|group| group.value >= cutoff).collect();
        if close_groups.len() < 2 {
            break;
        }
        for group in close_groups {
            group.value = group.score + search.points_to_come(&group.state, depth);
        }
    }
}

/// Lists every move with its group's value, best first. Equal moves come in the order of their spots.
fn moves_best_first(groups: Vec<MoveGroup>) -> Vec<RatedMove> {
    let mut moves = Vec::new();
    for group in groups {
        let possible_value = group.value.clamp(group.score, BEST_SCORE.into());
        let value = (possible_value * ROUNDING_SCALE).round() / ROUNDING_SCALE;
        for spot in group.spots {
            moves.push(RatedMove { spot, value });
        }
    }
    sort_highest_first(&mut moves, |rated| -f64::from(rated.spot.number()));
    sort_highest_first(&mut moves, |rated| rated.value);
    moves
}

/// Puts the legal moves into groups of mirror images. The groups' values are not computed yet.
fn group_mirror_moves(position: &Position) -> Vec<MoveGroup> {
    let mut groups: Vec<MoveGroup> = Vec::new();
    for spot in position.moves() {
        let Ok(board) = position.after(spot) else { continue };
        let state = BoardState::new(&canonical(&grid_values(&board)), discards_left(&board), position.unseen());
        let score = f64::from(board.score());
        match groups.iter_mut().find(|group| group.state == state && group.score == score) {
            Some(group) => group.spots.push(spot),
            None => groups.push(MoveGroup { spots: vec![spot], state, score, value: 0.0 }),
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_rounded_par_is_the_real_one() {
        assert!((super::par() - super::ROUNDED_PAR).abs() <= 0.05);
    }
}
