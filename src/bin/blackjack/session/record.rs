//! A game as it is kept: how it started, and every move since.

use std::fmt;

use anyhow::Result;
use blackjack::cards::{Card, Deal};
use blackjack::solitaire::Spot;
use blackjack::table::{Bot, Move};

/// Which game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Solitaire,
    /// The table, beside these bots.
    Table(Bot),
}

impl Kind {
    pub fn name(self) -> &'static str {
        if self == Self::Solitaire { "solitaire" } else { "table" }
    }

    pub fn bots(self) -> Option<Bot> {
        if let Self::Table(bots) = self { Some(bots) } else { None }
    }
}

/// One entry in a game's moves, written as a spot, a bet, `hit`, `hold`, `next` or `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Place(Spot),
    /// A move at the table, by the person or a bot.
    Play(Move),
    NextRound,
    /// The person left the table between rounds.
    End,
}

impl Step {
    pub fn parse(kind: Kind, word: &str) -> Result<Self> {
        Ok(match (kind, word) {
            (Kind::Solitaire, _) => Self::Place(word.parse()?),
            (_, "next") => Self::NextRound,
            (_, "end") => Self::End,
            _ => Self::Play(word.parse()?),
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(spot) => spot.fmt(f),
            Self::Play(choice) => choice.fmt(f),
            Self::NextRound => f.pad("next"),
            Self::End => f.pad("end"),
        }
    }
}

/// How a game stands, or ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub finished: bool,
    /// The points so far, or the person's balance.
    pub score: i64,
    /// At the table, the rounds settled and how many of them the person won.
    pub rounds: i64,
    pub won: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub kind: Kind,
    pub deal: Deal,
    pub moves: Vec<Step>,
    /// Every card dealt, in order.
    pub cards: Vec<Card>,
    pub outcome: Outcome,
    /// Whether the coach had a hand in it.
    pub helped: bool,
    /// Whether the coach comments on every move.
    pub coached: bool,
}

impl Record {
    pub(super) fn new(kind: Kind, deal: Deal) -> Self {
        let (moves, cards, outcome) = Default::default();
        Self { kind, deal, moves, cards, outcome, helped: false, coached: false }
    }
}
