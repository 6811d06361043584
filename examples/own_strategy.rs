//! Writes a solitaire strategy, and measures it against a built-in one on the same deals.
//! `own_table_strategy.rs` does the same for the table.
//!
//! `cargo run --release --example own_strategy`

use blackjack::arena::{self, Simulation};
use blackjack::cards::Dice;
use blackjack::solitaire::{Position, Spot, Strategy};

/// The strategy that takes the first spot with the fewest bust hands through it.
struct NeverBust;

impl Strategy for NeverBust {
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        let bust_hands = |spot: &Spot| {
            let board = position.after(*spot).expect("the move is legal");
            // A discard spot has no row or column.
            let lines = spot.lines().into_iter().flatten();
            lines.filter(|&line| board.line(line).hand().is_bust()).count()
        };
        position.moves().min_by_key(bust_hands).expect("a position has a move")
    }
}

fn main() -> Result<(), arena::Error> {
    let report = Simulation::solitaire().player("never bust", || Box::new(NeverBust)).built_in("greedy")?.run()?;
    for player in report.players() {
        let result = player.result();
        println!("{:<12}{:>6.2} +/- {:.2}", player.name(), result.mean(), result.margin().unwrap_or(f64::NAN));
    }
    Ok(())
}
