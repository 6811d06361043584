//! A table strategy of your own, measured on the same deals as the one that the lessons teach.
//!
//! `cargo run --release --example own_table_strategy`

use blackjack::arena::{self, Simulation};
use blackjack::cards::Dice;
use blackjack::table::{Action, Bet, Bot, Seat, Strategy, View};

/// The strategy that bets the maximum while a bot is top winner, and so the dealer's target. It never risks a bust.
struct Shelter;

impl Strategy for Shelter {
    fn bet(&mut self, view: View<'_>, _: &mut Dice) -> Bet {
        match view.position().top_winner() {
            Some(Seat::Bot1 | Seat::Bot2) => Bet::MAX,
            Some(Seat::Player1) | None => Bet::MIN,
        }
    }

    fn action(&mut self, view: View<'_>, _: &mut Dice) -> Action {
        if view.hand().total() < 12 { Action::Hit } else { Action::Hold }
    }
}

fn main() -> Result<(), arena::Error> {
    let rounds_per_game = 100;
    let simulation = Simulation::table(Bot::LowRisk, rounds_per_game)
        .player("shelter", || Box::new(Shelter))
        .built_in("by-heart")?;
    let report = simulation.games(20_000).run()?;
    for player in report.players() {
        println!("{:<10}{:>+6.2} chips a round", player.name(), player.result().mean());
    }
    Ok(())
}
