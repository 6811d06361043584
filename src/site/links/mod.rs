//! Every address of the site, written and read in one place. `docs/web.md` says which are stable.

mod learning;
#[cfg(test)]
mod tests;

pub use self::learning::{LearnRoute, Origin, Sandbox};
use super::assets::{self, Asset};
use super::challenge::Challenge;
use super::exchange::Method;
use super::failure::Failure;
use super::hosting::Hosting;
use super::params::Params;
use crate::cards::DealNumber;
use crate::history::{GameKey, Kind};
use crate::table::Bot;
use crate::text::quote;
use crate::wording::GameName;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Home,
    OfferSolitaire(Option<DealNumber>),
    OfferTable(Option<DealNumber>, Option<Bot>),
    History(Listing),
    /// Every game, or only those that wait to be saved.
    Export {
        unsaved: bool,
    },
    /// The notice about saving, alone.
    Saving,
    Asset(Asset),
    Game(GameKey, GameRoute),
    Learn(LearnRoute),
    Sandbox(Sandbox),
    // The rest are posted to.
    Start,
    Import,
    Act(GameKey, Action),
    SandboxMove(Sandbox),
}

impl Route {
    pub fn offer(kind: Kind, deal: Option<DealNumber>) -> Self {
        kind.bots().map_or(Self::OfferSolitaire(deal), |bots| Self::OfferTable(deal, Some(bots)))
    }
}

/// Which games the history lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub game: Option<GameName>,
    pub unfinished: bool,
    pub skip: usize,
}

/// What to show of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameRoute {
    Board,
    /// The board with a hint, as long as the game has had this many moves.
    Hint(usize),
    /// The board, after a request from a page that was out of date.
    Stale,
    /// The review, at a move from 1 or else the costliest.
    Review(Option<usize>),
    /// Leads to playing on from this move.
    TryAgain(usize),
    ExpertScore,
    /// The result, as text to pass on.
    Share,
    Record,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move,
    Hint,
    /// Accepts that a review of an unfinished game is help.
    Review,
}

/// All that an address says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub route: Route,
    pub challenge: Option<Challenge>,
    /// Whether it has a score to beat that cannot be read. A link that a chat has mangled still has its deal.
    pub is_mangled: bool,
}

pub struct Links {
    pub hosting: Hosting,
}

impl Links {
    pub fn to(&self, route: Route) -> String {
        self.carrying(None, route)
    }

    /// A link that keeps the score to beat.
    pub fn carrying(&self, challenge: Option<Challenge>, route: Route) -> String {
        let (path, mut query) = path_and_query(route);
        query.push(challenge.map(Challenge::query));
        let start = match (&self.hosting, route) {
            (Hosting::Program, _) => format!("/{path}"),
            (Hosting::Static { .. }, Route::Asset(asset)) => return asset.name.into(),
            // An empty link would lead to the page that it is on.
            (Hosting::Static { .. }, Route::Home) => return "?".into(),
            (Hosting::Static { .. }, Route::OfferSolitaire(Some(_))) => String::new(),
            (Hosting::Static { .. }, _) => {
                let is_offer = matches!(route, Route::OfferSolitaire(_) | Route::OfferTable(..));
                query.insert(0, param(if is_offer { "game" } else { "page" }, Some(path)));
                String::new()
            }
        };
        let query = query.into_iter().flatten().collect::<Vec<_>>().join("&");
        if query.is_empty() { start } else { format!("{start}?{query}") }
    }

    /// A link that works on another computer, if this site has any.
    pub fn for_others(&self, route: Route, challenge: Challenge) -> Option<String> {
        let Hosting::Static { home } = &self.hosting else { return None };
        Some(format!("{home}{}", self.carrying(Some(challenge), route)))
    }
}

impl Address {
    /// Reads the addresses of either hosting.
    pub fn read(method: Method, address: &str) -> Result<Self, Failure> {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let query = Params::of_query(query);
        let path = match path.strip_prefix('/').unwrap_or(path) {
            "" => path_in(&query)?,
            path => path.into(),
        };
        let path: Vec<_> = path.split_terminator('/').collect();
        let route = match (method, shown(&path, &query), posted(&path, &query)) {
            (Method::Get, Ok(Some(route)), _) | (Method::Post, _, Ok(Some(route))) => Ok(route),
            (_, Err(failure), _) | (_, _, Err(failure)) => Err(failure),
            (_, Ok(None), Ok(None)) => Err(Failure::NotFound("page")),
            _ => Err(Failure::WrongMethod),
        };
        let challenge = Challenge::read(&query);
        Ok(Self { route: route?, challenge, is_mangled: challenge.is_none() && query.has("beat") })
    }
}

fn path_and_query(route: Route) -> (String, Vec<Option<String>>) {
    match route {
        Route::Home => (String::new(), vec![]),
        Route::OfferSolitaire(deal) => ("solitaire".into(), vec![param("deal", deal)]),
        Route::OfferTable(deal, bots) => ("table".into(), vec![param("deal", deal), param("bots", bots)]),
        Route::History(Listing { game, unfinished, skip }) => {
            let unfinished = unfinished.then(|| "unfinished".into());
            ("history".into(), vec![param("game", game), unfinished, param("skip", (skip > 0).then_some(skip))])
        }
        Route::Export { unsaved } => ("export".into(), vec![unsaved.then(|| "unsaved".into())]),
        Route::Saving => ("saving".into(), vec![]),
        Route::Asset(asset) => (format!("assets/{}", asset.name), vec![]),
        Route::Game(key, part) => {
            let (rest, query) = match part {
                GameRoute::Board => ("", None),
                GameRoute::Hint(moves) => ("", param("hint", Some(moves))),
                GameRoute::Stale => ("", Some("stale".into())),
                GameRoute::Review(number) => ("/review", param("move", number)),
                GameRoute::TryAgain(number) => ("/again", param("move", Some(number))),
                GameRoute::ExpertScore => ("/expert", None),
                GameRoute::Share => ("/share", None),
                GameRoute::Record => ("/record", None),
            };
            (format!("games/{key}{rest}"), vec![query])
        }
        Route::Learn(route) => route.write(),
        Route::Sandbox(sandbox) | Route::SandboxMove(sandbox) => sandbox.write(),
        Route::Start => ("games".into(), vec![]),
        Route::Import => ("history".into(), vec![]),
        Route::Act(key, Action::Move) => (format!("games/{key}/move"), vec![]),
        Route::Act(key, Action::Hint) => (format!("games/{key}/hint"), vec![]),
        Route::Act(key, Action::Review) => (format!("games/{key}/review"), vec![]),
    }
}

/// The path that the query of an address with none stands for.
fn path_in(query: &Params) -> Result<String, Failure> {
    if let Some(page) = query.text("page") {
        return Ok(page.into());
    }
    let game = query.parsed("game")?.or(query.has("deal").then_some(GameName::Solitaire));
    Ok(game.map(|game| game.to_string()).unwrap_or_default())
}

/// No value here has a character that needs escaping.
fn param(name: &str, value: Option<impl std::fmt::Display>) -> Option<String> {
    value.map(|value| format!("{name}={value}"))
}

fn shown(path: &[&str], query: &Params) -> Result<Option<Route>, Failure> {
    Ok(Some(match *path {
        [] => Route::Home,
        ["solitaire"] => Route::OfferSolitaire(query.parsed("deal")?),
        ["table"] => Route::OfferTable(query.parsed("deal")?, query.parsed("bots")?),
        ["history"] => Route::History(Listing {
            game: query.parsed("game")?,
            unfinished: query.has("unfinished"),
            skip: query.number("skip")?.unwrap_or(0),
        }),
        ["export"] => Route::Export { unsaved: query.has("unsaved") },
        ["saving"] => Route::Saving,
        ["assets", name] => Route::Asset(assets::named(name).ok_or(Failure::NotFound("file"))?),
        ["games", game] if query.has("stale") => Route::Game(key(game)?, GameRoute::Stale),
        ["games", game] => Route::Game(key(game)?, query.number("hint")?.map_or(GameRoute::Board, GameRoute::Hint)),
        ["games", game, "review"] => Route::Game(key(game)?, GameRoute::Review(query.number("move")?)),
        ["games", game, "again"] => Route::Game(key(game)?, GameRoute::TryAgain(query.required_number("move")?)),
        ["games", game, "expert"] => Route::Game(key(game)?, GameRoute::ExpertScore),
        ["games", game, "share"] => Route::Game(key(game)?, GameRoute::Share),
        ["games", game, "record"] => Route::Game(key(game)?, GameRoute::Record),
        _ => {
            return Ok(LearnRoute::read(path, query)?
                .map(Route::Learn)
                .or(Sandbox::read(path, query)?.map(Route::Sandbox)));
        }
    }))
}

fn posted(path: &[&str], query: &Params) -> Result<Option<Route>, Failure> {
    Ok(Some(match *path {
        ["games"] => Route::Start,
        ["history"] => Route::Import,
        ["games", game, "move"] => Route::Act(key(game)?, Action::Move),
        ["games", game, "hint"] => Route::Act(key(game)?, Action::Hint),
        ["games", game, "review"] => Route::Act(key(game)?, Action::Review),
        _ => return Ok(Sandbox::read(path, query)?.map(Route::SandboxMove)),
    }))
}

fn key(word: &str) -> Result<GameKey, Failure> {
    let wrong = |_| Failure::BadAddress(format!("{} is not a game's ID, which is a whole number", quote(word)));
    word.parse::<i64>().map(GameKey::from).map_err(wrong)
}
