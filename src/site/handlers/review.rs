//! The responses that need a game's review, and so may have to wait for it.

use super::{HandlerResult, require_coach_data};
use crate::history::{Challenge, Error, GameKind, Snapshot, ranking};
use crate::learning::review::{Review, Reviewer};
use crate::learning::{comparison, progress};
use crate::site::error::RequestError;
use crate::site::http::{self, Response};
use crate::site::pages::game::GameContext;
use crate::site::review_queue::{ReviewScope, ReviewStatus};
use crate::site::{Site, pages};
use crate::wording::signed;

impl Site {
    /// Answers with a game's review at `move_number`, or with a progress bar until the review is ready.
    ///
    /// If the review would be the first help in an unfinished game, the page asks for consent instead.
    pub(super) fn show_review(&self, context: &GameContext<'_>, move_number: Option<usize>) -> HandlerResult {
        if ranking::is_first_help(&context.game.summary) {
            return Ok(self.page_response(pages::review::consent_page(context)));
        }
        Ok(match self.request_review(context.game, ReviewScope::WholeGame)? {
            ReviewStatus::InProgress { progress, just_started } => {
                let page = pages::review::waiting_page(context, progress);
                Response { provisional: just_started, ..self.page_response(page) }
            }
            ReviewStatus::Ready(review) => self.page_response(pages::review::page(context, &review, move_number)),
        })
    }

    /// Answers with the expert's score on the deal of a finished game, as plain text. At the table it is the balance
    /// after as many rounds as the challenge has.
    pub(super) fn show_expert_score(&self, context: &GameContext<'_>) -> HandlerResult {
        let own_game = context.finished_or_error()?.own.session();
        if context.game.summary.kind == GameKind::Solitaire {
            let respond = |review: &Review| Ok(Response::text(review.expert_score().unwrap_or_default()));
            return self.respond_when_reviewed(context.game, respond);
        }
        require_coach_data()?;
        let balance = context.challenge_rounds().and_then(|rounds| comparison::expert_balance(own_game, rounds));
        Ok(Response::text(signed(balance.ok_or(RequestError::NotFound("score"))?)))
    }

    /// Answers with a finished game's result, as plain text to share. Solitaire's text waits for the game's review.
    pub(super) fn show_share_text(&self, context: &GameContext<'_>, reply_to: Option<&Challenge>) -> HandlerResult {
        let game = context.game;
        let respond = |review: Option<&Review>| match context.share_text(reply_to, review) {
            Some(text) => Ok(Response::text(text)),
            None => Err(RequestError::BadAddress("only the result of a finished deal can be shared".into())),
        };
        // A game that cannot be shared fails here, before any review is started.
        let without_review = respond(None)?;
        if game.summary.kind == GameKind::Solitaire {
            self.respond_when_reviewed(game, |review| respond(Some(review)))
        } else {
            Ok(without_review)
        }
    }

    /// Requests the game's review, and calls `respond` with it if it is ready. Until then, answers with status 202 and
    /// no text, so that the page's script asks again.
    fn respond_when_reviewed(&self, game: &Snapshot, respond: impl FnOnce(&Review) -> HandlerResult) -> HandlerResult {
        match self.request_review(game, ReviewScope::WholeGame)? {
            ReviewStatus::InProgress { just_started, .. } => {
                Ok(Response { status: http::ACCEPTED, provisional: just_started, ..Response::text("") })
            }
            ReviewStatus::Ready(review) => respond(&review),
        }
    }

    /// Starts or continues the game's review, and returns how far it has got.
    ///
    /// The findings of a ready review are saved, because the skill panel, the exercises and later reviews use them.
    pub(super) fn request_review(&self, game: &Snapshot, scope: ReviewScope) -> Result<ReviewStatus, RequestError> {
        require_coach_data()?;
        let make_reviewer = || {
            let mut store = self.store.lock();
            let saved_judgements = progress::saved_judgements(&mut store, game.key, &game.summary);
            let session = store.whole_game(game.key)?.session();
            Ok::<_, Error>(match scope {
                ReviewScope::WholeGame => Reviewer::new(session).with_saved_judgements(saved_judgements),
                ReviewScope::Part { skip } => Reviewer::of_part(session, skip),
            })
        };
        let status = self.reviews.request(game, scope, make_reviewer)?;
        if let ReviewStatus::Ready(review) = &status {
            // The review can be shown even if its findings cannot be saved.
            let _ = progress::save_review(&mut self.store.lock(), game.key, &game.summary, review);
        }
        Ok(status)
    }
}
