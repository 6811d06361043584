//! Writing the address of a route.

use super::route::{DeleteScope, ExportScope, GameAction, GameRoute, HistoryQuery, Route};
use super::{AddressParts, query_flag, query_param};
use crate::history::{Challenge, GameKey};
use crate::site::hosting::Hosting;

/// Writes addresses in the form that the hosting needs: `/games/7`, or `?page=games/7` on the static site.
pub struct Links {
    pub hosting: Hosting,
}

impl Links {
    /// The address of `route`.
    pub fn to(&self, route: Route) -> String {
        self.with_challenge(route, None)
    }

    /// The address of `route`, with the challenge added to its query if there is one.
    pub fn with_challenge(&self, route: Route, challenge: Option<&Challenge>) -> String {
        let AddressParts { path, mut query } = address_parts(route);
        query.push(challenge.map(Challenge::to_query));
        if self.hosting == Hosting::Program {
            return append_query(format!("/{path}"), query);
        }
        // The static site has only one HTML file, so the path goes into the query.
        match route {
            Route::Asset(asset) => return asset.name.into(),
            // An empty link would lead to the page that it is on.
            Route::Home => return "?".into(),
            // A deal number alone means solitaire.
            Route::SolitaireStartPage(Some(_)) => {}
            Route::SolitaireStartPage(None) | Route::TableStartPage(..) => {
                query.insert(0, query_param("game", Some(path)));
            }
            _ => query.insert(0, query_param("page", Some(path))),
        }
        append_query(String::new(), query)
    }

    /// A full link that works on another computer. Returns `None` in `blackjack web`, which serves only this computer.
    pub fn shareable(&self, route: Route, challenge: &Challenge) -> Option<String> {
        let Hosting::Static { home } = &self.hosting else { return None };
        Some(format!("{home}{}", self.with_challenge(route, Some(challenge))))
    }
}

/// Adds the parameters that are not `None` to `path`, as in `path?a=1&b=2`.
fn append_query(path: String, params: Vec<Option<String>>) -> String {
    let query = params.into_iter().flatten().collect::<Vec<_>>().join("&");
    if query.is_empty() { path } else { format!("{path}?{query}") }
}

/// The path and the query parameters that stand for `route`.
fn address_parts(route: Route) -> AddressParts {
    match route {
        Route::Home => AddressParts::new("", vec![]),
        Route::SolitaireStartPage(deal) => AddressParts::new("solitaire", vec![query_param("deal", deal)]),
        Route::TableStartPage(deal, bots) => {
            AddressParts::new("table", vec![query_param("deal", deal), query_param("bots", bots)])
        }
        Route::History(HistoryQuery { game, unfinished_only, skip }) => {
            let skip = (skip > 0).then_some(skip);
            let query =
                vec![query_param("game", game), query_flag("unfinished", unfinished_only), query_param("skip", skip)];
            AddressParts::new("history", query)
        }
        Route::Export(scope) => {
            AddressParts::new("export", vec![query_flag("unsaved", scope == ExportScope::UnsavedGames)])
        }
        Route::AskToDelete(scope) | Route::Delete(scope) => match scope {
            DeleteScope::Game(key) => AddressParts::new(format!("games/{key}/delete"), vec![]),
            DeleteScope::Everything => AddressParts::new("delete", vec![]),
        },
        Route::SavingNotice => AddressParts::new("saving", vec![]),
        Route::Asset(asset) => AddressParts::new(format!("assets/{}", asset.name), vec![]),
        Route::Game(key, game_route) => game_address_parts(key, game_route),
        Route::Learn(learn_route) => learn_route.address_parts(),
        Route::Practice(state) | Route::PracticeMove(state) => state.address_parts(),
        Route::StartGame => AddressParts::new("games", vec![]),
        Route::Import => AddressParts::new("history", vec![]),
        Route::GameAction(key, GameAction::Move) => AddressParts::new(format!("games/{key}/move"), vec![]),
        Route::GameAction(key, GameAction::Hint) => AddressParts::new(format!("games/{key}/hint"), vec![]),
        Route::GameAction(key, GameAction::Review) => AddressParts::new(format!("games/{key}/review"), vec![]),
        Route::GameAction(key, GameAction::SaveChallenge) => {
            AddressParts::new(format!("games/{key}/challenge"), vec![])
        }
    }
}

/// The path and the query parameters of a page about one game, such as `games/7/review` and `move=3`.
fn game_address_parts(key: GameKey, route: GameRoute) -> AddressParts {
    let (suffix, param) = match route {
        GameRoute::Board => ("", None),
        GameRoute::Hint(move_count) => ("", query_param("hint", Some(move_count))),
        GameRoute::Stale => ("", Some("stale".into())),
        GameRoute::Review(move_number) => ("/review", query_param("move", move_number)),
        GameRoute::TryAgain(move_number) => ("/again", query_param("move", Some(move_number))),
        GameRoute::ExpertScore => ("/expert", None),
        GameRoute::FirstDifference => ("/difference", None),
        GameRoute::Share => ("/share", None),
        GameRoute::Reply => ("/reply", None),
        GameRoute::Record => ("/record", None),
    };
    AddressParts::new(format!("games/{key}{suffix}"), vec![param])
}
