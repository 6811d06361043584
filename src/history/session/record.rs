//! A game as it is written down: how it started, and every move since.

use std::fmt;

use serde::{Serialize, Serializer};

use super::RefusedMove;
use crate::cards::{Card, Deal};
use crate::solitaire::Spot;
use crate::table::{Bot, Move};
use crate::wording::GameName;

/// Which game is played, and with whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    Solitaire,
    /// The table, beside these bots.
    Table(Bot),
}

impl GameKind {
    /// The table game with these bots, or solitaire if `bots` is `None`.
    pub fn with_bots(bots: Option<Bot>) -> Self {
        bots.map_or(Self::Solitaire, Self::Table)
    }

    pub fn name(self) -> GameName {
        if self == Self::Solitaire { GameName::Solitaire } else { GameName::Table }
    }

    pub fn bots(self) -> Option<Bot> {
        if let Self::Table(bots) = self { Some(bots) } else { None }
    }
}

/// Any move of either game, written as a spot, a bet, `hit`, `hold`, `next` or `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordedMove {
    Place(Spot),
    /// A move at the table, by the person or a bot.
    Play(Move),
    NextRound,
    /// The person left the table, after a round or in place of a bet.
    End,
}

impl RecordedMove {
    /// Reads a move of this kind of game from its word.
    pub fn parse(kind: GameKind, word: &str) -> Result<Self, RefusedMove> {
        Ok(match (kind, word) {
            (GameKind::Solitaire, _) => Self::Place(word.parse()?),
            (_, "next") => Self::NextRound,
            (_, "end") => Self::End,
            _ => Self::Play(word.parse()?),
        })
    }
}

impl fmt::Display for RecordedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(spot) => spot.fmt(f),
            Self::Play(choice) => choice.fmt(f),
            Self::NextRound => f.pad("next"),
            Self::End => f.pad("end"),
        }
    }
}

/// In JSON, a spot or a bet is a number, and any other move is a string.
impl Serialize for RecordedMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Place(spot) => spot.serialize(serializer),
            Self::Play(choice) => choice.serialize(serializer),
            Self::NextRound | Self::End => serializer.collect_str(self),
        }
    }
}

/// How a game stands, or ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub finished: bool,
    /// The points so far, or the person's balance.
    pub score: i64,
    /// At the table, the number of rounds that have been settled.
    pub rounds: i64,
    /// At the table, the number of rounds that the person won.
    pub won: i64,
}

/// Everything that is needed to replay a game, and to check the replay.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub kind: GameKind,
    pub deal: Deal,
    pub moves: Vec<RecordedMove>,
    /// Every card dealt, in order.
    pub cards: Vec<Card>,
    pub outcome: Outcome,
}
