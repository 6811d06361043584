//! The table strategy of `docs/table-coach.md` that a person can play from memory, and what it earns.
//!
//! `cargo run --release --example table_by_heart`

use blackjack::arena::{self, Simulation};
use blackjack::cards::Dice;
use blackjack::table::{Action, Bet, Bot, Seat, Strategy, View};

struct ByHeart {
    /// The bet while the dealer hunts the highest bidder.
    quiet_bet: Bet,
    hard_total_to_hold: u8,
}

impl Strategy for ByHeart {
    fn bet(&mut self, view: View<'_>, _: &mut Dice) -> Bet {
        match view.position().top_winner() {
            Some(Seat::Player1) => Bet::MIN,
            Some(_) => Bet::MAX,
            None => self.quiet_bet,
        }
    }

    fn action(&mut self, view: View<'_>, _: &mut Dice) -> Action {
        let (hand, losing_on_purpose) = (view.hand(), view.position().top_winner() == Some(Seat::Player1));
        let holds_on = if hand.is_soft() { 18 } else { self.hard_total_to_hold };
        if losing_on_purpose || hand.total() < holds_on { Action::Hit } else { Action::Hold }
    }
}

fn main() -> Result<(), arena::Error> {
    for (bots, chips, hard_total_to_hold) in [(Bot::Random, 30, 14), (Bot::LowRisk, 20, 13), (Bot::HighRisk, 55, 13)] {
        let quiet_bet = Bet::clamped(chips);
        let simulation = Simulation::table(bots, 100)
            .player("by heart", move || Box::new(ByHeart { quiet_bet, hard_total_to_hold }));
        let result = simulation.games(100_000).run()?.players()[0].result();
        println!(
            "beside {bots:<10}{:>+7.2} +/- {:.2} chips a round",
            result.mean(),
            result.margin().unwrap_or(f64::NAN)
        );
    }
    Ok(())
}
