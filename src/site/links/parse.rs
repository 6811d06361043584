//! Parsing the address of a request.

use super::learning::{LearnRoute, PracticeState};
use super::parse_game_key;
use super::route::{DeleteScope, ExportScope, GameAction, GameRoute, HistoryQuery, Route};
use crate::history::{Challenge, ChallengeError};
use crate::site::assets;
use crate::site::error::RequestError;
use crate::site::http::Method;
use crate::site::params::Params;
use crate::wording::GameName;

/// The parsed address of a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub route: Route,
    /// A wrong challenge does not make the address wrong, so that a damaged link still leads to its deal.
    pub challenge: Result<Option<Challenge>, ChallengeError>,
}

impl Address {
    /// Parses an address in the form of either hosting. Fails if no route has this address and this method.
    pub fn parse(method: Method, address: &str) -> Result<Self, RequestError> {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let challenge = Challenge::from_query(query);
        let query = Params::from_query(query);
        let path = match path.strip_prefix('/').unwrap_or(path) {
            "" => path_from_query(&query)?,
            path => path.into(),
        };
        let segments: Vec<_> = path.split_terminator('/').collect();
        // Both methods are tried, to tell an unknown address from a known address with the wrong method.
        let route = match (method, parse_get_route(&segments, &query), parse_post_route(&segments, &query)) {
            (Method::Get, Ok(Some(route)), _) | (Method::Post, _, Ok(Some(route))) => route,
            (_, Err(error), _) | (_, _, Err(error)) => return Err(error),
            (_, Ok(None), Ok(None)) => return Err(RequestError::NotFound("page")),
            _ => return Err(RequestError::WrongMethod),
        };
        Ok(Self { route, challenge })
    }
}

/// The path that an address of the static site stands for: `history` for `?page=history`, `table` for `?game=table`,
/// and `solitaire` for `?deal=7`. Any other query gives the empty path of the front page.
fn path_from_query(query: &Params) -> Result<String, RequestError> {
    if let Some(page) = query.text("page") {
        return Ok(page.into());
    }
    Ok(match query.parsed::<GameName>("game")? {
        Some(game) => game.to_string(),
        None if query.has("deal") => GameName::Solitaire.to_string(),
        None => String::new(),
    })
}

/// The route that a GET request for this path asks for. Returns `Ok(None)` if no such route has the path.
fn parse_get_route(path: &[&str], query: &Params) -> Result<Option<Route>, RequestError> {
    let route = match *path {
        [] => Route::Home,
        ["solitaire"] => Route::SolitaireStartPage(query.parsed("deal")?),
        ["table"] => Route::TableStartPage(query.parsed("deal")?, query.parsed("bots")?),
        ["history"] => Route::History(HistoryQuery {
            game: query.parsed("game")?,
            unfinished_only: query.has("unfinished"),
            skip: query.number("skip")?.unwrap_or(0),
        }),
        ["export"] if query.has("unsaved") => Route::Export(ExportScope::UnsavedGames),
        ["export"] => Route::Export(ExportScope::AllGames),
        ["delete"] => Route::AskToDelete(DeleteScope::Everything),
        ["games", game, "delete"] => Route::AskToDelete(DeleteScope::Game(parse_game_key(game)?)),
        ["saving"] => Route::SavingNotice,
        ["assets", name] => Route::Asset(assets::find(name).ok_or(RequestError::NotFound("file"))?),
        ["games", game] if query.has("stale") => Route::Game(parse_game_key(game)?, GameRoute::Stale),
        ["games", game] => {
            Route::Game(parse_game_key(game)?, query.number("hint")?.map_or(GameRoute::Board, GameRoute::Hint))
        }
        ["games", game, "review"] => Route::Game(parse_game_key(game)?, GameRoute::Review(query.number("move")?)),
        ["games", game, "again"] => {
            Route::Game(parse_game_key(game)?, GameRoute::TryAgain(query.required_number("move")?))
        }
        ["games", game, "expert"] => Route::Game(parse_game_key(game)?, GameRoute::ExpertScore),
        ["games", game, "difference"] => Route::Game(parse_game_key(game)?, GameRoute::FirstDifference),
        ["games", game, "share"] => Route::Game(parse_game_key(game)?, GameRoute::Share),
        ["games", game, "reply"] => Route::Game(parse_game_key(game)?, GameRoute::Reply),
        ["games", game, "record"] => Route::Game(parse_game_key(game)?, GameRoute::Record),
        _ => match LearnRoute::parse(path, query)? {
            Some(learn_route) => Route::Learn(learn_route),
            None => return Ok(PracticeState::parse(path, query)?.map(Route::Practice)),
        },
    };
    Ok(Some(route))
}

/// The route that a POST request to this path asks for. Returns `Ok(None)` if no such route has the path.
fn parse_post_route(path: &[&str], query: &Params) -> Result<Option<Route>, RequestError> {
    let route = match *path {
        ["games"] => Route::StartGame,
        ["history"] => Route::Import,
        ["delete"] => Route::Delete(DeleteScope::Everything),
        ["games", game, "delete"] => Route::Delete(DeleteScope::Game(parse_game_key(game)?)),
        ["games", game, "move"] => Route::GameAction(parse_game_key(game)?, GameAction::Move),
        ["games", game, "hint"] => Route::GameAction(parse_game_key(game)?, GameAction::Hint),
        ["games", game, "review"] => Route::GameAction(parse_game_key(game)?, GameAction::Review),
        ["games", game, "challenge"] => Route::GameAction(parse_game_key(game)?, GameAction::SaveChallenge),
        _ => return Ok(PracticeState::parse(path, query)?.map(Route::PracticeMove)),
    };
    Ok(Some(route))
}
