//! What each route answers. A handler holds the keeper only to read or change a game, never while
//! the coach thinks or a page is drawn.

mod game;
mod history;
mod start;

use std::io::Read;

use super::links::Route;
use super::params::Params;
use super::{Body, Failure, Response, Site, pages};

type Answer = Result<Response, Failure>;

impl Site {
    pub(super) fn handle(&self, route: Route, body: &mut dyn Read) -> Answer {
        match route {
            Route::Home => Ok(self.home()),
            Route::OfferSolitaire(deal) => Ok(self.offer_solitaire(deal)),
            Route::OfferTable(deal, bots) => Ok(self.offer_table(deal, bots)),
            Route::Start => self.start(&Params::of_form(body)?),
            Route::Game(key, part) => self.game(key, part),
            Route::Act(key, action) => self.act(key, action, &Params::of_form(body)?),
            Route::History(listing) => Ok(self.history(listing, None)),
            Route::Export { unsaved } => self.export(unsaved),
            Route::Import => self.import(body),
            Route::Saving => Ok(Response::text(pages::saving::notice(&self.keeper.lock()).unwrap_or_default())),
            Route::Asset(asset) => Ok(Response::of(asset.kind, Body::Whole(asset.text.into()))),
        }
    }

    fn redirect(&self, route: Route) -> Response {
        Response::redirect(self.links.to(route))
    }
}
