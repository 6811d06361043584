//! A round with its place in the game, which is what a report needs to show it as an example.

use super::log::RoundLog;
use crate::check::tally::Violation;
use crate::table::Actor;
use crate::wording::signed;

/// In an example's size, one card outweighs the round's number.
const SIZE_OF_A_CARD: usize = 1000;

/// A round, with its number and the standings before it.
pub(super) struct RoundInGame<'a> {
    pub(super) log: &'a RoundLog,
    /// The round's number, from 1.
    pub(super) number: usize,
    /// Each seat's net wins before the round, going by the results that the program printed.
    pub(super) net_wins: [i64; 3],
}

impl RoundInGame<'_> {
    /// A violation whose example is this round. A report prefers the round with fewer cards, and then the earlier
    /// round.
    pub(super) fn violation(&self, message: String) -> Violation {
        let mut example = vec![format!("Round {}", self.number)];
        example.extend(Actor::ALL.map(|actor| self.example_line(actor)));
        Violation { message, example, size: SIZE_OF_A_CARD * self.log.card_count() + self.number }
    }

    /// The line of an example that shows this actor's turn, with a player's net wins and bet.
    fn example_line(&self, actor: Actor) -> String {
        let name = actor.to_string();
        let turn = self.log.turn(actor);
        match actor {
            Actor::Player(seat) => {
                let net_wins = signed(self.net_wins[seat.index()]);
                format!("{name:<8} net wins {net_wins:>3}, bet {:>3}: {}", turn.chips_bet(), turn.describe())
            }
            Actor::Dealer => format!("{name:<8} {:<21} {}", "", turn.describe()),
        }
    }
}
