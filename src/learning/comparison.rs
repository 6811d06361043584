//! Comparing the person's game with a friend's and with the expert's, on the same deal.

use super::advice::solitaire::Advice;
use super::advice::{self, Grade};
use crate::history::{Decision, Engine, RecordedMove, Session};
use crate::table::Bot;
use crate::{coach, roster};

/// The expert's balance is worked out for at most this many rounds, because a page waits for it.
const MAX_EXPERT_ROUNDS: u32 = 1000;

/// The first decision at which two games on one deal differ. Until then, both players saw the same positions.
#[derive(Clone, Copy)]
pub struct FirstDifference {
    /// The number of the decision, counted from 1 as in a review.
    pub number: usize,
    own: Decision,
    friends: Decision,
}

/// Why two games have no decision that the coach can compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum NoDifference {
    #[strum(to_string = "Both games have the same moves, so this may be your own link.")]
    SameMoves,
    #[strum(to_string = "You and your friend made the same moves for as long as you both played.")]
    OneLeftSooner,
    /// Expert bots play differently when they know the length of the game, and in another version of the program.
    #[strum(to_string = "The expert bots played differently in your friend’s game, so your moves cannot be compared.")]
    BotsDiffered,
}

/// A move's name, its cost, and its grade.
struct JudgedMove {
    name: String,
    cost: f64,
    grade: Grade,
}

impl FirstDifference {
    /// Compares the two games decision by decision.
    pub fn find(own_game: &Session, friends_game: &Session) -> Result<Self, NoDifference> {
        let mut friends_decisions = friends_game.decisions();
        let mut own_decisions = own_game.decisions();
        for number in 1.. {
            let (own, friends) = match (own_decisions.next(), friends_decisions.next()) {
                (Some(own), Some(friends)) => (own, friends),
                (None, None) => break,
                _ => return Err(NoDifference::OneLeftSooner),
            };
            let is_same_move = match (own, friends) {
                (Decision::Solitaire(_, own), Decision::Solitaire(_, friends)) => {
                    own == friends || (own.is_discard() && friends.is_discard())
                }
                (Decision::Table(own_position, own), Decision::Table(friends_position, friends))
                    if own_position.with_rounds_left(None) == friends_position.with_rounds_left(None) =>
                {
                    own == friends
                }
                _ => return Err(NoDifference::BotsDiffered),
            };
            if !is_same_move {
                return Ok(Self { number, own, friends });
            }
        }
        Err(NoDifference::SameMoves)
    }

    /// Has the coach judge both moves, and says what they were and who was right.
    pub fn describe(&self) -> String {
        let (own, friends, margin) = match (self.own, self.friends) {
            (Decision::Solitaire(position, own), Decision::Solitaire(_, friends)) => {
                let advice = Advice::of(position);
                let [own, friends] = [own, friends].map(|spot| JudgedMove {
                    name: advice::solitaire::move_name(spot),
                    cost: advice.cost(spot),
                    grade: advice.grade(spot),
                });
                let margin = advice::solitaire::cost_in_points((own.cost - friends.cost).abs());
                (own, friends, margin)
            }
            (Decision::Table(position, own), Decision::Table(_, friends)) => {
                let analysis = coach::table::analyze(&position);
                let [own, friends] = [own, friends].map(|choice| {
                    let judgement = advice::table::Judgement::of(&position, &analysis, choice);
                    JudgedMove {
                        name: advice::table::move_name(choice),
                        cost: judgement.cost,
                        grade: judgement.grade(),
                    }
                });
                let margin = advice::table::cost_in_chips((own.cost - friends.cost).abs());
                (own, friends, margin)
            }
            _ => unreachable!("`find` pairs only decisions of the same game"),
        };
        let (better, who) = if own.cost < friends.cost { (&own, "You were") } else { (&friends, "Your friend was") };
        let verdict = if own.grade == Grade::Best && friends.grade == Grade::Best {
            "You were both right.".into()
        } else if own.cost == friends.cost {
            "Neither was the best move, and both cost the same.".into()
        } else if better.grade == Grade::Best {
            format!("{who} right, by {margin} on average.")
        } else {
            format!("Neither was the best move, but {} closer, by {margin} on average.", who.to_lowercase())
        };
        format!(
            "You parted ways at move {}: you chose {}, and your friend {}. {verdict}",
            self.number, own.name, friends.name
        )
    }
}

/// The expert's balance after `rounds` rounds in the person's seat of a table `game`.
///
/// Returns `None` for solitaire, and for more rounds than a page can wait for.
pub fn expert_balance(game: &Session, rounds: u32) -> Option<i64> {
    if rounds > MAX_EXPERT_ROUNDS {
        return None;
    }
    let mut replay = game.restarted();
    replay.plan_rounds(Some(rounds));
    let mut expert = roster::table_strategy(Bot::Expert);
    while replay.record().outcome.rounds < rounds.into() {
        let Engine::Table(table) = replay.engine() else { return None };
        let choice = table.consult(&mut *expert).map_or(RecordedMove::NextRound, RecordedMove::Play);
        replay.play(choice).ok()?;
    }
    Some(replay.record().outcome.score)
}
