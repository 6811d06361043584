//! The addresses of lessons and practice. A practice address holds the whole position, so the site needs to remember
//! nothing between requests.

use std::fmt::Display;
use std::str::FromStr;

use super::{AddressParts, parse_game_key, query_flag, query_param};
use crate::history::GameKey;
use crate::learning::lessons::{Lesson, POSITIONS_PER_RULE};
use crate::learning::practice::{Attempt, Exercise, PracticePosition, Rerun, Topic};
use crate::learning::rules::Rule;
use crate::site::error::RequestError;
use crate::site::params::Params;
use crate::solitaire::{Position, Spot};
use crate::table::{self, Move};
use crate::wording::GameName;

/// A page about learning that shows no position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnRoute {
    /// The list of all lessons.
    Lessons,
    /// The page of a lesson that teaches this rule.
    Rule(Rule),
    /// A redirect to the next exercise on this topic.
    NextExercise(Topic),
    /// The content of the history page's skill panel, without a page around it.
    SkillPanel(GameName),
}

/// A position that is played for practice, outside any saved game. A move is posted to the position's own address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PracticeState {
    SolitaireExercise(Topic, Exercise<Position>, Attempt<Spot>),
    TableExercise(Topic, Exercise<table::Position>, Attempt<Move>),
    /// A game of solitaire that is being tried again from a move of its review.
    Rerun {
        origin: RerunOrigin,
        rerun: Rerun,
        show_hint: bool,
    },
}

/// The saved game and the move that a rerun started from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RerunOrigin {
    pub game: GameKey,
    pub move_number: usize,
}

impl LearnRoute {
    /// The path and the query parameters that stand for this route.
    pub(super) fn address_parts(self) -> AddressParts {
        match self {
            Self::Lessons => AddressParts::new("learn", vec![]),
            Self::Rule(rule) => {
                let lesson = Lesson::for_rule(rule);
                let is_first = lesson.rules().first() == Some(&rule);
                AddressParts::new(
                    format!("learn/{lesson}"),
                    vec![query_param("rule", (!is_first).then_some(rule.number()))],
                )
            }
            Self::NextExercise(topic) => AddressParts::new("practice", vec![topic_query(topic)]),
            Self::SkillPanel(game) => AddressParts::new(format!("skill/{game}"), vec![]),
        }
    }

    /// Parses the address of a learning page. Returns `Ok(None)` if the path belongs to another part of the site.
    pub(super) fn parse(path: &[&str], query: &Params) -> Result<Option<Self>, RequestError> {
        let route = match *path {
            ["learn"] => Self::Lessons,
            ["learn", lesson] => {
                Self::Rule(parse_rule(lesson.parse().map_err(|_| RequestError::NotFound("lesson"))?, query)?)
            }
            ["practice"] => Self::NextExercise(parse_topic(query)?),
            ["skill", game] => Self::SkillPanel(game.parse().map_err(|_| RequestError::NotFound("game"))?),
            _ => return Ok(None),
        };
        Ok(Some(route))
    }
}

impl PracticeState {
    /// The path and the query parameters that hold this whole state.
    pub(super) fn address_parts(self) -> AddressParts {
        match self {
            Self::SolitaireExercise(topic, exercise, attempt) => {
                let path = format!("practice/{}", exercise.position.to_code());
                AddressParts::new(path, exercise_query(topic, exercise, attempt))
            }
            Self::TableExercise(topic, exercise, attempt) => {
                let path = format!("practice/table/{}", exercise.position.to_code());
                AddressParts::new(path, exercise_query(topic, exercise, attempt))
            }
            Self::Rerun { origin: RerunOrigin { game, move_number }, rerun, show_hint } => {
                let (position, played) = rerun.last_position_and_move();
                let query = vec![
                    query_param("shuffle", Some(rerun.shuffle())),
                    query_param("played", played),
                    query_flag("hint", show_hint),
                ];
                AddressParts::new(format!("games/{game}/again/{move_number}/{}", position.to_code()), query)
            }
        }
    }

    /// Parses the address of an exercise or a rerun. Returns `Ok(None)` if the path belongs to another part of the site.
    pub(super) fn parse(path: &[&str], query: &Params) -> Result<Option<Self>, RequestError> {
        let state = match *path {
            ["practice", code] => {
                let position = Position::from_code(code).ok_or_else(bad_position_error)?;
                let (topic, exercise) = parse_exercise(position, query)?;
                let attempt = parse_attempt(query, |&spot| position.after(spot).is_ok())?;
                Self::SolitaireExercise(topic, exercise, attempt)
            }
            ["practice", "table", code] => {
                let position = table::Position::from_code(code).ok_or_else(bad_position_error)?;
                let (topic, exercise) = parse_exercise(position, query)?;
                let attempt = parse_attempt(query, |choice| position.moves().contains(choice))?;
                Self::TableExercise(topic, exercise, attempt)
            }
            ["games", game, "again", move_number, code] => {
                let position = Position::from_code(code).ok_or_else(bad_position_error)?;
                let game = parse_game_key(game)?;
                let move_number = move_number.parse().map_err(|_| bad_position_error())?;
                let shuffle = query.parsed("shuffle")?.ok_or_else(bad_position_error)?;
                let mut rerun = Rerun::new(position, shuffle);
                if let Some(spot) = query.parsed("played")? {
                    rerun = rerun.play(spot).map_err(|_| bad_position_error())?;
                }
                Self::Rerun { origin: RerunOrigin { game, move_number }, rerun, show_hint: query.has("hint") }
            }
            _ => return Ok(None),
        };
        Ok(Some(state))
    }
}

/// The error for a practice address whose position is incomplete or impossible.
fn bad_position_error() -> RequestError {
    let message = "this address does not hold a whole position, so it may have been cut short or changed";
    RequestError::BadAddress(message.into())
}

/// The query parameters of an exercise's address: the topic, the mistake that the exercise invites, where it comes
/// from, and the answer so far. The position goes in the path.
fn exercise_query<P>(topic: Topic, exercise: Exercise<P>, attempt: Attempt<impl Display>) -> Vec<Option<String>> {
    let attempt_param = match attempt {
        Attempt::Unanswered => None,
        Attempt::Answered(choice) => query_param("answer", Some(choice)),
        Attempt::Revealed(choice) => query_param("show", Some(choice)),
    };
    vec![
        topic_query(topic),
        query_param("trap", Some(exercise.pattern)),
        query_param("from", Some(exercise.source)),
        attempt_param,
    ]
}

/// Reads the topic and the rest of an exercise on `position` from a query. Fails if they belong to the other game.
fn parse_exercise<P: PracticePosition>(position: P, query: &Params) -> Result<(Topic, Exercise<P>), RequestError> {
    let topic = parse_topic(query)?;
    let pattern = query.parsed("trap")?.ok_or_else(bad_position_error)?;
    let source = query.parsed("from")?.ok_or_else(bad_position_error)?;
    let exercise = Exercise { position, pattern, source };
    if topic.game() != P::GAME || pattern.game() != P::GAME {
        return Err(bad_position_error());
    }
    Ok((topic, exercise))
}

/// Reads from a query which move the person has answered or been shown, if any. Fails if that move is not legal.
fn parse_attempt<M: FromStr<Err: Display>>(
    query: &Params,
    is_legal: impl Fn(&M) -> bool,
) -> Result<Attempt<M>, RequestError> {
    let parse_move = |name| match query.parsed(name)? {
        Some(choice) if !is_legal(&choice) => Err(bad_position_error()),
        choice => Ok(choice),
    };
    Ok(match (parse_move("answer")?, parse_move("show")?) {
        (Some(choice), _) => Attempt::Answered(choice),
        (None, Some(choice)) => Attempt::Revealed(choice),
        (None, None) => Attempt::Unanswered,
    })
}

/// Writes a practice topic as part of a query. Solitaire in general is the default topic, so it gives `None`.
fn topic_query(topic: Topic) -> Option<String> {
    match topic {
        Topic::Game(GameName::Solitaire) => None,
        Topic::Game(game) => query_param("game", Some(game)),
        Topic::Pattern(pattern) => query_param("pattern", Some(pattern)),
        Topic::Lesson(rule, nth) => Some(format!("lesson={}&rule={}&nth={nth}", Lesson::for_rule(rule), rule.number())),
    }
}

/// The rule of `lesson` that a query names by its number, or else the lesson's first rule.
fn parse_rule(lesson: Lesson, query: &Params) -> Result<Rule, RequestError> {
    let wanted: Option<usize> = query.number("rule")?;
    let rule = lesson.rules().into_iter().find(|rule| wanted.is_none_or(|number| rule.number() == number));
    rule.ok_or(RequestError::NotFound("rule in this lesson"))
}

/// Reads the practice topic from a query: a lesson, or else a pattern, or else a game. The default is solitaire.
fn parse_topic(query: &Params) -> Result<Topic, RequestError> {
    let nth = query.number("nth")?.unwrap_or(1).clamp(1, POSITIONS_PER_RULE);
    let lesson = query.parsed("lesson")?;
    let pattern = query.parsed("pattern")?;
    let game = query.parsed("game")?.unwrap_or(GameName::Solitaire);
    Ok(match (lesson, pattern) {
        (Some(lesson), _) => Topic::Lesson(parse_rule(lesson, query)?, nth),
        (None, Some(pattern)) => Topic::Pattern(pattern),
        (None, None) => Topic::Game(game),
    })
}
