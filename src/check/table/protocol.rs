//! Reading the lines of the course's protocol. Letter case and punctuation do not matter.

use crate::table::{Action, Actor, Seat};

/// The seat that a person plays, and that the checker plays in a check.
pub(super) const PERSON: Actor = Actor::Player(Seat::Player1);
/// The advice for a program whose lines are not those of the protocol.
pub(super) const PROTOCOL_ADVICE: &str =
    "Compare its lines with those that `blackjack table` prints, which are the course's.";

/// What one line of a table program's output means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ProtocolLine {
    /// `Choose Bot strategy`
    AskBots,
    /// `How much do you want to bet?`
    AskBet,
    /// `Decide your action`
    AskAction,
    /// `Do you want to play again?`
    AskPlayAgain,
    /// `Round 1: Bot1 is playing`
    TurnStart(Actor),
    /// `Bot1 bet 30`
    Bet(Actor, i64),
    /// `Round 1: Bot1's score is: 17`
    Total(Actor, i64),
    /// `Round 1: Bot1 #1 HIT`
    Decision(Actor, Action),
    /// `Round 1: Bot1 won 30 chips`
    Result(Seat, PrintedResult),
    /// `Bot1 won 1 times and lost 2 times`
    Summary(Seat, WinsAndLosses),
    /// Any line that is not part of the protocol.
    Other,
}

/// What a program says that one player won or lost in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PrintedResult {
    pub(super) won: bool,
    pub(super) chips: i64,
}

/// How many rounds a player has won and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct WinsAndLosses {
    pub(super) won: i64,
    pub(super) lost: i64,
}

/// A line of a program's output.
#[derive(Clone, Copy)]
pub(super) struct PrintedLine {
    pub(super) meaning: ProtocolLine,
    /// The number after the word `Round`, right before the protocol's phrase.
    pub(super) round: Option<i64>,
    /// Whether the line has nothing but that phrase. Otherwise it may be a remark that only has the same words.
    pub(super) is_exact: bool,
}

impl PrintedLine {
    /// Reads the last protocol phrase in `line`. Other text may stand before it, such as a question that had no line
    /// end.
    pub(super) fn read(line: &str) -> Self {
        let lower_case = line.to_ascii_lowercase();
        // A minus sign stays with its number, but a run of dashes is no word.
        let parts = lower_case.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        let words: Vec<_> = parts.filter(|part| part.contains(|c| c != '-')).collect();
        let phrase_at = |start: usize| {
            let round = if let [.., "round", round] = words[..start] { number(round) } else { None };
            let (meaning, length) = ProtocolLine::parse_phrase(&words[start..], round.is_some())?;
            let is_exact = start + length == words.len() && (round.is_some() || start == 0);
            Some(Self { meaning, round, is_exact })
        };
        let other = Self { meaning: ProtocolLine::Other, round: None, is_exact: false };
        (0..words.len()).rev().find_map(phrase_at).unwrap_or(other)
    }
}

fn number(word: &str) -> Option<i64> {
    word.parse::<i32>().ok().map(i64::from)
}

impl ProtocolLine {
    pub(super) fn parse(line: &str) -> Self {
        PrintedLine::read(line).meaning
    }

    pub(super) const fn is_question(self) -> bool {
        matches!(self, Self::AskBots | Self::AskBet | Self::AskAction | Self::AskPlayAgain)
    }

    /// The meaning of the protocol phrase that `words` start with, and its number of words. Most phrases count only if
    /// they come after a round's number, as `has_round` says.
    fn parse_phrase(words: &[&str], has_round: bool) -> Option<(Self, usize)> {
        Some(match *words {
            ["choose", "bot", "strategy", ..] => (Self::AskBots, 3),
            ["how", "much", "do", "you", "want", "to", "bet", ..] => (Self::AskBet, 7),
            ["decide", "your", "action", ..] => (Self::AskAction, 3),
            ["want", "to", "play", "again", ..] => (Self::AskPlayAgain, 4),
            [name, "bet", chips, ..] => (Self::Bet(actor_named(name)?, number(chips)?), 3),
            [name, "won", won, "times" | "time", "and", "lost", lost, ..] => {
                (Self::Summary(seat_named(name)?, WinsAndLosses { won: number(won)?, lost: number(lost)? }), 8)
            }
            _ if !has_round => return None,
            [name, "is", "playing", ..] => (Self::TurnStart(actor_named(name)?), 3),
            [name, "s", "score", "is", total, ..] => (Self::Total(actor_named(name)?, number(total)?), 5),
            [name, count, "hit", ..] if number(count).is_some() => (Self::Decision(actor_named(name)?, Action::Hit), 3),
            [name, count, "hold", ..] if number(count).is_some() => {
                (Self::Decision(actor_named(name)?, Action::Hold), 3)
            }
            [name, verb @ ("won" | "lost"), chips, "chips" | "chip", ..] => {
                (Self::Result(seat_named(name)?, PrintedResult { won: verb == "won", chips: number(chips)? }), 4)
            }
            _ => return None,
        })
    }
}

/// The seat with this lower-case name.
fn seat_named(name: &str) -> Option<Seat> {
    match name {
        "player1" => Some(Seat::Player1),
        "bot1" => Some(Seat::Bot1),
        "bot2" => Some(Seat::Bot2),
        _ => None,
    }
}

/// The player or the dealer with this lower-case name.
fn actor_named(name: &str) -> Option<Actor> {
    if name == "dealer" { Some(Actor::Dealer) } else { seat_named(name).map(Actor::Player) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decision_or_a_result_needs_its_round_and_is_no_question() {
        for line in ["Bot1 #2 HIT", "Bot1 #2 HOLD", "Bot1 won 30 chips"] {
            let parsed = ProtocolLine::parse(&format!("Round 3: {line}"));
            assert_ne!(parsed, ProtocolLine::Other, "{line}");
            assert!(!parsed.is_question(), "{line}");
            assert_eq!(ProtocolLine::parse(line), ProtocolLine::Other);
        }
    }
}
