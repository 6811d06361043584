//! The code that answers each route. A handler locks the store only to read or change a game, never while the coach
//! thinks or a page is drawn.

mod game;
mod history;
mod learning;
mod review;
mod start;

use std::io::Read;

use super::Site;
use super::error::RequestError;
use super::http::{Body, Response};
use super::links::{Address, Route};
use super::pages::layout::Page;
use super::params::Params;
use super::score_to_beat::ScoreToBeat;
use crate::coach::assets;

type HandlerResult = Result<Response, RequestError>;

const INVALID_SCORE_NOTICE: &str =
    "This link's score to beat is not one that a game can have, so here is the deal without it.";

impl Site {
    /// Passes a request to the handler of its route.
    pub(super) fn handle(&self, address: Address, body: &mut dyn Read) -> HandlerResult {
        let Address { route, to_beat, has_invalid_score } = address;
        let show_start_page = |page: Page| {
            let page = if has_invalid_score { page.with_notice(INVALID_SCORE_NOTICE) } else { page };
            Ok(self.page_response(page))
        };
        match route {
            Route::Home => Ok(self.show_home()),
            Route::SolitaireStartPage(deal) => show_start_page(self.solitaire_start_page(deal, to_beat)),
            Route::TableStartPage(deal, bots) => show_start_page(self.table_start_page(deal, bots, to_beat)),
            Route::StartGame => self.start_game(&Params::from_form(body)?, to_beat),
            Route::Game(key, game_route) => self.show_game(key, game_route, to_beat),
            Route::GameAction(key, action) => self.act_on_game(key, action, &Params::from_form(body)?, to_beat),
            Route::Learn(learn_route) => self.show_learn_route(learn_route),
            Route::Practice(state) => self.show_practice(state),
            Route::PracticeMove(state) => self.play_practice_move(state, &Params::from_form(body)?),
            Route::History(query) => Ok(self.page_response(self.history_page(query))),
            Route::Export(scope) => self.export_games(scope),
            Route::Import => self.import_games(body),
            Route::AskToDelete(scope) => self.ask_to_delete(scope),
            Route::Delete(scope) => self.delete(scope),
            Route::SavingNotice => Ok(Response::text(self.saving_notice().unwrap_or_default())),
            Route::Asset(asset) => Ok(Response::ok(asset.media_type, Body::Whole(asset.text.into()))),
        }
    }

    /// A response that sends the browser to `route`. The score to beat, if any, stays in the address.
    fn redirect(&self, route: Route, to_beat: Option<ScoreToBeat>) -> Response {
        Response::redirect(self.links.with_score(route, to_beat))
    }
}

/// Fails if the coach's data has not been downloaded yet.
///
/// The static site starts without that data, so every handler calls this before it uses a coach or an expert bot.
fn require_coach_data() -> Result<(), RequestError> {
    if assets::has_coach_data() { Ok(()) } else { Err(RequestError::NoCoachData) }
}
