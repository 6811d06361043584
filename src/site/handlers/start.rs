//! Choosing a game, and starting it.

use super::HandlerResult;
use crate::cards::{Deal, DealNumber};
use crate::history::storage::Filter;
use crate::history::{Error, GameKind, Session, deals, lookup, scores};
use crate::site::Site;
use crate::site::http::Response;
use crate::site::links::{GameRoute, Route};
use crate::site::pages::home::{self, HomeData};
use crate::site::pages::layout::Page;
use crate::site::pages::start::{self, OfferedDeal};
use crate::site::params::Params;
use crate::site::score_to_beat::ScoreToBeat;
use crate::table::Bot;
use crate::wording::GameName;

/// How many unfinished games the front page lists, apart from today's deal.
const MAX_UNFINISHED_GAMES: usize = 3;

impl Site {
    /// Answers with the front page: today's deal, the latest unfinished games and the person's streak.
    ///
    /// The page works even if the storage cannot be read, so that games can still be started.
    pub(super) fn show_home(&self) -> Response {
        let mut store = self.store.lock();
        let today = store.clock().today();
        let daily_game = lookup::first_try(&mut store, GameName::Solitaire, &deals::of_day(today).into());
        // Two extra games are read: one may be today's game, and the other shows whether there are more.
        let mut unfinished = lookup::latest(&mut store, &Filter::unfinished(), MAX_UNFINISHED_GAMES + 2);
        if let Some(daily_game) = &daily_game {
            unfinished.retain(|game| game.key != daily_game.key);
        }
        let has_more_unfinished = unfinished.len() > MAX_UNFINISHED_GAMES;
        unfinished.truncate(MAX_UNFINISHED_GAMES);
        let streak = scores::streak(&mut store).unwrap_or(0);
        drop(store);

        let data = HomeData { today, daily_game, unfinished, has_more_unfinished, streak };
        self.page_response(home::page(&self.links, &data))
    }

    /// The page that offers to start a game of solitaire, on `deal` if one is given.
    pub(super) fn solitaire_start_page(&self, deal: Option<DealNumber>, to_beat: Option<ScoreToBeat>) -> Page {
        let offer = self.look_up_deal(GameKind::Solitaire, deal, to_beat);
        start::solitaire_page(&self.links, offer)
    }

    /// The page that offers to start a table game, on `deal` if one is given. The default bots are low-risk.
    pub(super) fn table_start_page(
        &self,
        deal: Option<DealNumber>,
        bots: Option<Bot>,
        to_beat: Option<ScoreToBeat>,
    ) -> Page {
        let bots = bots.unwrap_or(Bot::LowRisk);
        let offer = self.look_up_deal(GameKind::Table(bots), deal, to_beat);
        start::table_page(&self.links, offer, bots)
    }

    /// Searches the history for what a start page must say about this deal, such as that it has been played before.
    ///
    /// Returns `None` if no deal number is given.
    fn look_up_deal(
        &self,
        kind: GameKind,
        number: Option<DealNumber>,
        to_beat: Option<ScoreToBeat>,
    ) -> Option<OfferedDeal> {
        let number = number?;
        let deal = Deal::from(number);
        let mut store = self.store.lock();
        let unfinished_game = lookup::unfinished_on_deal(&mut store, kind, &deal);
        let is_repeat = match &unfinished_game {
            Some(game) => game.summary.marks.repeat,
            None => lookup::first_try(&mut store, kind.name(), &deal).is_some(),
        };
        Some(OfferedDeal {
            number,
            to_beat: to_beat.filter(|score| score.is_for(kind)),
            has_unfinished_game: unfinished_game.is_some(),
            is_repeat,
            spoils_daily: kind != GameKind::Solitaire && lookup::table_spoils_daily(&mut store, &deal),
        })
    }

    /// Starts the game that the form describes, and redirects to its board. A form with no `bots` means solitaire.
    ///
    /// If the person has an unfinished game of the same kind on that deal, the redirect leads to that game instead.
    pub(super) fn start_game(&self, form: &Params, to_beat: Option<ScoreToBeat>) -> HandlerResult {
        let kind = GameKind::with_bots(form.parsed("bots")?);
        let mut store = self.store.lock();
        let deal = Deal::from(match form.parsed("deal")? {
            Some(number) => number,
            // The form for today's deal has no deal number, because its page may have been open since yesterday.
            None if form.has("daily") => deals::of_day(store.clock().today()),
            None => store.fresh_deal(),
        });
        let key = match lookup::unfinished_on_deal(&mut store, kind, &deal) {
            Some(game) => game.key,
            None => store.begin(Session::new(kind, deal).map_err(Error::from)?, None)?.key,
        };
        Ok(self.redirect(Route::Game(key, GameRoute::Board), to_beat))
    }
}
