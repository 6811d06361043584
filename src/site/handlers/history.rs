//! Listing, exporting, importing and deleting past games.

use std::io::Read;

use super::HandlerResult;
use crate::history::export::Export;
use crate::history::import;
use crate::history::scores::Scores;
use crate::history::storage::Filter;
use crate::history::{GameStore, ListEntry, StorageError, captions, lookup};
use crate::learning::progress::{self, LATEST_GAMES};
use crate::site::Site;
use crate::site::http::{Body, Response};
use crate::site::links::{DeleteScope, ExportScope, HistoryQuery, Route};
use crate::site::pages::delete;
use crate::site::pages::history::{self, GAMES_PER_PAGE, HistoryData};
use crate::site::pages::layout::Page;
use crate::site::pages::skill::SkillPanel;
use crate::wording::GameName;

/// One more game is read than a page lists, to find out whether there are older games.
const GAMES_TO_READ: usize = GAMES_PER_PAGE + 1;

impl Site {
    /// Reads the scores, the skills and one page of games, and draws the history page from them.
    ///
    /// If the storage cannot be read, only unsaved games are listed. The notice at the top of the page says why.
    pub(super) fn history_page(&self, query: HistoryQuery) -> Page {
        let finished = if query.unfinished_only { Some(false) } else { None };
        let filter = Filter { game: query.game, finished, ..Filter::default() };

        let mut store = self.store.lock();
        let (scores, games) = match read_scores_and_games(&mut store, &filter, query.skip) {
            Ok((scores, games)) => (Some(scores), games),
            Err(_) => {
                let unsaved = lookup::unsaved_entries(&store, &filter);
                (None, unsaved.into_iter().skip(query.skip).take(GAMES_TO_READ).collect())
            }
        };
        let mut skills = Vec::new();
        for game in GameName::ALL {
            let skill = if scores.is_some() { progress::skill(&mut store, game).unwrap_or(None) } else { None };
            let unreviewed = progress::unreviewed_games(&mut store, game, LATEST_GAMES).unwrap_or_default();
            skills.push(SkillPanel { game, skill, unreviewed_games: unreviewed.len() });
        }
        let data = HistoryData { scores, skills, games, query, unsaved_games: store.unsaved_games() };
        drop(store);
        history::page(&self.links, &data)
    }

    /// Answers with a JSON file of games to download. The games are read piece by piece, while the file is sent.
    pub(super) fn export_games(&self, scope: ExportScope) -> HandlerResult {
        let mut store = self.store.lock();
        let (mut export, label) = match scope {
            ExportScope::AllGames => (Export::all(&mut store)?, "games"),
            ExportScope::UnsavedGames => (Export::unsaved(&store), "unsaved"),
        };
        let file_name = format!("blackjack-{label}-{}", store.clock().today());
        let shared_store = self.store.clone();
        let pieces = std::iter::from_fn(move || {
            let mut store = shared_store.lock();
            let piece = export.next_piece(&mut store).transpose();
            if !export.damaged().is_empty() {
                store.leave_notice(captions::left_out_of_export(export.damaged()));
            }
            piece
        });
        Ok(Response::json_download(&file_name, Body::Pieces(Box::new(pieces))))
    }

    /// Imports the games of an uploaded file, and shows the history page with a notice of what was added.
    pub(super) fn import_games(&self, file: &mut dyn Read) -> HandlerResult {
        let imported = import::import(&mut self.store.lock(), file)?;
        Ok(self.page_response(self.history_page(HistoryQuery::default()).with_notice(imported)))
    }

    /// Answers with the page that says what would be deleted, and asks whether to go on.
    pub(super) fn ask_to_delete(&self, scope: DeleteScope) -> HandlerResult {
        let warning = match scope {
            DeleteScope::Game(key) => captions::before_deleting(&lookup::entry(&mut self.store.lock(), key)?),
            DeleteScope::Everything => captions::BEFORE_DELETING_EVERYTHING.into(),
        };
        Ok(self.page_response(delete::page(&self.links, scope, &warning)))
    }

    /// Deletes one game or everything, and redirects to the history page.
    pub(super) fn delete(&self, scope: DeleteScope) -> HandlerResult {
        match scope {
            DeleteScope::Game(key) => self.store.lock().delete(key)?,
            DeleteScope::Everything => self.store.lock().delete_everything()?,
        }
        Ok(self.redirect(Route::History(HistoryQuery::default()), None))
    }
}

/// Reads the person's scores, and one page of the games that match `filter`, after the first `skip` of them.
fn read_scores_and_games(
    store: &mut GameStore,
    filter: &Filter,
    skip: usize,
) -> Result<(Scores, Vec<ListEntry>), StorageError> {
    let scores = Scores::read(store)?;
    let games = lookup::entries(store, filter, skip, GAMES_TO_READ)?;
    Ok((scores, games))
}
