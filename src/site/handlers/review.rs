//! The answers that wait for a game's review.

use super::{Answer, need_coach};
use crate::history::{Error, Kind, Snapshot, ranking};
use crate::learning::progress;
use crate::learning::review::{Review, Reviewer};
use crate::site::pages::{self, GamePage};
use crate::site::reviews::Status;
use crate::site::{Failure, Response, Site, share};

impl Site {
    pub(super) fn review(&self, page: &GamePage<'_>, number: Option<usize>) -> Answer {
        if ranking::is_first_help(&page.game.summary) {
            return Ok(self.show(pages::review::confirm(page)));
        }
        Ok(match self.review_status(page.game)? {
            Status::Working { progress, just_begun } => {
                Response { provisional: just_begun, ..self.show(pages::review::waiting(page, progress)) }
            }
            Status::Ready(review) => self.show(pages::review::page(page, &review, number)),
        })
    }

    pub(super) fn expert_score(&self, game: &Snapshot) -> Answer {
        if game.summary.kind != Kind::Solitaire || !game.summary.outcome.finished {
            return Err(Failure::BadAddress("the expert's score is told only after a game of solitaire".into()));
        }
        self.once_reviewed(game, |review| Ok(Response::text(review.expert_score().unwrap_or_default())))
    }

    pub(super) fn share(&self, game: &Snapshot) -> Answer {
        let answer = |review: Option<&Review>| {
            let nothing = || Failure::BadAddress("only the result of a finished deal can be shared".into());
            share::text(&self.links, game, review).map(Response::text).ok_or_else(nothing)
        };
        let plain = answer(None)?;
        if game.summary.kind == Kind::Solitaire {
            self.once_reviewed(game, |review| answer(Some(review)))
        } else {
            Ok(plain)
        }
    }

    /// Status 202, until the game's review is ready for `answer`.
    fn once_reviewed(&self, game: &Snapshot, answer: impl FnOnce(&Review) -> Answer) -> Answer {
        match self.review_status(game)? {
            Status::Working { just_begun, .. } => {
                Ok(Response { status: 202, provisional: just_begun, ..Response::text("") })
            }
            Status::Ready(review) => answer(&review),
        }
    }

    /// What a finished review found is kept, for progress and practice.
    pub(super) fn review_status(&self, game: &Snapshot) -> Result<Status, Failure> {
        need_coach()?;
        let begin = || Ok::<_, Error>(Reviewer::new(self.store.lock().whole_game(game.key)?.session()));
        let status = self.reviews.ask(game, begin)?;
        if let Status::Ready(review) = &status {
            // The review can be shown in any case.
            let _ = progress::save_review(&mut self.store.lock(), game.key, &game.summary, review);
        }
        Ok(status)
    }
}
