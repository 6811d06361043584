//! Past games, and moving them out and in.

use std::io::Read;

use super::Answer;
use crate::game_name::GameName;
use crate::play::storage::Filter;
use crate::play::{Imported, LATEST_GAMES};
use crate::site::links::Listing;
use crate::site::pages::history::{self, History};
use crate::site::pages::skill::SkillPanel;
use crate::site::{Body, Response, Site};

impl Site {
    pub(super) fn history(&self, listing: Listing, imported: Option<Imported>) -> Response {
        let mut keeper = self.keeper.lock();
        let filter = Filter { game: listing.game, finished: listing.unfinished.then_some(false), ..Filter::default() };
        let (skip, limit) = (listing.skip, history::PAGE + 1);
        let stored = keeper.scores().and_then(|scores| Ok((scores, keeper.entries(&filter, skip, limit)?)));
        let (scores, games) = match stored {
            Ok((scores, games)) => (Some(scores), games),
            // The frame says why.
            Err(_) => (None, keeper.unsaved_entries(&filter).into_iter().skip(skip).take(limit).collect()),
        };
        let skills = GameName::ALL.map(|game| SkillPanel {
            game,
            skill: scores.as_ref().and_then(|_| keeper.skill(game).ok()?),
            unreviewed: keeper.unreviewed(game, LATEST_GAMES).map_or(0, |games| games.len()),
        });
        let history = History { scores, skills, games, listing, unsaved: keeper.unsaved_games() };
        drop(keeper);
        let page = history::page(&self.links, &history);
        self.show(if let Some(imported) = imported { page.with_notice(imported) } else { page })
    }

    pub(super) fn export(&self, unsaved: bool) -> Answer {
        let mut keeper = self.keeper.lock();
        let mut export = if unsaved { keeper.export_unsaved() } else { keeper.export_all()? };
        let name = format!("blackjack-{}-{}", if unsaved { "unsaved" } else { "games" }, keeper.clock().today());
        let shared = self.keeper.clone();
        let pieces = std::iter::from_fn(move || export.next_piece(&mut shared.lock()).transpose());
        Ok(Response::download(&name, Body::Pieces(Box::new(pieces))))
    }

    pub(super) fn import(&self, file: &mut dyn Read) -> Answer {
        let imported = self.keeper.lock().import(file)?;
        Ok(self.history(Listing::default(), Some(imported)))
    }
}
