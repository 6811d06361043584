//! The figures behind the solitaire rules of thumb.

use std::collections::BTreeMap;

use blackjack::solitaire::{Line, Spot};

use crate::solitaire::play;

/// For each habit, the sum of its figure and the number of chances to show it.
#[derive(Default)]
struct Habits(BTreeMap<String, (f64, f64)>);

impl Habits {
    fn note(&mut self, habit: String, figure: impl Into<f64>) {
        let (sum, count) = self.0.entry(habit).or_default();
        (*sum, *count) = (*sum + figure.into(), *count + 1.0);
    }
}

fn shape(line: Line) -> &'static str {
    ["outer column", "short row", "inner column", "long row"][line.spots().len() - 2]
}

pub fn run(games: u32) {
    let mut habits = Habits::default();
    for deal in 0..games {
        for (turn, (position, spot)) in play(deal, 0.0).into_iter().enumerate() {
            let (value, board) = (position.card().value(), position.after(spot).expect("the move is legal"));
            let place = |spot: Spot| {
                spot.lines().map_or("discard".into(), |[row, column]| [shape(row), shape(column)].join(" x "))
            };
            if turn < 8 {
                for option in [1, 2, 11, 17].into_iter().filter_map(Spot::new).map(place) {
                    habits.note(format!("first 8 cards: share of {value:>2}s on {option}"), option == place(spot));
                }
            }
            for line in spot.lines().into_iter().flatten().map(|line| board.line(line)) {
                let (shape, hand) = (shape(line.line()), line.hand());
                if line.free() == 0 {
                    habits.note(format!("{shape}: points"), line.points());
                    habits.note(format!("{shape}: share bust"), hand.is_bust());
                    habits.note(format!("{shape}: share on 21"), hand.total() == 21);
                }
            }
            if board.is_full() {
                let bust_rows = Line::ALL[..2].iter().filter(|&&row| board.line(row).hand().is_bust()).count();
                habits.note("share of games with a long row bust".into(), bust_rows > 0);
                habits.note("discards used".into(), turn as f64 - 15.0);
            }
        }
    }
    for (habit, (sum, count)) in habits.0 {
        println!("{habit}: {:.3}", sum / count);
    }
}
