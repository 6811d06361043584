//! Choosing a game, and starting it.

use super::Answer;
use crate::cards::{Deal, DealNumber};
use crate::game_name::GameName;
use crate::play::storage::Filter;
use crate::play::{Error, Kind, Session};
use crate::site::challenge::Challenge;
use crate::site::links::{GameRoute, Route};
use crate::site::pages::Page;
use crate::site::pages::home::Home;
use crate::site::pages::start::{self, Offer};
use crate::site::params::Params;
use crate::site::{Response, Site, pages};
use crate::table::Bot;

/// How many unfinished games the front page offers, beside today's.
const OFFERED: usize = 3;

impl Site {
    pub(super) fn home(&self) -> Response {
        let mut keeper = self.keeper.lock();
        let (today, deal) = (keeper.clock().today(), keeper.daily_deal());
        let daily = keeper.first_try(GameName::Solitaire, &deal.into());
        let mut unfinished = keeper.latest(&Filter::unfinished(), OFFERED + 2);
        unfinished.retain(|game| daily.as_ref().is_none_or(|daily| daily.key != game.key));
        let more = unfinished.len() > OFFERED;
        unfinished.truncate(OFFERED);
        // Games can be started even when the past cannot be read; the frame says why it cannot.
        let home = Home { today, daily, unfinished, more, streak: keeper.streak().unwrap_or(0) };
        drop(keeper);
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
        let (mut keeper, deal) = (self.keeper.lock(), Deal::from(number));
        let under_way = keeper.under_way(kind, &deal);
        Offer {
            deal: number,
            challenge: challenge.filter(|challenge| challenge.suits(kind)),
            under_way: under_way.is_some(),
            repeat: under_way
                .map_or_else(|| keeper.first_try(kind.name(), &deal).is_some(), |game| game.summary.repeat),
            spoils_daily: kind != Kind::Solitaire && keeper.table_spoils_daily(&deal),
        }
    }

    pub(super) fn start(&self, form: &Params, challenge: Option<Challenge>) -> Answer {
        let (kind, mut keeper) = (Kind::beside(form.parsed("bots")?), self.keeper.lock());
        let deal = Deal::from(match form.parsed("deal")? {
            Some(number) => number,
            // The page may have been open since yesterday, so it names no number.
            None if form.has("daily") => keeper.daily_deal(),
            None => keeper.fresh_deal(),
        });
        let key = match keeper.under_way(kind, &deal) {
            Some(game) => game.key,
            None => keeper.begin(Session::new(kind, deal).map_err(Error::from)?, None)?.key,
        };
        Ok(self.redirect(Route::Game(key, GameRoute::Board), challenge))
    }
}
