//! The rules that a report has a result for.

use serde::{Deserialize, Serialize};

use crate::wording::GameName;

/// A part of a game's rules that gets a result of its own. A report lists the rules in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    Build,
    Crash,
    Timeout,
    Score,
    TakenSpot,
    End,
    Deck,
    Board,
    Total,
    Bet,
    Bot,
    Dealer,
    Result,
    Summary,
    Input,
    Files,
    StaticFields,
    Imports,
    Starter,
}

impl Rule {
    /// The rules that apply to every program for this game.
    pub const fn of_game(game: GameName) -> &'static [Self] {
        use Rule::*;
        match game {
            GameName::Solitaire => &[Crash, Timeout, Score, TakenSpot, End, Deck, Board],
            GameName::Table => &[Crash, Timeout, Total, Bet, Bot, Dealer, Result, Summary, Input],
        }
    }

    /// The rules about the source files of a Java program for this game.
    pub const fn of_source(game: GameName) -> &'static [Self] {
        match game {
            GameName::Solitaire => &[Self::Files],
            GameName::Table => &[Self::StaticFields, Self::Imports, Self::Starter],
        }
    }

    /// What the rule asks, in a few words for a student.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Build => "The program compiles.",
            Self::Crash => "It does not crash.",
            Self::Timeout => "It does not hang.",
            Self::Score => "The final score is right.",
            Self::TakenSpot => "A taken spot is refused, with a message.",
            Self::End => "The game ends after 16 spots, with both messages.",
            Self::Deck => "The cards come from one shuffled deck.",
            Self::Board => "The board is shown at the start and after each move.",
            Self::Total => "Each hand's total is right.",
            Self::Bet => "Each bet is in its range.",
            Self::Bot => "The bots hit and hold by their strategy.",
            Self::Dealer => "The dealer hunts the right player.",
            Self::Result => "Each round's results are right.",
            Self::Summary => "The summary is right.",
            Self::Input => "What the player types is obeyed.",
            Self::Files => "The handout's four files are there.",
            Self::StaticFields => "There are no static fields.",
            Self::Imports => "All imports are from the JDK.",
            Self::Starter => "The starter's fixed files are unchanged.",
        }
    }
}

/// What the evidence says about one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum RuleResult {
    Pass,
    Fail,
    NotChecked,
}
