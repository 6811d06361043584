//! What each route answers. A handler holds the store only to read or change a game, never while
//! the coach thinks or a page is drawn.

mod game;
mod history;
mod learning;
mod review;
mod start;

use std::io::Read;

use super::challenge::Challenge;
use super::links::{Address, Route};
use super::pages::Page;
use super::params::Params;
use super::{Body, Failure, Response, Site};
use crate::coach::assets;

type Answer = Result<Response, Failure>;

const MANGLED: &str = "This link's score to beat is not one that a game can have, so here is the deal without it.";

impl Site {
    pub(super) fn handle(&self, Address { route, challenge, is_mangled }: Address, body: &mut dyn Read) -> Answer {
        let offer = |page: Page| Ok(self.show(if is_mangled { page.with_notice(MANGLED) } else { page }));
        match route {
            Route::Home => Ok(self.home()),
            Route::OfferSolitaire(deal) => offer(self.offer_solitaire(deal, challenge)),
            Route::OfferTable(deal, bots) => offer(self.offer_table(deal, bots, challenge)),
            Route::Start => self.start(&Params::of_form(body)?, challenge),
            Route::Game(key, part) => self.game(key, part, challenge),
            Route::Act(key, action) => self.act(key, action, &Params::of_form(body)?, challenge),
            Route::Learn(route) => self.learn(route),
            Route::Sandbox(sandbox) => self.sandbox(sandbox),
            Route::SandboxMove(sandbox) => self.sandbox_move(sandbox, &Params::of_form(body)?),
            Route::History(listing) => Ok(self.history(listing, None)),
            Route::Export { unsaved } => self.export(unsaved),
            Route::Import => self.import(body),
            Route::Saving => Ok(Response::text(self.saving_notice().unwrap_or_default())),
            Route::Asset(asset) => Ok(Response::of(asset.kind, Body::Whole(asset.text.into()))),
        }
    }

    fn redirect(&self, route: Route, challenge: Option<Challenge>) -> Response {
        Response::redirect(self.links.carrying(challenge, route))
    }
}

/// Every way to a coach or an expert bot passes here, since the static site starts without their data.
fn need_coach() -> Result<(), Failure> {
    if assets::has_coach_data() { Ok(()) } else { Err(Failure::NoCoachData) }
}
