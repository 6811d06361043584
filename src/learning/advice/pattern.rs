//! The kinds of mistake that have a name.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::text::quote;
use crate::wording::GameName;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    OuterSpot,
    NeededCard,
    LowHand,
    NoRoom,
    DoomedHand,
    UnusedDump,
    WastedDiscard,
    MissedDiscard,
    HuntedBet,
    TimidBet,
    HighBid,
    LowBid,
    Miscount,
    CostlyWin,
    LateHold,
    EarlyHold,
}

impl Pattern {
    const IN_SOLITAIRE: [Self; 8] = [
        Self::OuterSpot,
        Self::NeededCard,
        Self::LowHand,
        Self::NoRoom,
        Self::DoomedHand,
        Self::UnusedDump,
        Self::WastedDiscard,
        Self::MissedDiscard,
    ];
    const AT_THE_TABLE: [Self; 8] = [
        Self::HuntedBet,
        Self::TimidBet,
        Self::HighBid,
        Self::LowBid,
        Self::Miscount,
        Self::CostlyWin,
        Self::LateHold,
        Self::EarlyHold,
    ];

    pub fn of(game: GameName) -> impl Iterator<Item = Self> {
        if game == GameName::Solitaire { Self::IN_SOLITAIRE } else { Self::AT_THE_TABLE }.into_iter()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::IN_SOLITAIRE.into_iter().chain(Self::AT_THE_TABLE)
    }

    pub fn game(self) -> GameName {
        if Self::IN_SOLITAIRE.contains(&self) { GameName::Solitaire } else { GameName::Table }
    }

    /// Its name in commands, addresses, JSON and storage, and then what it is called in a sentence.
    const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::OuterSpot => ("outer-spot", "wasting an outer spot"),
            Self::NeededCard => ("needed-card", "missing the hand that needs the card"),
            Self::LowHand => ("low-hand", "leaving a hand too low"),
            Self::NoRoom => ("no-room", "leaving a hand too little room"),
            Self::DoomedHand => ("doomed-hand", "dooming a hand"),
            Self::UnusedDump => ("unused-dump", "not using a lost hand as a dump"),
            Self::WastedDiscard => ("wasted-discard", "spending a discard too cheaply"),
            Self::MissedDiscard => ("missed-discard", "holding a discard back"),
            Self::HuntedBet => ("hunted-bet", "betting too much while you are hunted"),
            Self::TimidBet => ("timid-bet", "betting too little while a bot is hunted"),
            Self::HighBid => ("high-bid", "bidding too high against the bots"),
            Self::LowBid => ("low-bid", "bidding lower than the odds allow"),
            Self::Miscount => ("miscount", "betting against the cards left"),
            Self::CostlyWin => ("costly-win", "winning a round that is better lost"),
            Self::LateHold => ("late-hold", "hitting once too often"),
            Self::EarlyHold => ("early-hold", "holding too soon"),
        }
    }

    pub const fn name(self) -> &'static str {
        self.names().0
    }

    pub const fn description(self) -> &'static str {
        self.names().1
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0} is not a pattern: use {names}", names = Pattern::all().map(Pattern::name).collect::<Vec<_>>().join(", "))]
pub struct ParsePatternError(String);

impl FromStr for Pattern {
    type Err = ParsePatternError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = Self::all().find(|pattern| pattern.name().eq_ignore_ascii_case(word));
        named.ok_or_else(|| ParsePatternError(quote(word)))
    }
}
