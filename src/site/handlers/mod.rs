//! The code that answers each route. A handler locks the store only to read or change a game, never while the coach
//! thinks or a page is drawn.

mod game;
mod history;
mod home;
mod learning;
mod review;
mod start;

use std::io::Read;

use super::Site;
use super::error::RequestError;
use super::http::{Body, Response};
use super::links::{Address, Route};
use super::params::Params;
use crate::coach::assets;
use crate::history::{Challenge, GameKind};
use crate::table::Bot;

type HandlerResult = Result<Response, RequestError>;

impl Site {
    /// Passes a request to the handler of its route.
    pub(super) fn handle(&self, address: Address, body: &mut dyn Read) -> HandlerResult {
        let Address { route, challenge: from_link } = address;
        // Only a start page is opened from a friend's link, so only it explains a wrong challenge.
        let challenge = from_link.clone().ok().flatten();
        match route {
            Route::Home => Ok(self.show_home()),
            Route::SolitaireStartPage(deal) => Ok(self.show_start_page(GameKind::Solitaire, deal, from_link)),
            Route::TableStartPage(deal, bots) => {
                Ok(self.show_start_page(GameKind::Table(bots.unwrap_or(Bot::LowRisk)), deal, from_link))
            }
            Route::StartGame => self.start_game(&Params::from_form(body)?, challenge),
            Route::Game(key, game_route) => self.show_game(key, game_route, challenge),
            Route::GameAction(key, action) => self.act_on_game(key, action, &Params::from_form(body)?, challenge),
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

    /// A response that sends the browser to `route`. The challenge, if any, goes into the address.
    fn redirect(&self, route: Route, challenge: Option<&Challenge>) -> Response {
        Response::redirect(self.links.with_challenge(route, challenge))
    }
}

/// Fails if the coach's data has not been downloaded yet.
///
/// The static site starts without that data, so every handler calls this before it uses a coach or an expert bot.
fn require_coach_data() -> Result<(), RequestError> {
    if assets::has_coach_data() { Ok(()) } else { Err(RequestError::NoCoachData) }
}
