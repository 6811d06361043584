//! Past games, and moving them out and in.

use std::io::Read;

use super::Answer;
use crate::history::lookup;
use crate::history::scores::Scores;
use crate::history::storage::Filter;
use crate::history::transfer::{self, Export, Imported};
use crate::learning::progress;
use crate::learning::progress::LATEST_GAMES;
use crate::site::links::Listing;
use crate::site::pages::history::{self, History};
use crate::site::pages::skill::SkillPanel;
use crate::site::{Body, Response, Site};
use crate::wording::GameName;

impl Site {
    pub(super) fn history(&self, listing: Listing, imported: Option<Imported>) -> Response {
        let mut store = self.store.lock();
        let filter = Filter { game: listing.game, finished: listing.unfinished.then_some(false), ..Filter::default() };
        let (skip, limit) = (listing.skip, history::PAGE + 1);
        let stored = Scores::read(&mut store)
            .and_then(|scores| Ok((scores, lookup::entries(&mut store, &filter, skip, limit)?)));
        let (scores, games) = match stored {
            Ok((scores, games)) => (Some(scores), games),
            // The frame says why.
            Err(_) => (None, lookup::unsaved_entries(&store, &filter).into_iter().skip(skip).take(limit).collect()),
        };
        let skills = GameName::ALL.map(|game| SkillPanel {
            game,
            skill: scores.as_ref().and_then(|_| progress::skill(&mut store, game).ok()?),
            unreviewed: progress::unreviewed_games(&mut store, game, LATEST_GAMES).map_or(0, |games| games.len()),
        });
        let history = History { scores, skills, games, listing, unsaved: store.unsaved_games() };
        drop(store);
        let page = history::page(&self.links, &history);
        self.show(if let Some(imported) = imported { page.with_notice(imported) } else { page })
    }

    pub(super) fn export(&self, unsaved: bool) -> Answer {
        let mut store = self.store.lock();
        let mut export = if unsaved { Export::unsaved(&store) } else { Export::all(&mut store)? };
        let name = format!("blackjack-{}-{}", if unsaved { "unsaved" } else { "games" }, store.clock().today());
        let shared = self.store.clone();
        let pieces = std::iter::from_fn(move || export.next_piece(&mut shared.lock()).transpose());
        Ok(Response::download(&name, Body::Pieces(Box::new(pieces))))
    }

    pub(super) fn import(&self, file: &mut dyn Read) -> Answer {
        let imported = transfer::import(&mut self.store.lock(), file)?;
        Ok(self.history(Listing::default(), Some(imported)))
    }
}
