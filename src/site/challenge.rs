//! The score to beat that a shared link carries. It stays in the address, and is never stored or trusted.

use std::cmp::Ordering;
use std::fmt;

use super::params::Params;
use crate::history::captions::balance_over;
use crate::history::{Kind, Summary};
use crate::solitaire::BEST_SCORE;
use crate::table::Bet;
use crate::wording::{count, signed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Challenge {
    Solitaire { points: i64 },
    Table { balance: i64, rounds: usize },
}

impl Challenge {
    /// A game's result; `None` until it is finished, or if no round was played.
    pub fn set_by(game: &Summary) -> Option<Self> {
        let (score, rounds) = (game.outcome.score, usize::try_from(game.outcome.rounds).ok()?);
        match game.kind {
            _ if !game.outcome.finished => None,
            Kind::Solitaire => Some(Self::Solitaire { points: score }),
            Kind::Table(_) => (rounds > 0).then_some(Self::Table { balance: score, rounds }),
        }
    }

    /// `None` if the query has none, or none that a game can have.
    pub fn read(query: &Params) -> Option<Self> {
        let score = query.number("beat").ok()??;
        let challenge = match query.number("rounds").ok()? {
            None => Self::Solitaire { points: score },
            Some(rounds) => Self::Table { balance: score, rounds },
        };
        challenge.is_possible().then_some(challenge)
    }

    pub fn query(self) -> String {
        match self {
            Self::Solitaire { points } => format!("beat={points}"),
            Self::Table { balance, rounds } => format!("beat={balance}&rounds={rounds}"),
        }
    }

    pub fn suits(self, kind: Kind) -> bool {
        matches!(self, Self::Solitaire { .. }) == (kind == Kind::Solitaire)
    }

    /// How many rounds it is over; none, in solitaire.
    pub fn rounds(self) -> usize {
        if let Self::Table { rounds, .. } = self { rounds } else { 0 }
    }

    /// How the person's score compares: `mine`, after as many rounds, or `None` if they left sooner.
    pub fn verdict(self, mine: Option<i64>) -> String {
        let Some(mine) = mine else { return format!("The score to beat was {self}, and you left sooner.") };
        let (theirs, unit, you) = match self {
            Self::Solitaire { points } => (points, "point", "You".into()),
            Self::Table { balance, .. } => (balance, "chip", format!("You had {} by then, so you", signed(mine))),
        };
        let margin = count(mine.abs_diff(theirs), unit);
        match mine.cmp(&theirs) {
            Ordering::Greater => format!("The score to beat was {self}. {you} beat it by {margin}!"),
            Ordering::Equal => format!("The score to beat was {self}. {you} matched it."),
            Ordering::Less => format!("The score to beat was {self}. {you} fell {margin} short."),
        }
    }

    fn is_possible(self) -> bool {
        match self {
            Self::Solitaire { points } => (0..=BEST_SCORE.into()).contains(&points),
            Self::Table { balance, rounds } => {
                rounds > 0 && u128::from(balance.unsigned_abs()) <= rounds as u128 * u128::from(Bet::MAX.chips())
            }
        }
    }
}

/// As in `47 points` and `+30 in 5 rounds`.
impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Solitaire { points } => f.write_str(&count(points, "point")),
            Self::Table { balance, rounds } => f.write_str(&balance_over(balance, rounds as u64)),
        }
    }
}
