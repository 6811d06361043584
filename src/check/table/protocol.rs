//! The lines of the course's protocol. Letter case and punctuation do not matter.

use crate::table::{Action, Actor, Seat};

pub(super) const PERSON: Actor = Actor::Player(Seat::Player1);
pub(super) const ADVICE: &str = "Compare its lines with those that `blackjack table` prints, which are the course's.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Said {
    AskedBots,
    AskedBet,
    AskedAction,
    AskedAgain,
    /// With the round's number.
    Playing(Option<i64>, Actor),
    Bet(Actor, i64),
    Total(Actor, i64),
    Decided(Actor, Action),
    Result(Seat, Outcome),
    Summary(Seat, Record),
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Outcome {
    pub(super) won: bool,
    pub(super) chips: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Record {
    pub(super) won: i64,
    pub(super) lost: i64,
}

impl Said {
    /// Other text may stand before it, such as a question with no line end.
    pub(super) fn on(line: &str) -> Self {
        let lower = line.to_ascii_lowercase();
        let parts = lower.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        let words: Vec<_> = parts.filter(|word| word.contains(|c| c != '-')).collect();
        (0..words.len()).rev().find_map(|start| Self::at(&words[..start], &words[start..])).unwrap_or(Self::Other)
    }

    pub(super) const fn is_question(self) -> bool {
        matches!(self, Self::AskedBots | Self::AskedBet | Self::AskedAction | Self::AskedAgain)
    }

    fn at(before: &[&str], words: &[&str]) -> Option<Self> {
        let number = |word: &str| word.parse::<i32>().ok().map(i64::from);
        let round = if let [.., "round", round] = before { number(round) } else { None };
        Some(match *words {
            ["choose", "bot", "strategy", ..] => Self::AskedBots,
            ["how", "much", "do", "you", "want", "to", "bet", ..] => Self::AskedBet,
            ["decide", "your", "action", ..] => Self::AskedAction,
            ["want", "to", "play", "again", ..] => Self::AskedAgain,
            [who, "is", "playing", ..] => Self::Playing(round, actor(who)?),
            [who, "bet", chips, ..] => Self::Bet(actor(who)?, number(chips)?),
            [who, "s", "score", "is", total, ..] => Self::Total(actor(who)?, number(total)?),
            [who, _, "hit", ..] if round.is_some() => Self::Decided(actor(who)?, Action::Hit),
            [who, _, "hold", ..] if round.is_some() => Self::Decided(actor(who)?, Action::Hold),
            [who, "won", won, "times" | "time", "and", "lost", lost, ..] => {
                Self::Summary(seat(who)?, Record { won: number(won)?, lost: number(lost)? })
            }
            [who, verb @ ("won" | "lost"), chips, ..] if round.is_some() => {
                Self::Result(seat(who)?, Outcome { won: verb == "won", chips: number(chips)? })
            }
            _ => return None,
        })
    }
}

fn seat(word: &str) -> Option<Seat> {
    ["player1", "bot1", "bot2"].iter().position(|&name| name == word).map(|index| Seat::ALL[index])
}

fn actor(word: &str) -> Option<Actor> {
    if word == "dealer" { Some(Actor::Dealer) } else { seat(word).map(Actor::Player) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decision_or_a_result_needs_its_round_and_is_no_question() {
        for line in ["Bot1 #2 HIT", "Bot1 #2 HOLD", "Bot1 won 30 chips"] {
            let said = Said::on(&format!("Round 3: {line}"));
            assert!(said != Said::Other && !said.is_question(), "{line}");
            assert_eq!(Said::on(line), Said::Other);
        }
    }
}
