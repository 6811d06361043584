//! A friend's result on a deal, which the person tries to beat.
//!
//! A challenge arrives in the query of a shared link, such as `moves=9f03…&beat=47`, and is saved with the person's game
//! as that same text.

mod code;

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::session::{GameKind, Session};
use crate::cards::Deal;
use crate::solitaire::BEST_SCORE;
use crate::table::{Bet, Seat};
use crate::wording::{count, signed};

/// A score to beat, and usually also the moves that made it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Challenge {
    /// The friend's points, or their balance at the table.
    score: i64,
    /// How many table rounds the score took. Solitaire has `None`.
    rounds: Option<u32>,
    /// The friend's moves, as the module `code` writes them. Without them, nothing proves the score.
    moves: Option<String>,
}

/// Why a challenge cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChallengeError {
    #[error("its score to beat is missing")]
    NoScore,
    #[error("its score to beat is impossible in this game")]
    ImpossibleScore,
    #[error("its moves do not lead to its score on this deal")]
    WrongMoves,
}

impl Challenge {
    /// The challenge that a finished `game` makes. At the table it covers at most the first `max_rounds` rounds.
    ///
    /// Returns `None` if the game is unfinished, or is a table game with no rounds.
    pub fn of_game(game: &Session, max_rounds: Option<u32>) -> Option<Self> {
        let record = game.record();
        if !record.outcome.finished {
            return None;
        }
        let rounds = match record.kind {
            GameKind::Solitaire => None,
            GameKind::Table(_) if record.outcome.rounds == 0 => return None,
            GameKind::Table(_) => Some(u32::try_from(record.outcome.rounds).ok()?.min(max_rounds.unwrap_or(u32::MAX))),
        };
        Some(Self { score: score_after(game, rounds)?, rounds, moves: code::write(game, rounds) })
    }

    /// Reads the parameters `beat`, `rounds` and `moves` of a query. Returns `Ok(None)` if the query has none of them.
    ///
    /// This does not replay the moves, because that needs the deal: see [`Self::replay`].
    pub fn from_query(query: &str) -> Result<Option<Self>, ChallengeError> {
        let parameter = |wanted: &str| {
            let (_, value) = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == wanted)?;
            // A chat program may take the full stop after a link for a part of it.
            Some(value.trim_end_matches(|character: char| !character.is_ascii_alphanumeric()).trim().to_owned())
        };
        let (score, rounds, moves) = (parameter("beat"), parameter("rounds"), parameter("moves"));
        let Some(score) = score else {
            let ends_inside_first_name = ["&m", "&mo", "&mov", "&move"].iter().any(|end| query.ends_with(end));
            let is_cut_short = moves.is_some() || rounds.is_some() || ends_inside_first_name;
            return if is_cut_short { Err(ChallengeError::NoScore) } else { Ok(None) };
        };
        let score: i64 = score.parse().map_err(|_| ChallengeError::ImpossibleScore)?;
        let rounds = rounds.map(|text| text.parse::<u32>()).transpose().map_err(|_| ChallengeError::ImpossibleScore)?;
        let is_possible = match rounds {
            None => (0..=BEST_SCORE.into()).contains(&score),
            Some(rounds) => rounds > 0 && score.unsigned_abs() <= u64::from(rounds) * u64::from(Bet::MAX.chips()),
        };
        if !is_possible {
            return Err(ChallengeError::ImpossibleScore);
        }
        if moves.as_deref().is_some_and(|moves| !code::is_well_formed(moves)) {
            return Err(ChallengeError::WrongMoves);
        }
        Ok(Some(Self { score, rounds, moves: moves.map(|moves| moves.to_ascii_lowercase()) }))
    }

    /// Writes the challenge as part of a query, which [`Self::from_query`] reads.
    ///
    /// The score comes last. So a link that is cut short inside the score still has the moves that show the error.
    pub fn to_query(&self) -> String {
        let moves = self.moves.as_ref().map(|moves| format!("moves={moves}&")).unwrap_or_default();
        let rounds = self.rounds.map(|rounds| format!("rounds={rounds}&")).unwrap_or_default();
        format!("{moves}{rounds}beat={}", self.score)
    }

    /// Plays the friend's moves on `deal`, checks that they give the score, and returns the friend's game.
    ///
    /// Returns `Ok(None)` if the challenge suits this kind of game, but has no moves.
    pub fn replay(&self, kind: GameKind, deal: &Deal) -> Result<Option<Session>, ChallengeError> {
        if self.rounds.is_some() != kind.bots().is_some() {
            return Err(ChallengeError::ImpossibleScore);
        }
        let Some(moves) = &self.moves else { return Ok(None) };
        let game = code::read(moves, kind, deal).ok_or(ChallengeError::WrongMoves)?;
        let outcome = game.record().outcome;
        let is_proved =
            outcome.finished && outcome.score == self.score && outcome.rounds == i64::from(self.rounds.unwrap_or(0));
        if is_proved { Ok(Some(game)) } else { Err(ChallengeError::WrongMoves) }
    }

    /// Whether `game` makes this very challenge, as it does when people open their own link.
    pub fn is_made_by(&self, game: &Session) -> bool {
        Self::of_game(game, self.rounds).as_ref() == Some(self)
    }

    /// The friend's points, or their balance at the table.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// How many table rounds the score took. Solitaire has `None`.
    pub fn rounds(&self) -> Option<u32> {
        self.rounds
    }

    /// Whether the challenge has the friend's moves, which prove its score.
    pub fn has_moves(&self) -> bool {
        self.moves.is_some()
    }

    /// The person's score in `game` over as many rounds as the challenge has. Returns `None` if they played fewer.
    pub fn score_to_compare(&self, game: &Session) -> Option<i64> {
        score_after(game, self.rounds)
    }

    /// Says in words whether the person beat this score, matched it or fell short.
    ///
    /// `own_score` is the person's score after the same number of rounds, or `None` if they stopped earlier.
    pub fn describe_comparison(&self, own_score: Option<i64>) -> String {
        let Some(own_score) = own_score else { return format!("The score to beat was {self}, and you left sooner.") };
        let (unit, you) = match self.rounds {
            None => ("point", "You".into()),
            Some(_) => ("chip", format!("You had {} by then, so you", signed(own_score))),
        };
        let margin = count(own_score.abs_diff(self.score), unit);
        match own_score.cmp(&self.score) {
            Ordering::Greater => format!("The score to beat was {self}. {you} beat it by {margin}!"),
            Ordering::Equal => format!("The score to beat was {self}. {you} matched it."),
            Ordering::Less => format!("The score to beat was {self}. {you} fell {margin} short."),
        }
    }
}

/// The person's points, or with `rounds` their balance after that many rounds, if the game has had so many.
fn score_after(game: &Session, rounds: Option<u32>) -> Option<i64> {
    match rounds {
        None => Some(game.record().outcome.score),
        Some(rounds) => Some(game.balances().get(rounds as usize)?[Seat::Player1.index()]),
    }
}

/// Writes the score for people to read, such as `47 points` or `+30 in 5 rounds`.
impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rounds {
            None => f.write_str(&count(self.score, "point")),
            Some(rounds) => write!(f, "{} in {}", signed(self.score), count(rounds, "round")),
        }
    }
}

impl From<Challenge> for String {
    fn from(challenge: Challenge) -> Self {
        challenge.to_query()
    }
}

impl TryFrom<String> for Challenge {
    type Error = ChallengeError;

    fn try_from(query: String) -> Result<Self, ChallengeError> {
        Self::from_query(&query)?.ok_or(ChallengeError::NoScore)
    }
}
