//! Showing one game, and acting on it.

use super::{Answer, need_coach};
use crate::history::lookup;
use crate::history::{Decision, Engine, Error, GameKey, HelpKind, RecordedMove, Snapshot, captions, files, ranking};
use crate::learning::advice::solitaire::Advice;
use crate::learning::advice::{self, tips};
use crate::site::challenge::Challenge;
use crate::site::links::{Action, GameRoute, Route};
use crate::site::pages::solitaire::Remark;
use crate::site::pages::{self, GamePage, Page};
use crate::site::params::Params;
use crate::site::{Body, Failure, Response, Site};
use crate::solitaire;
use crate::table::Bot;

const STALE: &str = "This game had moved on in another tab or window, so nothing was played. Here it is now.";

impl Site {
    pub(super) fn game(&self, key: GameKey, part: GameRoute, challenge: Option<Challenge>) -> Answer {
        let game = self.store.lock().game(key)?;
        if game.key != key {
            // It has been saved since it got this address.
            return Ok(self.redirect(Route::Game(game.key, part), challenge));
        }
        let page = GamePage::new(&self.links, &game, challenge);
        match part {
            GameRoute::Board => Ok(self.show(self.board(&page, false)?)),
            GameRoute::Hint(moves) => Ok(self.show(self.board(&page, moves == game.summary.moves)?)),
            GameRoute::Stale => Ok(self.show(self.board(&page, false)?.with_notice(STALE))),
            GameRoute::Review(number) => self.review(&page, number),
            GameRoute::TryAgain(number) => self.try_again(&game, number),
            GameRoute::ExpertScore => self.expert_score(&game),
            GameRoute::Share => self.share(&game),
            GameRoute::Record => self.record(&game),
        }
    }

    pub(super) fn act(&self, key: GameKey, action: Action, form: &Params, challenge: Option<Challenge>) -> Answer {
        let (seen, mut store) = (form.required_number("at")?, self.store.lock());
        let game = store.game(key)?;
        // A game must not be marked as helped for advice that cannot be given.
        if action != Action::Move || game.summary.kind.bots().is_some_and(Bot::is_played_by_coach) {
            need_coach()?;
        }
        let (done, next) = match action {
            Action::Move => {
                let choice = RecordedMove::parse(game.summary.kind, form.text("move").unwrap_or_default())
                    .map_err(Error::from)?;
                (store.play(game.ticket, seen, choice), GameRoute::Board)
            }
            Action::Hint => (store.mark_helped(game.ticket, seen, HelpKind::Once), GameRoute::Hint(seen)),
            Action::Review => (store.mark_helped(game.ticket, seen, HelpKind::Once), GameRoute::Review(None)),
        };
        match done {
            Ok(game) => Ok(self.redirect(Route::Game(game.key, next), challenge)),
            Err(Error::ChangedElsewhere(key)) => Ok(self.redirect(Route::Game(key, GameRoute::Stale), challenge)),
            Err(error) => Err(error.into()),
        }
    }

    fn board(&self, page: &GamePage<'_>, hint: bool) -> Result<Page, Failure> {
        let game = page.game;
        // An address alone cannot get a hint: the game must have been marked first.
        let hint = hint && !ranking::is_first_help(&game.summary);
        if hint || game.summary.is_coached() {
            need_coach()?;
        }
        Ok(match &game.engine {
            Engine::Solitaire(solitaire) => {
                pages::solitaire::page(page, solitaire, self.remark(game, solitaire, hint).as_ref())
            }
            Engine::Table(table) if game.summary.outcome.finished => {
                let balances = self.store.lock().whole_game(game.key)?.session().balances().to_vec();
                pages::table::summary::page(page, table, &balances)
            }
            Engine::Table(table) => {
                let hint = table.position().filter(|_| hint).as_ref().map(advice::table::analysis_to_hint);
                let comment = match game.last_decision {
                    // A hint takes the comment's place, and a round's results leave no room for its reason.
                    _ if hint.is_some() => None,
                    Some(Decision::Table(position, choice))
                        if game.summary.is_coached() && table.position().is_none() =>
                    {
                        Some(advice::table::verdict(&advice::table::analysis_to_comment(&position, choice), choice))
                    }
                    _ => advice::comment_if_coached(game),
                };
                let page = pages::table::page(page, table, hint.as_ref(), comment);
                let spoils = lookup::first_bet_spoils_daily(&mut self.store.lock(), &game.summary);
                if spoils { page.with_notice(captions::SPOILS_DAILY) } else { page }
            }
        })
    }

    /// A hint comes before the coach's comment, and that before a tip. Only the one shown is worked out.
    fn remark(&self, game: &Snapshot, solitaire: &solitaire::Game, hint: bool) -> Option<Remark> {
        if let Some(position) = solitaire.position().filter(|_| hint) {
            return Some(Remark::Hint(Advice::of(position).into()));
        }
        if let Some(comment) = advice::comment_if_coached(game) {
            return Some(Remark::Comment(comment));
        }
        let has_tips = !game.summary.outcome.finished && lookup::is_new_to_solitaire(&mut self.store.lock());
        if has_tips { tips::for_game(solitaire).map(Remark::Tip) } else { None }
    }

    fn record(&self, game: &Snapshot) -> Answer {
        // Only a finished game offers its record, so no address of one in play shows a stacked deck.
        if !game.summary.outcome.finished {
            return Err(Failure::BadAddress("the game is not over".into()));
        }
        let record = files::write_record(self.store.lock().whole_game(game.key)?);
        Ok(Response::download(&format!("blackjack-{}", game.key), Body::Whole(record)))
    }
}
