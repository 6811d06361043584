//! The addresses of lessons and practice. Each holds its whole position, so the site remembers nothing of a sitting.

use std::fmt::Display;
use std::str::FromStr;

use super::{key, param};
use crate::history::GameKey;
use crate::learning::lessons::Lesson;
use crate::learning::practice::{Attempt, Exercise, Puzzle, Rerun, Topic};
use crate::site::failure::Failure;
use crate::site::params::Params;
use crate::solitaire::{Position, Spot};
use crate::table::{self, Move};
use crate::wording::GameName;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnRoute {
    Lessons,
    Lesson(Lesson),
    /// Leads to the next exercise.
    Practice(Topic),
    /// The history's panel on skill, alone.
    Skill(GameName),
}

/// A position that is no game's. Its moves are posted to its own address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sandbox {
    Exercise(Topic, Exercise<Position>, Attempt<Spot>),
    TableExercise(Topic, Exercise<table::Position>, Attempt<Move>),
    Rerun { origin: Origin, rerun: Rerun, hint: bool },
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
            Self::Skill(game) => (format!("skill/{game}"), vec![]),
        }
    }

    pub(super) fn read(path: &[&str], query: &Params) -> Result<Option<Self>, Failure> {
        Ok(Some(match *path {
            ["learn"] => Self::Lessons,
            ["learn", lesson] => Self::Lesson(lesson.parse().map_err(|_| Failure::NotFound("lesson"))?),
            ["practice"] => Self::Practice(read_topic(query)?),
            ["skill", game] => Self::Skill(game.parse().map_err(|_| Failure::NotFound("game"))?),
            _ => return Ok(None),
        }))
    }
}

impl Sandbox {
    pub(super) fn write(self) -> PathAndQuery {
        match self {
            Self::Exercise(topic, exercise, attempt) => {
                (format!("practice/{}", exercise.position.to_code()), write_exercise(topic, exercise, attempt))
            }
            Self::TableExercise(topic, exercise, attempt) => {
                (format!("practice/table/{}", exercise.position.to_code()), write_exercise(topic, exercise, attempt))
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
                let (topic, exercise) = read_exercise(position, query)?;
                Self::Exercise(topic, exercise, read_attempt(query, |&spot| position.after(spot).is_ok())?)
            }
            ["practice", "table", code] => {
                let position = table::Position::from_code(code).ok_or_else(incomplete)?;
                let (topic, exercise) = read_exercise(position, query)?;
                Self::TableExercise(topic, exercise, read_attempt(query, |choice| position.moves().contains(choice))?)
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

fn write_exercise<P>(topic: Topic, exercise: Exercise<P>, attempt: Attempt<impl Display>) -> Vec<Option<String>> {
    let attempt = match attempt {
        Attempt::Fresh => None,
        Attempt::Answered(choice) => param("answer", Some(choice)),
        Attempt::Shown(choice) => param("show", Some(choice)),
    };
    vec![write_topic(topic), param("trap", Some(exercise.pattern)), param("from", Some(exercise.source)), attempt]
}

fn read_exercise<P: Puzzle>(position: P, query: &Params) -> Result<(Topic, Exercise<P>), Failure> {
    let (topic, pattern) = (read_topic(query)?, query.parsed("trap")?.ok_or_else(incomplete)?);
    let exercise = Exercise { position, pattern, source: query.parsed("from")?.ok_or_else(incomplete)? };
    (topic.game() == P::GAME && pattern.game() == P::GAME).then_some((topic, exercise)).ok_or_else(incomplete)
}

fn read_attempt<M: FromStr<Err: Display>>(
    query: &Params,
    is_legal: impl Fn(&M) -> bool,
) -> Result<Attempt<M>, Failure> {
    let read = |name| match query.parsed(name)? {
        Some(choice) if !is_legal(&choice) => Err(incomplete()),
        choice => Ok(choice),
    };
    Ok(read("answer")?.map(Attempt::Answered).or(read("show")?.map(Attempt::Shown)).unwrap_or(Attempt::Fresh))
}

fn write_topic(topic: Topic) -> Option<String> {
    match topic {
        Topic::Game(GameName::Solitaire) => None,
        Topic::Game(game) => param("game", Some(game)),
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
    Ok(lesson.or(pattern).unwrap_or(Topic::Game(query.parsed("game")?.unwrap_or(GameName::Solitaire))))
}
