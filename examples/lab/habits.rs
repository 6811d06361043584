//! Measuring how the solitaire coach plays, to find ideas for rules that people can learn.

use std::collections::BTreeMap;

use blackjack::solitaire::{Board, Line, Spot};

use crate::solitaire::play_game;

/// How many cards at the start of a game count as early.
const EARLY_CARDS: usize = 8;
/// The number of one spot of each kind: an outer column, an inner column of a long row, a short row, and a discard.
const SPOT_OF_EACH_KIND: [u8; 4] = [1, 2, 11, 17];
/// How many cards a full grid holds.
const GRID_SPOTS: usize = 16;

/// The measurements of one figure so far.
#[derive(Default)]
struct RunningMean {
    sum: f64,
    count: f64,
}

/// The figures that are being measured, by the label under which each is printed.
#[derive(Default)]
struct Habits(BTreeMap<String, RunningMean>);

impl Habits {
    /// Adds one measurement to the mean with this label. `true` counts as 1 and `false` as 0, so their mean is a share.
    fn record(&mut self, label: String, measurement: impl Into<f64>) {
        let mean = self.0.entry(label).or_default();
        mean.sum += measurement.into();
        mean.count += 1.0;
    }

    /// Records, for each kind of spot, whether an early card of this `value` was put on a spot of that kind.
    fn record_early_card(&mut self, value: u8, spot: Spot) {
        for kind in SPOT_OF_EACH_KIND.into_iter().filter_map(Spot::new).map(spot_kind) {
            self.record(format!("first {EARLY_CARDS} cards: share of {value:>2}s on {kind}"), kind == spot_kind(spot));
        }
    }

    /// Records the result of each line of `board` that the card just put on `spot` has finished.
    fn record_finished_lines(&mut self, board: &Board, spot: Spot) {
        for line in spot.lines().into_iter().flatten().map(|line| board.line(line)) {
            if line.free() == 0 {
                let kind = line_kind(line.line());
                self.record(format!("{kind}: points"), line.points());
                self.record(format!("{kind}: share bust"), line.hand().is_bust());
                self.record(format!("{kind}: share on 21"), line.hand().total() == 21);
            }
        }
    }

    /// Records whether a long row of the full `board` is bust, and how many of the game's cards were discarded.
    fn record_finished_game(&mut self, board: &Board, cards_played: usize) {
        let has_bust_long_row = Line::ALL[..2].iter().any(|&row| board.line(row).hand().is_bust());
        self.record("share of games with a long row bust".into(), has_bust_long_row);
        self.record("discards used".into(), (cards_played - GRID_SPOTS) as f64);
    }
}

/// The name for lines of this length, such as "long row".
fn line_kind(line: Line) -> &'static str {
    match line.spots().len() {
        2 => "outer column",
        3 => "short row",
        4 => "inner column",
        _ => "long row",
    }
}

/// The name for spots like this one: "discard", or the kinds of its row and column, such as "long row x outer column".
fn spot_kind(spot: Spot) -> String {
    match spot.lines() {
        Some([row, column]) => format!("{} x {}", line_kind(row), line_kind(column)),
        None => "discard".into(),
    }
}

/// Plays this many `games` with the `fast` player, and prints where it puts early cards and how its hands end.
pub fn print_habits(games: u32) {
    let mut habits = Habits::default();
    for deal in 0..games {
        for (turn, (position, spot)) in play_game(deal, 0.0).into_iter().enumerate() {
            let board = position.after(spot).expect("the move is legal");
            if turn < EARLY_CARDS {
                habits.record_early_card(position.card().value(), spot);
            }
            habits.record_finished_lines(&board, spot);
            if board.is_full() {
                habits.record_finished_game(&board, turn + 1);
            }
        }
    }
    for (label, RunningMean { sum, count }) in habits.0 {
        println!("{label}: {:.3}", sum / count);
    }
}
