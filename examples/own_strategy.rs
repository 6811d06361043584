//! Writes a strategy for each game, and measures it against a built-in one on the same deals.
//!
//! `cargo run --release --example own_strategy`

use blackjack::arena::{self, Report, Simulation};
use blackjack::cards::Luck;
use blackjack::solitaire::{self, Position, Spot};
use blackjack::table::{self, Action, Bet, Bot, View};

/// Takes the first spot that busts neither its row nor its column.
struct NeverBust;

impl solitaire::Strategy for NeverBust {
    fn choose(&mut self, position: &Position, _: &mut Luck) -> Spot {
        let busts = |spot: &Spot| {
            let board = position.after(*spot).expect("the move is legal");
            spot.lines().into_iter().flatten().filter(|&line| board.line(line).hand().is_bust()).count()
        };
        position.moves().min_by_key(busts).expect("a position has a move")
    }
}

/// Bets just under the high-risk bots, so that the dealer hunts them instead.
struct Shadow;

impl table::Strategy for Shadow {
    fn bet(&mut self, view: View<'_>, _: &mut Luck) -> Bet {
        let position = view.position();
        if position.player(position.seat()).net_wins() >= 2 { Bet::MIN } else { Bet::clamped(49) }
    }

    fn action(&mut self, view: View<'_>, _: &mut Luck) -> Action {
        if view.hand().total() < 15 { Action::Hit } else { Action::Hold }
    }
}

fn main() -> Result<(), arena::Error> {
    show(&Simulation::solitaire().player("never bust", || Box::new(NeverBust)).built_in("greedy")?.run()?);
    show(&Simulation::table(Bot::HighRisk, 100).player("shadow", || Box::new(Shadow)).built_in("low-risk")?.run()?);
    Ok(())
}

fn show(report: &Report) {
    for player in report.players() {
        let result = player.result();
        println!("{:<12}{:>7.2} +/- {:.2}", player.name(), result.mean(), result.margin().unwrap_or(f64::NAN));
    }
}
