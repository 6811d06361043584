//! The kinds of mistake that have a name. Each is one way to break a rule of the lessons.

use std::str::FromStr;

use serde::Serialize;
use strum::VariantArray;

use crate::learning::rules::Rule;
use crate::solitaire::by_heart::SolitaireRule;
use crate::table::by_heart::TableRule;
use crate::text::quote;
use crate::wording::GameName;

/// One way to break a rule. [`Pattern::description`] says each in a few words.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display, strum::IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Pattern {
    OuterSpot,
    NeededCard,
    LowHand,
    NoRoom,
    SmallCard,
    WastedDiscard,
    DoomedHand,
    UnusedDump,
    NeedsAce,
    MissedEleven,
    MissedTwenty,
    MissedDiscard,
    TimidBet,
    HuntedBet,
    CostlyWin,
    HighBid,
    LowBid,
    LateHold,
    EarlyHold,
    Miscount,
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
        self.rule().game()
    }

    /// The rule that this kind of mistake breaks.
    pub const fn rule(self) -> Rule {
        match self {
            Self::OuterSpot => Rule::of_solitaire(SolitaireRule::GoForBlackjack),
            Self::NeededCard => Rule::of_solitaire(SolitaireRule::FinishOn21),
            Self::LowHand => Rule::of_solitaire(SolitaireRule::DoNotFinishLow),
            Self::NoRoom => Rule::of_solitaire(SolitaireRule::MediumCardInShortRow),
            Self::SmallCard | Self::WastedDiscard => Rule::of_solitaire(SolitaireRule::SmallCardInMiddleColumn),
            Self::DoomedHand | Self::UnusedDump => Rule::of_solitaire(SolitaireRule::DoNotDoom),
            Self::NeedsAce => Rule::of_solitaire(SolitaireRule::DoNotLeave20),
            Self::MissedEleven => Rule::of_solitaire(SolitaireRule::AimFor11),
            Self::MissedTwenty => Rule::of_solitaire(SolitaireRule::FinishOn20),
            Self::MissedDiscard => Rule::of_solitaire(SolitaireRule::Discard),
            Self::TimidBet => Rule::of_table(TableRule::BetMaximum),
            Self::HuntedBet | Self::CostlyWin => Rule::of_table(TableRule::LoseOnPurpose),
            Self::HighBid | Self::LowBid => Rule::of_table(TableRule::BetModestly),
            Self::LateHold | Self::EarlyHold => Rule::of_table(TableRule::HoldEarly),
            Self::Miscount => Rule::of_table(TableRule::CountCards),
        }
    }

    /// The pattern's name in commands, addresses, JSON and storage, such as `outer-spot`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The words for the pattern inside a sentence, such as `dooming a hand`.
    pub const fn description(self) -> &'static str {
        match self {
            Self::OuterSpot => "passing over a blackjack",
            Self::NeededCard => "passing over a 21",
            Self::LowHand => "finishing under 19 or over 21",
            Self::NoRoom => "not using a short row for a 5 to 9",
            Self::SmallCard => "a small card in an outer column",
            Self::WastedDiscard => "discarding a small card",
            Self::DoomedHand => "dooming a hand",
            Self::UnusedDump => "dooming one more hand",
            Self::NeedsAce => "leaving a column that needs an ace",
            Self::MissedEleven => "passing over an 11",
            Self::MissedTwenty => "passing over a 20",
            Self::MissedDiscard => "holding a discard back",
            Self::TimidBet => "betting low while a bot is top winner",
            Self::HuntedBet => "betting high as top winner",
            Self::CostlyWin => "playing to win as top winner",
            Self::HighBid => "betting too high with no top winner",
            Self::LowBid => "betting too low with no top winner",
            Self::LateHold => "hitting once too often",
            Self::EarlyHold => "holding too soon",
            Self::Miscount => "not counting the last cards",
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
