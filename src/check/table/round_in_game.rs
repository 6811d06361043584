//! A round with its place in the game, which is what a report needs to show it as an example.

use super::log::{LoggedMove, RoundLog};
use crate::check::report::{Picture, TurnPicture};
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
        self.violation_with(message, |_| None)
    }

    /// A violation in the turn of `actor`, with a few words for what the program `did`, and for what is `right`.
    pub(super) fn mistake(&self, actor: Actor, did: String, right: String, message: String) -> Violation {
        self.violation_with(message, |other| (other == actor).then(|| (did.clone(), right.clone())))
    }

    /// A violation in which `actor` has made the wrong move.
    pub(super) fn wrong_move(&self, actor: Actor, made: LoggedMove, message: String) -> Violation {
        let on_total = |verb| format!("{verb} on {}", made.total);
        self.mistake(actor, on_total(made.past_verb()), on_total(made.opposite_verb()), message)
    }

    fn violation_with(&self, message: String, mistake_of: impl Fn(Actor) -> Option<(String, String)>) -> Violation {
        let mut example = vec![format!("Round {}", self.number)];
        example.extend(Actor::ALL.map(|actor| self.example_line(actor)));
        let turns = Actor::ALL.map(|actor| {
            let turn = self.log.turn(actor);
            TurnPicture {
                name: actor.to_string(),
                net_wins_and_bet: self.net_wins.get(actor.index()).map(|&net_wins| (net_wins, turn.chips_bet())),
                cards: turn.last_hand().map_or(Vec::new(), |hand| hand.cards().into()),
                totals: turn.stages.iter().map(|stage| stage.total).collect(),
                mistake: mistake_of(actor),
            }
        });
        let size = SIZE_OF_A_CARD * self.log.card_count() + self.number;
        Violation::new(message, example, size).with_picture(Picture::Round { number: self.number, turns: turns.into() })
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
