//! The score to beat that a shared link carries. The score stays in the address, and is never stored or trusted.

use std::cmp::Ordering;
use std::fmt;

use super::params::Params;
use crate::history::captions::balance_over;
use crate::history::{GameKind, Summary};
use crate::solitaire::BEST_SCORE;
use crate::table::Bet;
use crate::wording::{count, signed};

/// Somebody's result on a deal, which a shared link challenges the person to beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreToBeat {
    Solitaire { points: i64 },
    Table { balance: i64, rounds: usize },
}

impl ScoreToBeat {
    /// The result of `game`. Returns `None` if the game is unfinished, or is a table game with no rounds.
    pub fn from_game(game: &Summary) -> Option<Self> {
        if !game.outcome.finished {
            return None;
        }
        let score = game.outcome.score;
        let rounds = usize::try_from(game.outcome.rounds).ok()?;
        match game.kind {
            GameKind::Solitaire => Some(Self::Solitaire { points: score }),
            GameKind::Table(_) if rounds > 0 => Some(Self::Table { balance: score, rounds }),
            GameKind::Table(_) => None,
        }
    }

    /// Reads `beat` and `rounds` from a query. Returns `None` if the score is missing, malformed or impossible.
    pub fn from_query(query: &Params) -> Option<Self> {
        let Ok(Some(score)) = query.number("beat") else { return None };
        let to_beat = match query.number("rounds").ok()? {
            None => Self::Solitaire { points: score },
            Some(rounds) => Self::Table { balance: score, rounds },
        };
        to_beat.is_possible().then_some(to_beat)
    }

    /// Writes the score as part of an address's query, such as `beat=47`.
    pub fn to_query(self) -> String {
        match self {
            Self::Solitaire { points } => format!("beat={points}"),
            Self::Table { balance, rounds } => format!("beat={balance}&rounds={rounds}"),
        }
    }

    /// Whether the score comes from the same game as `kind`: solitaire or the table.
    pub fn is_for(self, kind: GameKind) -> bool {
        match self {
            Self::Solitaire { .. } => kind == GameKind::Solitaire,
            Self::Table { .. } => kind != GameKind::Solitaire,
        }
    }

    /// How many table rounds the score took. Solitaire has no rounds, so it gives 0.
    pub fn rounds(self) -> usize {
        match self {
            Self::Solitaire { .. } => 0,
            Self::Table { rounds, .. } => rounds,
        }
    }

    /// Says in words whether the person beat this score, matched it or fell short.
    ///
    /// `own_score` is the person's score after the same number of rounds, or `None` if they stopped earlier.
    pub fn describe_comparison(self, own_score: Option<i64>) -> String {
        let Some(own_score) = own_score else { return format!("The score to beat was {self}, and you left sooner.") };
        let (target, unit, you) = match self {
            Self::Solitaire { points } => (points, "point", "You".into()),
            Self::Table { balance, .. } => (balance, "chip", format!("You had {} by then, so you", signed(own_score))),
        };
        let margin = count(own_score.abs_diff(target), unit);
        match own_score.cmp(&target) {
            Ordering::Greater => format!("The score to beat was {self}. {you} beat it by {margin}!"),
            Ordering::Equal => format!("The score to beat was {self}. {you} matched it."),
            Ordering::Less => format!("The score to beat was {self}. {you} fell {margin} short."),
        }
    }

    /// Whether a real game could end with this score.
    fn is_possible(self) -> bool {
        match self {
            Self::Solitaire { points } => (0..=BEST_SCORE.into()).contains(&points),
            Self::Table { balance, rounds } => {
                let max_chips = rounds as u128 * u128::from(Bet::MAX.chips());
                rounds > 0 && u128::from(balance.unsigned_abs()) <= max_chips
            }
        }
    }
}

/// Writes the score for people to read, such as `47 points` or `+30 in 5 rounds`.
impl fmt::Display for ScoreToBeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Solitaire { points } => f.write_str(&count(points, "point")),
            Self::Table { balance, rounds } => f.write_str(&balance_over(balance, rounds as u64)),
        }
    }
}
