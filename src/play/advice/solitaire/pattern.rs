//! The kinds of mistake that have a name.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::quote;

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
}

impl Pattern {
    pub const ALL: [Self; 8] = [
        Self::OuterSpot,
        Self::NeededCard,
        Self::LowHand,
        Self::NoRoom,
        Self::DoomedHand,
        Self::UnusedDump,
        Self::WastedDiscard,
        Self::MissedDiscard,
    ];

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
#[error("{0} is not a pattern: use {names}", names = Pattern::ALL.map(Pattern::name).join(", "))]
pub struct ParsePatternError(String);

impl FromStr for Pattern {
    type Err = ParsePatternError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().find(|pattern| pattern.name().eq_ignore_ascii_case(word));
        named.ok_or_else(|| ParsePatternError(quote(word)))
    }
}
