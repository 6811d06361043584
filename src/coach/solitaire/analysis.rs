//! Valuing every move of a position.

use std::sync::LazyLock;

use serde::Serialize;

use super::search::Search;
use super::state::{State, discards_left, grid_values};
use super::symmetry::canonical;
use crate::coach::order::sort_highest_first;
use crate::solitaire::{BEST_SCORE, Position, Spot};

/// A move and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RatedMove {
    #[serde(rename = "move")]
    spot: Spot,
    value: f64,
}

impl RatedMove {
    /// Where the card goes.
    pub const fn spot(&self) -> Spot {
        self.spot
    }

    /// The expected final score, with best play from there.
    pub const fn value(&self) -> f64 {
        self.value
    }
}

/// What the coach makes of a position. It serialises as `analyze --json` prints it.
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

    /// The first of [`Self::moves`].
    pub fn best(&self) -> RatedMove {
        self.moves[0]
    }

    /// The value of playing on `spot`; `None` if it is no move. All discard spots count as one.
    pub fn value_of(&self, spot: Spot) -> Option<f64> {
        let same = |rated: &&RatedMove| rated.spot == spot || (rated.spot.is_discard() && spot.is_discard());
        self.moves.iter().find(same).map(RatedMove::value)
    }

    /// Whether every value was computed with no approximation.
    pub const fn is_exact(&self) -> bool {
        self.exact
    }
}

/// How hard to look at a position.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// Positions with this many open spots or fewer are solved.
    pub(crate) exact_from: u32,
    /// How many cards ahead every move is searched...
    pub(crate) all_moves: u8,
    /// ...and how many while it is still a close call.
    pub(crate) close_calls: u8,
}

impl Effort {
    pub(crate) const EXACT_FROM: u32 = 7;

    /// Fewer open spots mean fewer moves, so the same time looks further.
    fn standard(open_spots: u32) -> Self {
        let (all_moves, close_calls) = match open_spots {
            ..=8 => (3, 3),
            9..=10 => (2, 3),
            11..=13 => (1, 3),
            _ => (1, 2),
        };
        Self { exact_from: Self::EXACT_FROM, all_moves, close_calls }
    }
}

/// How near the best a move must be to be searched to each depth: deeper values move less.
fn close_call(depth: u8) -> f64 {
    match depth {
        ..=1 => 0.5,
        2 => 0.25,
        _ => 0.1,
    }
}

/// Values every move. Values are exact when free grid spots and discards left number seven or fewer.
pub fn analyze(position: &Position) -> Analysis {
    analyze_with(position, Effort::standard(State::holding(position).open_spots()))
}

/// What the network alone makes of a position.
pub(crate) fn quick_analysis(position: &Position) -> Analysis {
    analyze_with(position, Effort { exact_from: 0, all_moves: 0, close_calls: 0 })
}

/// [`par`] to one decimal place, for where the coach's data may not have come.
pub(crate) const ROUNDED_PAR: f64 = 43.9;

/// The coach's expected score before the first card is turned up.
pub fn par() -> f64 {
    static PAR: LazyLock<f64> = LazyLock::new(|| Search::default().points_to_come(&State::start(), 2));
    *PAR
}

/// Where one or more mirror-image moves lead.
struct Candidate {
    spots: Vec<Spot>,
    state: State,
    points: f64,
    value: f64,
}

pub(crate) fn analyze_with(position: &Position, effort: Effort) -> Analysis {
    let exact = State::holding(position).open_spots() <= effort.exact_from;
    let (mut candidates, mut search) = (candidates(position), Search::default());
    for Candidate { state, points, value, .. } in &mut candidates {
        let to_come = if exact { search.endgame.solve(state) } else { search.points_to_come(state, effort.all_moves) };
        *value = *points + to_come;
    }
    for depth in (effort.all_moves + 1..=effort.close_calls).filter(|_| !exact) {
        let cutoff = candidates.iter().map(|candidate| candidate.value).fold(0.0, f64::max) - close_call(depth);
        let close: Vec<_> = candidates.iter_mut().filter(|candidate| candidate.value >= cutoff).collect();
        if close.len() < 2 {
            break;
        }
        for Candidate { state, points, value, .. } in close {
            *value = *points + search.points_to_come(state, depth);
        }
    }
    let rated = |candidate: Candidate| {
        // Rounding lets moves that differ only by the order of a sum tie.
        let value = (candidate.value.clamp(candidate.points, BEST_SCORE.into()) * 1e9).round() / 1e9;
        candidate.spots.into_iter().map(move |spot| RatedMove { spot, value })
    };
    let mut moves: Vec<_> = candidates.into_iter().flat_map(rated).collect();
    sort_highest_first(&mut moves, |rated| -f64::from(rated.spot.number()));
    sort_highest_first(&mut moves, |rated| rated.value);
    Analysis { moves, exact }
}

fn candidates(position: &Position) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for (spot, board) in position.moves().filter_map(|spot| Some((spot, position.after(spot).ok()?))) {
        let state = State::new(&canonical(&grid_values(&board)), discards_left(&board), position.unseen());
        let points = f64::from(board.score());
        match candidates.iter_mut().find(|candidate| candidate.state == state && candidate.points == points) {
            Some(mirror) => mirror.spots.push(spot),
            None => candidates.push(Candidate { spots: vec![spot], state, points, value: 0.0 }),
        }
    }
    candidates
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_rounded_par_is_the_real_one() {
        assert!((super::par() - super::ROUNDED_PAR).abs() <= 0.05);
    }
}
