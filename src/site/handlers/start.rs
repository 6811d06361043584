//! Choosing a game, and starting it.

use super::Answer;
use crate::cards::{Deal, DealNumber};
use crate::history::deals;
use crate::history::lookup;
use crate::history::scores;
use crate::history::storage::Filter;
use crate::history::{Error, Kind, Session};
use crate::site::challenge::Challenge;
use crate::site::links::{GameRoute, Route};
use crate::site::pages::Page;
use crate::site::pages::home::Home;
use crate::site::pages::start::{self, Offer};
use crate::site::params::Params;
use crate::site::{Response, Site, pages};
use crate::table::Bot;
use crate::wording::GameName;

/// How many unfinished games the front page offers, beside today's.
const OFFERED: usize = 3;

impl Site {
    pub(super) fn home(&self) -> Response {
        let mut store = self.store.lock();
        let (today, deal) = (store.clock().today(), deals::of_day(store.clock().today()));
        let daily = lookup::first_try(&mut store, GameName::Solitaire, &deal.into());
        let mut unfinished = lookup::latest(&mut store, &Filter::unfinished(), OFFERED + 2);
        unfinished.retain(|game| daily.as_ref().is_none_or(|daily| daily.key != game.key));
        let more = unfinished.len() > OFFERED;
        unfinished.truncate(OFFERED);
        // Games can be started even when the past cannot be read; the frame says why it cannot.
        let home = Home { today, daily, unfinished, more, streak: scores::streak(&mut store).unwrap_or(0) };
        drop(store);
        self.show(pages::home::page(&self.links, &home))
    }

    pub(super) fn offer_solitaire(&self, deal: Option<DealNumber>, challenge: Option<Challenge>) -> Page {
        start::solitaire(&self.links, deal.map(|deal| self.offer(Kind::Solitaire, deal, challenge)))
    }

    pub(super) fn offer_table(
        &self,
        deal: Option<DealNumber>,
        bots: Option<Bot>,
        challenge: Option<Challenge>,
    ) -> Page {
        let bots = bots.unwrap_or(Bot::LowRisk);
        start::table(&self.links, deal.map(|deal| self.offer(Kind::Table(bots), deal, challenge)), bots)
    }

    fn offer(&self, kind: Kind, number: DealNumber, challenge: Option<Challenge>) -> Offer {
        let (mut store, deal) = (self.store.lock(), Deal::from(number));
        let under_way = lookup::unfinished_on_deal(&mut store, kind, &deal);
        Offer {
            deal: number,
            challenge: challenge.filter(|challenge| challenge.suits(kind)),
            under_way: under_way.is_some(),
            repeat: under_way.map_or_else(
                || lookup::first_try(&mut store, kind.name(), &deal).is_some(),
                |game| game.summary.marks.repeat,
            ),
            spoils_daily: kind != Kind::Solitaire && lookup::table_spoils_daily(&mut store, &deal),
        }
    }

    pub(super) fn start(&self, form: &Params, challenge: Option<Challenge>) -> Answer {
        let (kind, mut store) = (Kind::with_bots(form.parsed("bots")?), self.store.lock());
        let deal = Deal::from(match form.parsed("deal")? {
            Some(number) => number,
            // The page may have been open since yesterday, so it names no number.
            None if form.has("daily") => deals::of_day(store.clock().today()),
            None => store.fresh_deal(),
        });
        let key = match lookup::unfinished_on_deal(&mut store, kind, &deal) {
            Some(game) => game.key,
            None => store.begin(Session::new(kind, deal).map_err(Error::from)?, None)?.key,
        };
        Ok(self.redirect(Route::Game(key, GameRoute::Board), challenge))
    }
}
