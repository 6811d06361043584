//! The kinds of mistake that have a name. A new kind of sentence about a mistake needs a check in its game's `tests.rs`.

use std::str::FromStr;

use serde::Serialize;
use strum::VariantArray;

use crate::text::quote;
use crate::wording::GameName;

/// A kind of mistake. [`Pattern::description`] says each kind in a few words, and `docs/learning.md` defines it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display, strum::IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Pattern {
    // Solitaire's patterns come first. `Pattern::game` relies on that order.
    OuterSpot,
    NeededCard,
    LowHand,
    NoRoom,
    DoomedHand,
    UnusedDump,
    WastedDiscard,
    MissedDiscard,
    // The table game's patterns start here.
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
    /// The patterns of both games, with solitaire's first.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// The patterns that can happen in `game`.
    pub fn of_game(game: GameName) -> impl Iterator<Item = Self> {
        Self::all().filter(move |pattern| pattern.game() == game)
    }

    /// The game in which this kind of mistake can happen.
    pub fn game(self) -> GameName {
        if self < Self::HuntedBet { GameName::Solitaire } else { GameName::Table }
    }

    /// The pattern's name in commands, addresses, JSON and storage, such as `outer-spot`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The words for the pattern inside a sentence, such as `wasting an outer spot`.
    pub const fn description(self) -> &'static str {
        match self {
            Self::OuterSpot => "wasting an outer spot",
            Self::NeededCard => "missing the hand that needs the card",
            Self::LowHand => "leaving a hand too low",
            Self::NoRoom => "leaving a hand too little room",
            Self::DoomedHand => "dooming a hand",
            Self::UnusedDump => "not using a lost hand as a dump",
            Self::WastedDiscard => "spending a discard too cheaply",
            Self::MissedDiscard => "holding a discard back",
            Self::HuntedBet => "betting too much while you are hunted",
            Self::TimidBet => "betting too little while a bot is hunted",
            Self::HighBid => "bidding too high against the bots",
            Self::LowBid => "bidding lower than the odds allow",
            Self::Miscount => "betting against the cards left",
            Self::CostlyWin => "winning a round that is better lost",
            Self::LateHold => "hitting once too often",
            Self::EarlyHold => "holding too soon",
        }
    }
}

/// A word that is not the name of any [`Pattern`].
#[derive(Debug, thiserror::Error)]
#[error("{0} is not a pattern: use {names}", names = Pattern::all().map(Pattern::name).collect::<Vec<_>>().join(", "))]
pub struct ParsePatternError(String);

impl FromStr for Pattern {
    type Err = ParsePatternError;

    /// Reads a pattern's name, in upper or lower case.
    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let named = Self::all().find(|pattern| pattern.name().eq_ignore_ascii_case(word));
        named.ok_or_else(|| ParsePatternError(quote(word)))
    }
}
