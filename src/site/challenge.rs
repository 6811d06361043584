//! The score to beat that a shared link carries. It stays in the address, and is never stored or trusted.

use std::cmp::Ordering;
use std::fmt;

use super::failure::Failure;
use super::params::Params;
use crate::play::wording::{count, signed};
use crate::play::{Kind, Summary};
use crate::solitaire::BEST_SCORE;
use crate::table::Bet;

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

    pub fn read(query: &Params) -> Result<Option<Self>, Failure> {
        let Some(score) = query.number::<i64>("beat")? else { return Ok(None) };
        let challenge = match query.number("rounds")? {
            None => Self::Solitaire { points: score },
            Some(rounds) => Self::Table { balance: score, rounds },
        };
        let impossible = || Failure::BadAddress(format!("the score to beat is {challenge}, which no game can have"));
        challenge.is_possible().then_some(Some(challenge)).ok_or_else(impossible)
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

    /// How a finished game compares. `balances` are the person's at the start and after each round.
    pub fn verdict(self, game: &Summary, balances: &[i64]) -> String {
        let (margin, unit, when) = match self {
            Self::Solitaire { points } => (i128::from(game.outcome.score) - i128::from(points), "point", String::new()),
            Self::Table { balance, rounds } => match balances.get(rounds) {
                Some(&mine) => (i128::from(mine) - i128::from(balance), "chip", " over those rounds".into()),
                None => return format!("The score to beat was {self}, and you left sooner."),
            },
        };
        match margin.cmp(&0) {
            Ordering::Greater => format!("The score to beat was {self}. You beat it by {}{when}!", count(margin, unit)),
            Ordering::Equal => format!("The score to beat was {self}. You matched it{when}."),
            Ordering::Less => format!("The score to beat was {self}. You fell {} short{when}.", count(-margin, unit)),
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
            Self::Table { balance, rounds } => write!(f, "{} in {}", signed(balance), count(rounds as u64, "round")),
        }
    }
}
