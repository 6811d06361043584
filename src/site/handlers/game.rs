//! Showing one game, and acting on it.

use super::{HandlerResult, require_coach_data};
use crate::history::{
    Challenge, Decision, Engine, Error, GameKey, HelpKind, RecordedMove, Snapshot, captions, files, lookup, ranking,
};
use crate::learning::advice::solitaire::Advice;
use crate::learning::advice::table::Judgement;
use crate::learning::advice::{self, tips};
use crate::site::Site;
use crate::site::error::RequestError;
use crate::site::http::{Body, Response};
use crate::site::links::{GameAction, GameRoute, Route};
use crate::site::pages;
use crate::site::pages::game::{FinishedGame, GameContext};
use crate::site::pages::layout::Page;
use crate::site::pages::saving::GAMES_WORTH_KEEPING;
use crate::site::pages::solitaire::Remark;
use crate::site::params::Params;
use crate::table::Bot;
use crate::{coach, solitaire, table};

const STALE_PAGE_NOTICE: &str =
    "This game had moved on in another tab or window, so nothing was played. Here it is now.";

impl Site {
    /// Answers a GET request about one game: its board, its review, its record and so on.
    ///
    /// A challenge in the address is shown in place of the game's own, but a GET request never saves it.
    pub(super) fn show_game(&self, key: GameKey, route: GameRoute, in_address: Option<Challenge>) -> HandlerResult {
        let mut game = lookup::game_at(&mut self.store.lock(), key)?;
        let in_address = in_address.filter(|challenge| is_valid_for(challenge, &game));
        if game.key != key {
            // The address is from a time when the game had not been saved yet.
            return Ok(self.redirect(Route::Game(game.key, route), in_address.as_ref()));
        }
        if let (GameKey::New(..), Some(challenge)) = (key, &in_address) {
            // This saves nothing, because the game has no move yet.
            game = self.store.lock().accept_challenge(game.ticket, challenge.clone())?;
        }
        let context =
            GameContext::new(&self.links, &game, in_address.as_ref(), self.finished_game(&game, in_address.as_ref())?);
        match route {
            GameRoute::Board | GameRoute::Hint(_) => Ok(self.page_response(self.board_page(&context, route)?)),
            GameRoute::Stale => {
                Ok(self.page_response(self.board_page(&context, route)?.with_notice(STALE_PAGE_NOTICE)))
            }
            GameRoute::Review(move_number) => self.show_review(&context, move_number),
            GameRoute::TryAgain(move_number) => self.start_rerun(&game, move_number),
            GameRoute::ExpertScore => self.show_expert_score(&context),
            GameRoute::FirstDifference => show_first_difference(&context),
            GameRoute::Share => self.show_share_text(&context, None),
            GameRoute::Reply => self.show_share_text(&context, context.challenge),
            GameRoute::Record => self.download_record(&game),
        }
    }

    /// What the pages need beyond the snapshot once `game` is finished. Until then it is `None`, so that no page can
    /// give away a friend's moves.
    fn finished_game(&self, game: &Snapshot, in_address: Option<&Challenge>) -> Result<Option<FinishedGame>, Error> {
        if !game.summary.outcome.finished {
            return Ok(None);
        }
        let mut store = self.store.lock();
        let own = store.whole_game(game.key)?.clone();
        let finished_games = lookup::finished_games_up_to(&mut store, GAMES_WORTH_KEEPING);
        drop(store);
        let challenge = in_address.or(game.summary.marks.challenge.as_ref());
        let friends_game =
            challenge.and_then(|challenge| challenge.replay(game.summary.kind, &game.summary.deal).ok()?);
        Ok(Some(FinishedGame { own, friends_game, finished_games }))
    }

    /// Plays a move, or marks the game as helped for a hint or a review, and then redirects to the page to show.
    ///
    /// The form's field `at` is the number of moves that its page had seen. If the game has moved on since then,
    /// nothing changes, and the redirect leads to the current board with a notice.
    pub(super) fn act_on_game(
        &self,
        key: GameKey,
        action: GameAction,
        form: &Params,
        in_address: Option<Challenge>,
    ) -> HandlerResult {
        let moves_seen = form.required_number("at")?;
        let mut store = self.store.lock();
        let mut game = lookup::game_at(&mut store, key)?;
        // This check comes first, so that a game is never marked as helped for advice that cannot be given.
        let needs_coach = match action {
            GameAction::Move => game.summary.kind.bots().is_some_and(Bot::is_played_by_coach),
            GameAction::Hint | GameAction::Review => true,
            GameAction::SaveChallenge => false,
        };
        if needs_coach {
            require_coach_data()?;
        }
        if let Some(challenge) = in_address.filter(|challenge| is_valid_for(challenge, &game))
            && game.summary.moves == moves_seen
        {
            game = store.accept_challenge(game.ticket, challenge)?;
        }
        let result = match action {
            GameAction::Move => {
                let text = form.text("move").unwrap_or_default();
                let choice = RecordedMove::parse(game.summary.kind, text).map_err(Error::from)?;
                store.play(game.ticket, moves_seen, choice)
            }
            GameAction::Hint | GameAction::Review => store.mark_helped(game.ticket, moves_seen, HelpKind::Once),
            GameAction::SaveChallenge => Ok(game),
        };
        let next_page = match action {
            GameAction::Move | GameAction::SaveChallenge => GameRoute::Board,
            GameAction::Hint => GameRoute::Hint(moves_seen),
            GameAction::Review => GameRoute::Review(None),
        };
        match result {
            Ok(game) => Ok(self.redirect(Route::Game(game.key, next_page), None)),
            Err(Error::ChangedElsewhere(key)) => Ok(self.redirect(Route::Game(key, GameRoute::Stale), None)),
            Err(error) => Err(error.into()),
        }
    }

    /// The page that shows a game as it stands. It has a hint if `route` asks for one at the current move.
    fn board_page(&self, context: &GameContext<'_>, route: GameRoute) -> Result<Page, RequestError> {
        let game = context.game;
        // An address alone cannot get a hint: a form must have marked the game as helped first.
        let show_hint = route == GameRoute::Hint(game.summary.moves) && !ranking::is_first_help(&game.summary);
        if show_hint || game.summary.is_coached() {
            require_coach_data()?;
        }
        Ok(match &game.engine {
            Engine::Solitaire(solitaire) => {
                let remark = self.choose_remark(game, solitaire, show_hint);
                pages::solitaire::page(context, solitaire, remark.as_ref())
            }
            Engine::Table(table) => match &context.finished {
                Some(finished) => pages::table::finished::page(context, table, finished),
                None => self.unfinished_table_page(context, table, show_hint),
            },
        })
    }

    /// The page of a table game in play, with a hint or the coach's comment if one is due.
    fn unfinished_table_page(&self, context: &GameContext<'_>, table: &table::Game, show_hint: bool) -> Page {
        let game = context.game;
        let hint = match table.position() {
            Some(position) if show_hint => Some(coach::table::analyze(&position)),
            _ => None,
        };
        // The page has room for a hint or a comment, but not for both.
        let comment = if hint.is_some() { None } else { table_coach_comment(context, table) };
        let page = pages::table::page(context, table, hint.as_ref(), comment);
        let spoils_daily = lookup::first_bet_spoils_daily(&mut self.store.lock(), &game.summary);
        if spoils_daily { page.with_notice(captions::SPOILS_DAILY) } else { page }
    }

    /// Chooses what to say beside a solitaire board: a hint, or else the coach's comment, or else a beginner's tip.
    ///
    /// Only the chosen remark is computed.
    fn choose_remark(&self, game: &Snapshot, solitaire: &solitaire::Game, show_hint: bool) -> Option<Remark> {
        if show_hint && let Some(position) = solitaire.position() {
            return Some(Remark::Hint(Advice::of(position).into()));
        }
        if let Some(comment) = advice::comment_if_coached(game) {
            return Some(Remark::Comment(comment));
        }
        let has_tips = !game.summary.outcome.finished && lookup::is_new_to_solitaire(&mut self.store.lock());
        if has_tips { tips::for_game(solitaire).map(Remark::Tip) } else { None }
    }

    /// Answers with a finished game's record, as a JSON file to download.
    fn download_record(&self, game: &Snapshot) -> HandlerResult {
        // The record of an unfinished game could reveal the rest of a stacked deck.
        if !game.summary.outcome.finished {
            return Err(RequestError::BadAddress("the game is not over".into()));
        }
        let record = files::write_record(self.store.lock().whole_game(game.key)?);
        Ok(Response::json_download(&format!("blackjack-{}", game.key), Body::Whole(record)))
    }
}

/// Whether `challenge` is for this kind of game, and its moves are right for the deal.
fn is_valid_for(challenge: &Challenge, game: &Snapshot) -> bool {
    challenge.replay(game.summary.kind, &game.summary.deal).is_ok()
}

/// Answers with the coach's verdict on the first move at which a finished game and the friend's game differ.
fn show_first_difference(context: &GameContext<'_>) -> HandlerResult {
    let difference = context.first_difference().ok_or(RequestError::NotFound("move"))?;
    require_coach_data()?;
    Ok(Response::text(difference.describe()))
}

/// The coach's comment on the person's last decision at the table. Returns `None` if the game is not coached.
fn table_coach_comment(context: &GameContext<'_>, table: &table::Game) -> Option<String> {
    let Some(Decision::Table(position, played)) = context.game.last_decision else { return None };
    if !context.game.summary.is_coached() {
        return None;
    }
    if table.position().is_some() {
        return Some(advice::table::comment(&position, played));
    }
    // The results of a round leave room only for the verdict, without its reason.
    Some(advice::table::verdict(&Judgement::of(&position, &coach::table::analyze(&position), played)))
}
