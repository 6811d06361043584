//! Lessons, exercises, reruns, and the skill panel.

use super::{HandlerResult, require_coach_data};
use crate::history::{GameKey, Snapshot, ranking};
use crate::learning::next_exercise;
use crate::learning::practice::table::read_answer;
use crate::learning::practice::{Attempt, Exercise, PracticePosition, Question, Rerun, Topic};
use crate::learning::progress::{self, LATEST_GAMES};
use crate::learning::review::ReviewProgress;
use crate::site::error::RequestError;
use crate::site::http::{self, Response};
use crate::site::links::{GameRoute, LearnRoute, PracticeState, RerunOrigin, Route};
use crate::site::params::Params;
use crate::site::review_queue::{ReviewScope, ReviewStatus};
use crate::site::{Site, pages};
use crate::wording::GameName;

/// Practice first waits for the reviews of this many of the latest games, so that it can start with their mistakes.
const GAMES_REVIEWED_BEFORE_PRACTICE: usize = 3;
/// How many background reviews are requested at a time. The rest of the queue is left for reviews that a person opens.
const MAX_BACKGROUND_REVIEWS: usize = 3;

impl Site {
    /// Answers a GET request for the lessons, the next exercise or the skill panel.
    pub(super) fn show_learn_route(&self, route: LearnRoute) -> HandlerResult {
        match route {
            LearnRoute::Lessons => {
                let done = GameName::ALL.map(|game| progress::rules_done(&mut self.store.lock(), game)).concat();
                Ok(self.page_response(pages::lessons::list_page(&self.links, &done)))
            }
            LearnRoute::Rule(rule) => Ok(self.page_response(pages::lessons::rule_page(&self.links, rule))),
            LearnRoute::NextExercise(topic) => self.redirect_to_next_exercise(topic),
            LearnRoute::SkillPanel(game) => self.show_skill_panel(game),
        }
    }

    /// Answers with the page of an exercise or a rerun.
    pub(super) fn show_practice(&self, state: PracticeState) -> HandlerResult {
        require_coach_data()?;
        let page = match state {
            PracticeState::SolitaireExercise(topic, exercise, attempt) => {
                pages::exercise::solitaire_page(&self.links, topic, exercise, attempt)
            }
            PracticeState::TableExercise(topic, exercise, attempt) => {
                pages::exercise::table_page(&self.links, topic, exercise, attempt)
            }
            PracticeState::Rerun { origin, rerun, show_hint } => {
                pages::rerun::page(&self.links, origin, rerun, show_hint)
            }
        };
        Ok(self.page_response(page))
    }

    /// Applies the form's move to an exercise or a rerun, and redirects to the new state.
    ///
    /// A form with no move asks for the exercise's answer, or for a hint in a rerun.
    pub(super) fn play_practice_move(&self, state: PracticeState, form: &Params) -> HandlerResult {
        require_coach_data()?;
        let next_state = match state {
            PracticeState::SolitaireExercise(topic, exercise, attempt) => {
                let answer = form.parsed("move")?;
                if let Some(spot) = answer
                    && let Err(error) = exercise.position.after(spot)
                {
                    return Err(illegal_move_error(error));
                }
                let attempt = self.record_answer(topic, &exercise, attempt, answer);
                PracticeState::SolitaireExercise(topic, exercise, attempt)
            }
            PracticeState::TableExercise(topic, exercise, attempt) => {
                let answer = match form.text("move") {
                    Some(word) => Some(read_answer(&exercise.position, word).map_err(illegal_move_error)?),
                    None => None,
                };
                let attempt = self.record_answer(topic, &exercise, attempt, answer);
                PracticeState::TableExercise(topic, exercise, attempt)
            }
            PracticeState::Rerun { origin, rerun, .. } => match form.parsed("move")? {
                Some(spot) => {
                    let rerun = rerun.play(spot).map_err(illegal_move_error)?;
                    PracticeState::Rerun { origin, rerun, show_hint: false }
                }
                None => PracticeState::Rerun { origin, rerun, show_hint: true },
            },
        };
        Ok(self.redirect(Route::Practice(next_state), None))
    }

    /// Redirects to a practice game that starts at this move of a solitaire game, with the unseen cards reshuffled.
    ///
    /// For an unfinished game that has had no help, the redirect leads to the review, which asks for consent first.
    pub(super) fn start_rerun(&self, game: &Snapshot, move_number: usize) -> HandlerResult {
        if ranking::is_first_help(&game.summary) {
            return Ok(self.redirect(Route::Game(game.key, GameRoute::Review(None)), None));
        }
        let mut store = self.store.lock();
        let position = store.whole_game(game.key)?.session().solitaire_position(move_number);
        let position = position.ok_or(RequestError::NotFound("move of solitaire"))?;
        let rerun = Rerun::new(position, store.fresh_deal());
        let origin = RerunOrigin { game: game.key, move_number };
        Ok(self.redirect(Route::Practice(PracticeState::Rerun { origin, rerun, show_hint: false }), None))
    }

    /// Answers with the content of the skill panel, and requests the reviews that the panel still lacks.
    ///
    /// The status is 202 while reviews are missing, so that the page's script asks again.
    fn show_skill_panel(&self, game: GameName) -> HandlerResult {
        let unreviewed_games = self.request_missing_reviews(game, LATEST_GAMES)?;
        let skill = progress::skill(&mut self.store.lock(), game)?;
        let content = pages::skill::panel_content(&self.links, game, skill.as_ref(), unreviewed_games);
        let status = if unreviewed_games > 0 { http::ACCEPTED } else { http::OK };
        Ok(Response { status, ..Response::html(content) })
    }

    /// Returns the state of an exercise after `answer`, and saves whether the answer was right if this is the first try.
    ///
    /// `answer` is a legal move, or `None` if the person asked to see the answer, which counts as wrong.
    fn record_answer<P: PracticePosition>(
        &self,
        topic: Topic,
        exercise: &Exercise<P>,
        attempt: Attempt<P::Move>,
        answer: Option<P::Move>,
    ) -> Attempt<P::Move> {
        let question = exercise.position.question(topic);
        let is_right = answer.is_some_and(|answer| question.is_right(answer));
        if attempt == Attempt::Unanswered {
            progress::save_answer(&mut self.store.lock(), exercise, is_right);
        }
        if is_right {
            progress::save_solved(&mut self.store.lock(), topic);
        }
        attempt.after(answer, &question)
    }

    /// Redirects to the next exercise on `topic`, or shows a progress bar while the latest games are being reviewed.
    fn redirect_to_next_exercise(&self, topic: Topic) -> HandlerResult {
        require_coach_data()?;
        let unreviewed_games = match topic {
            Topic::Lesson(..) => 0,
            _ => self.request_missing_reviews(topic.game(), GAMES_REVIEWED_BEFORE_PRACTICE).unwrap_or(0),
        };
        if unreviewed_games > 0 {
            let all = GAMES_REVIEWED_BEFORE_PRACTICE;
            let progress = ReviewProgress { done: all - unreviewed_games, total: all };
            return Ok(self.page_response(pages::exercise::waiting_page(&self.links, topic, progress)));
        }
        let state = match topic.game() {
            GameName::Solitaire => {
                PracticeState::SolitaireExercise(topic, self.choose_exercise(topic), Attempt::Unanswered)
            }
            GameName::Table => PracticeState::TableExercise(topic, self.choose_exercise(topic), Attempt::Unanswered),
        };
        Ok(self.redirect(Route::Practice(state), None))
    }

    /// Takes an exercise on `topic` from the person's own past mistakes, or generates a new one if none is due.
    fn choose_exercise<P: PracticePosition>(&self, topic: Topic) -> Exercise<P> {
        let mut store = self.store.lock();
        let own_mistake = next_exercise::from_own_games(&mut store, topic);
        let mut dice = store.fresh_dice();
        drop(store);
        match own_mistake {
            Some(exercise) => exercise,
            None => P::generate(topic, &mut dice),
        }
    }

    /// Requests reviews for those of the `latest` finished games that have none, a few games at a time.
    ///
    /// Returns how many of those games are still not reviewed.
    fn request_missing_reviews(&self, game: GameName, latest: usize) -> Result<usize, RequestError> {
        let mut not_requested = progress::unreviewed_games(&mut self.store.lock(), game, latest)?.into_iter();
        let mut in_progress = 0;
        while in_progress < MAX_BACKGROUND_REVIEWS
            && let Some(unreviewed) = not_requested.next()
        {
            // A damaged game is skipped here. The person sees the error if they open that game.
            let Ok(game) = self.store.lock().game(GameKey::Id(unreviewed.id)) else { continue };
            let mut part = Some(unreviewed.judged);
            while let Some(skip) = part {
                let ReviewStatus::Ready(review) = self.request_review(&game, ReviewScope::Part { skip })? else {
                    in_progress += 1;
                    break;
                };
                part = review.next_part();
            }
        }
        Ok(in_progress + not_requested.len())
    }
}

/// The error for a practice move that the rules do not allow.
fn illegal_move_error(reason: impl ToString) -> RequestError {
    RequestError::Refused(reason.to_string())
}
