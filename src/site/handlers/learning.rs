//! Lessons, practice, trying again, and the reviews that progress is made of.

use super::{Answer, need_coach};
use crate::play::advice::solitaire::Advice;
use crate::play::lessons::card;
use crate::play::practice::{self, Exercise, Rerun, Topic};
use crate::play::review::Progress;
use crate::play::{GameKey, LATEST_GAMES, Snapshot, ranking};
use crate::site::links::{Attempt, GameRoute, LearnRoute, Origin, Route, Sandbox};
use crate::site::params::Params;
use crate::site::reviews::Status;
use crate::site::{Failure, Response, Site, pages};
use crate::solitaire::{MoveError, Spot};

/// Practice waits for the reviews of this many of the latest games, so as to start with their mistakes.
const AWAITED_GAMES: usize = 3;
/// How many reviews are asked for at a time, which leaves places for those that a person opens.
const AT_A_TIME: usize = 3;

impl Site {
    pub(super) fn learn(&self, route: LearnRoute) -> Answer {
        match route {
            LearnRoute::Lessons => Ok(self.show(pages::lessons::contents(&self.links))),
            LearnRoute::Lesson(lesson) => Ok(self.show(pages::lessons::lesson(&self.links, lesson))),
            LearnRoute::Practice(topic) => self.next_exercise(topic),
            LearnRoute::Skill => {
                let left = self.catch_up(LATEST_GAMES)?;
                let panel = pages::skill::content(&self.links, self.keeper.lock().skill()?.as_ref(), left);
                Ok(Response { status: if left > 0 { 202 } else { 200 }, ..Response::html(panel) })
            }
        }
    }

    pub(super) fn sandbox(&self, sandbox: Sandbox) -> Answer {
        need_coach()?;
        Ok(self.show(match sandbox {
            Sandbox::Exercise(topic, exercise, attempt) => pages::practice::page(&self.links, topic, exercise, attempt),
            Sandbox::Rerun { origin, rerun, hint } => pages::rerun::page(&self.links, origin, rerun, hint),
        }))
    }

    /// A form with no move asks for the answer, or a hint.
    pub(super) fn sandbox_move(&self, sandbox: Sandbox, form: &Params) -> Answer {
        need_coach()?;
        let next = match (sandbox, form.parsed("move")?) {
            (Sandbox::Exercise(topic, exercise, attempt), spot) => {
                Sandbox::Exercise(topic, exercise, self.answer(topic, &exercise, attempt, spot)?)
            }
            (Sandbox::Rerun { origin, rerun, .. }, Some(spot)) => {
                Sandbox::Rerun { origin, rerun: rerun.play(spot).map_err(refused)?, hint: false }
            }
            (Sandbox::Rerun { origin, rerun, .. }, None) => Sandbox::Rerun { origin, rerun, hint: true },
        };
        Ok(self.redirect(Route::Sandbox(next), None))
    }

    pub(super) fn try_again(&self, game: &Snapshot, number: usize) -> Answer {
        if ranking::is_first_help(&game.summary) {
            return Ok(self.redirect(Route::Game(game.key, GameRoute::Review(None)), None));
        }
        let mut keeper = self.keeper.lock();
        let position = keeper.whole_game(game.key)?.session().solitaire_position(number);
        let rerun = Rerun::new(position.ok_or(Failure::NotFound("move of solitaire"))?, keeper.fresh_deal());
        let origin = Origin { game: game.key, number };
        Ok(self.redirect(Route::Sandbox(Sandbox::Rerun { origin, rerun, hint: false }), None))
    }

    fn answer(
        &self,
        topic: Topic,
        exercise: &Exercise,
        before: Attempt,
        spot: Option<Spot>,
    ) -> Result<Attempt, Failure> {
        spot.map(|spot| exercise.position.after(spot)).transpose().map_err(refused)?;
        let advice = Advice::of(exercise.position);
        let is_right = |spot| advice.grade(spot).is_good();
        if before == Attempt::Fresh {
            self.keeper.lock().note_answer(exercise, spot.is_some_and(is_right));
        }
        Ok(match (before, spot) {
            (Attempt::Fresh, Some(spot)) => Attempt::Answered(spot),
            (Attempt::Answered(last), Some(spot)) if !is_right(last) => Attempt::Answered(spot),
            (_, Some(spot)) => Attempt::Shown(spot),
            (_, None) if matches!(topic, Topic::Lesson(..)) => Attempt::Shown(card::choice(&exercise.position)),
            (_, None) => Attempt::Shown(advice.best()),
        })
    }

    fn next_exercise(&self, topic: Topic) -> Answer {
        need_coach()?;
        let left = if let Topic::Lesson(..) = topic { 0 } else { self.catch_up(AWAITED_GAMES).unwrap_or(0) };
        if left > 0 {
            let progress = Progress { done: AWAITED_GAMES - left, all: AWAITED_GAMES };
            return Ok(self.show(pages::practice::waiting(&self.links, topic, progress)));
        }
        let mut keeper = self.keeper.lock();
        let (own, mut dice) = (keeper.own_exercise(topic), keeper.fresh_dice());
        drop(keeper);
        let exercise = own.unwrap_or_else(|| practice::generate(topic, &mut dice));
        Ok(self.redirect(Route::Sandbox(Sandbox::Exercise(topic, exercise, Attempt::Fresh)), None))
    }

    /// Asks for reviews of the `latest` games that have had none. Returns how many are still to come.
    fn catch_up(&self, latest: usize) -> Result<usize, Failure> {
        let unreviewed = self.keeper.lock().unreviewed(latest)?;
        let (mut waiting, mut under_way) = (unreviewed.into_iter(), 0);
        while under_way < AT_A_TIME
            && let Some(id) = waiting.next()
        {
            // Whoever opens a damaged game is told what is wrong with it.
            let Ok(game) = self.keeper.lock().game(GameKey::Id(id)) else { continue };
            under_way += usize::from(matches!(self.review_status(&game)?, Status::Working { .. }));
        }
        Ok(under_way + waiting.len())
    }
}

fn refused(error: MoveError) -> Failure {
    Failure::Refused(error.to_string())
}
