//! The addresses of lessons and practice. Each holds its whole position, so the site remembers nothing of a sitting.

use super::{key, param};
use crate::play::GameKey;
use crate::play::lessons::Lesson;
use crate::play::practice::{Exercise, Rerun, Topic};
use crate::site::failure::Failure;
use crate::site::params::Params;
use crate::solitaire::{Position, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnRoute {
    Lessons,
    Lesson(Lesson),
    /// Leads to the next exercise.
    Practice(Topic),
    /// The history's panel on skill, alone.
    Skill,
}

/// A board that is no game's. Its moves are posted to its own address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sandbox {
    Exercise(Topic, Exercise, Attempt),
    Rerun { origin: Origin, rerun: Rerun, hint: bool },
}

/// How an exercise stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Fresh,
    /// The latest answer, right or wrong.
    Answered(Spot),
    /// The answer is out, and this spot is being looked at.
    Shown(Spot),
}

/// The move of a review that is being tried again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub game: GameKey,
    pub number: usize,
}

type PathAndQuery = (String, Vec<Option<String>>);

impl LearnRoute {
    pub(super) fn write(self) -> PathAndQuery {
        match self {
            Self::Lessons => ("learn".into(), vec![]),
            Self::Lesson(lesson) => (format!("learn/{lesson}"), vec![]),
            Self::Practice(topic) => ("practice".into(), vec![write_topic(topic)]),
            Self::Skill => ("skill".into(), vec![]),
        }
    }

    pub(super) fn read(path: &[&str], query: &Params) -> Result<Option<Self>, Failure> {
        Ok(Some(match *path {
            ["learn"] => Self::Lessons,
            ["learn", lesson] => Self::Lesson(lesson.parse().map_err(|_| Failure::NotFound("lesson"))?),
            ["practice"] => Self::Practice(read_topic(query)?),
            ["skill"] => Self::Skill,
            _ => return Ok(None),
        }))
    }
}

impl Sandbox {
    pub(super) fn write(self) -> PathAndQuery {
        match self {
            Self::Exercise(topic, Exercise { position, pattern, source }, attempt) => {
                let attempt = match attempt {
                    Attempt::Fresh => None,
                    Attempt::Answered(spot) => param("answer", Some(spot)),
                    Attempt::Shown(spot) => param("show", Some(spot)),
                };
                let query =
                    vec![write_topic(topic), param("trap", Some(pattern)), param("from", Some(source)), attempt];
                (format!("practice/{}", position.to_code()), query)
            }
            Self::Rerun { origin: Origin { game, number }, rerun, hint } => {
                let (position, played) = rerun.latest();
                let query =
                    vec![param("shuffle", Some(rerun.shuffle())), param("played", played), hint.then(|| "hint".into())];
                (format!("games/{game}/again/{number}/{}", position.to_code()), query)
            }
        }
    }

    pub(super) fn read(path: &[&str], query: &Params) -> Result<Option<Self>, Failure> {
        Ok(Some(match *path {
            ["practice", code] => {
                let position = Position::from_code(code).ok_or_else(incomplete)?;
                let exercise = Exercise {
                    position,
                    pattern: query.parsed("trap")?.ok_or_else(incomplete)?,
                    source: query.parsed("from")?.ok_or_else(incomplete)?,
                };
                let answered = free_spot(query, "answer", &position)?.map(Attempt::Answered);
                let attempt = answered.or(free_spot(query, "show", &position)?.map(Attempt::Shown));
                Self::Exercise(read_topic(query)?, exercise, attempt.unwrap_or(Attempt::Fresh))
            }
            ["games", game, "again", number, code] => {
                let position = Position::from_code(code).ok_or_else(incomplete)?;
                let origin = Origin { game: key(game)?, number: number.parse().map_err(|_| incomplete())? };
                let start = Rerun::new(position, query.parsed("shuffle")?.ok_or_else(incomplete)?);
                let rerun = query.parsed("played")?.map_or(Ok(start), |spot| start.play(spot));
                Self::Rerun { origin, rerun: rerun.map_err(|_| incomplete())?, hint: query.has("hint") }
            }
            _ => return Ok(None),
        }))
    }
}

fn incomplete() -> Failure {
    Failure::BadAddress("this address does not hold a whole position, so it may have been cut short or changed".into())
}

fn free_spot(query: &Params, name: &str, position: &Position) -> Result<Option<Spot>, Failure> {
    query.parsed(name)?.map(|spot| position.after(spot).map(|_| spot).map_err(|_| incomplete())).transpose()
}

fn write_topic(topic: Topic) -> Option<String> {
    match topic {
        Topic::Anything => None,
        Topic::Pattern(pattern) => param("pattern", Some(pattern)),
        Topic::Lesson(lesson, nth) => Some(format!("lesson={lesson}&nth={nth}")),
    }
}

fn read_topic(query: &Params) -> Result<Topic, Failure> {
    let nth = query.number("nth")?.unwrap_or(1).clamp(1, Lesson::POSITIONS);
    let (lesson, pattern) = (
        query.parsed("lesson")?.map(|lesson| Topic::Lesson(lesson, nth)),
        query.parsed("pattern")?.map(Topic::Pattern),
    );
    Ok(lesson.or(pattern).unwrap_or(Topic::Anything))
}
