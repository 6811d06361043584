//! Lessons, practice, trying again, and the reviews that progress is made of.

use super::{Answer, need_coach};
use crate::history::{GameKey, Snapshot, ranking};
use crate::learning::next_exercise;
use crate::learning::practice::table::read_answer;
use crate::learning::practice::{Attempt, Exercise, Puzzle, Question, Rerun, Topic};
use crate::learning::progress;
use crate::learning::progress::LATEST_GAMES;
use crate::learning::review::Progress;
use crate::site::links::{GameRoute, LearnRoute, Origin, Route, Sandbox};
use crate::site::params::Params;
use crate::site::reviews::Status;
use crate::site::{Failure, Response, Site, pages};
use crate::wording::GameName;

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
            LearnRoute::Skill(game) => {
                let left = self.request_reviews(game, LATEST_GAMES)?;
                let skill = progress::skill(&mut self.store.lock(), game)?;
                let panel = pages::skill::content(&self.links, game, skill.as_ref(), left);
                Ok(Response { status: if left > 0 { 202 } else { 200 }, ..Response::html(panel) })
            }
        }
    }

    pub(super) fn sandbox(&self, sandbox: Sandbox) -> Answer {
        need_coach()?;
        Ok(self.show(match sandbox {
            Sandbox::Exercise(topic, exercise, attempt) => pages::practice::page(&self.links, topic, exercise, attempt),
            Sandbox::TableExercise(topic, exercise, attempt) => {
                pages::practice::table_page(&self.links, topic, exercise, attempt)
            }
            Sandbox::Rerun { origin, rerun, hint } => pages::rerun::page(&self.links, origin, rerun, hint),
        }))
    }

    /// A form with no move asks for the answer, or a hint.
    pub(super) fn sandbox_move(&self, sandbox: Sandbox, form: &Params) -> Answer {
        need_coach()?;
        let next = match sandbox {
            Sandbox::Exercise(topic, exercise, attempt) => {
                let answer = form.parsed("move")?;
                answer.map(|spot| exercise.position.after(spot)).transpose().map_err(refused)?;
                Sandbox::Exercise(topic, exercise, self.answer(topic, &exercise, attempt, answer))
            }
            Sandbox::TableExercise(topic, exercise, attempt) => {
                let answer = form.text("move").map(|word| read_answer(&exercise.position, word));
                let answer = answer.transpose().map_err(refused)?;
                Sandbox::TableExercise(topic, exercise, self.answer(topic, &exercise, attempt, answer))
            }
            Sandbox::Rerun { origin, rerun, .. } => match form.parsed("move")? {
                Some(spot) => Sandbox::Rerun { origin, rerun: rerun.play(spot).map_err(refused)?, hint: false },
                None => Sandbox::Rerun { origin, rerun, hint: true },
            },
        };
        Ok(self.redirect(Route::Sandbox(next), None))
    }

    pub(super) fn try_again(&self, game: &Snapshot, number: usize) -> Answer {
        if ranking::is_first_help(&game.summary) {
            return Ok(self.redirect(Route::Game(game.key, GameRoute::Review(None)), None));
        }
        let mut store = self.store.lock();
        let position = store.whole_game(game.key)?.session().solitaire_position(number);
        let rerun = Rerun::new(position.ok_or(Failure::NotFound("move of solitaire"))?, store.fresh_deal());
        let origin = Origin { game: game.key, number };
        Ok(self.redirect(Route::Sandbox(Sandbox::Rerun { origin, rerun, hint: false }), None))
    }

    /// How an exercise stands after a legal answer, or after none. Only a first try is noted.
    fn answer<P: Puzzle>(
        &self,
        topic: Topic,
        exercise: &Exercise<P>,
        before: Attempt<P::Move>,
        answer: Option<P::Move>,
    ) -> Attempt<P::Move> {
        let question = exercise.position.question(topic);
        if before == Attempt::Fresh {
            progress::save_answer(
                &mut self.store.lock(),
                exercise,
                answer.is_some_and(|answer| question.is_right(answer)),
            );
        }
        before.after(answer, &question)
    }

    fn next_exercise(&self, topic: Topic) -> Answer {
        need_coach()?;
        let left = if let Topic::Lesson(..) = topic {
            0
        } else {
            self.request_reviews(topic.game(), AWAITED_GAMES).unwrap_or(0)
        };
        if left > 0 {
            let progress = Progress { done: AWAITED_GAMES - left, all: AWAITED_GAMES };
            return Ok(self.show(pages::practice::waiting(&self.links, topic, progress)));
        }
        let sandbox = match topic.game() {
            GameName::Solitaire => Sandbox::Exercise(topic, self.own_or_new(topic), Attempt::Fresh),
            GameName::Table => Sandbox::TableExercise(topic, self.own_or_new(topic), Attempt::Fresh),
        };
        Ok(self.redirect(Route::Sandbox(sandbox), None))
    }

    fn own_or_new<P: Puzzle>(&self, topic: Topic) -> Exercise<P> {
        let mut store = self.store.lock();
        let (own, mut dice) = (next_exercise::from_own_games(&mut store, topic), store.fresh_dice());
        drop(store);
        own.unwrap_or_else(|| P::generate(topic, &mut dice))
    }

    /// Asks for reviews of the `latest` games that have had none. Returns how many are still to come.
    fn request_reviews(&self, game: GameName, latest: usize) -> Result<usize, Failure> {
        let unreviewed = progress::unreviewed_games(&mut self.store.lock(), game, latest)?;
        let (mut waiting, mut under_way) = (unreviewed.into_iter(), 0);
        while under_way < AT_A_TIME
            && let Some(id) = waiting.next()
        {
            // Whoever opens a damaged game is told what is wrong with it.
            let Ok(game) = self.store.lock().game(GameKey::Id(id)) else { continue };
            under_way += usize::from(matches!(self.review_status(&game)?, Status::Working { .. }));
        }
        Ok(under_way + waiting.len())
    }
}

fn refused(error: impl ToString) -> Failure {
    Failure::Refused(error.to_string())
}
