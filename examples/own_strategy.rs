//! Writes a solitaire strategy, and measures it against a built-in one on the same deals.
//! `own_table_strategy.rs` does the like for the table.
//!
//! `cargo run --release --example own_strategy`

use blackjack::arena::{self, Simulation};
use blackjack::cards::Dice;
use blackjack::solitaire::{Position, Spot, Strategy};

/// Takes the first spot that busts neither its row nor its column.
struct NeverBust;

impl Strategy for NeverBust {
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        let busts = |spot: &Spot| {
            let board = position.after(*spot).expect("the move is legal");
            spot.lines().into_iter().flatten().filter(|&line| board.line(line).hand().is_bust()).count()
        };
        position.moves().min_by_key(busts).expect("a position has a move")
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
