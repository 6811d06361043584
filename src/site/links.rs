//! Every address of the site, written and read in one place. `docs/web.md` says which are stable.

use super::assets::{self, Asset};
use super::exchange::Method;
use super::failure::Failure;
use super::params::Params;
use crate::cards::DealNumber;
use crate::play::{GameKey, GameName};
use crate::quote;
use crate::table::Bot;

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
    // The rest are posted to.
    Start,
    Import,
    Act(GameKey, Action),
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
    ExpertScore,
    Record,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move,
    Hint,
    /// Accepts that a review of an unfinished game is help.
    Review,
}

pub struct Links {
    /// Starts and ends with `/`.
    base: String,
}

impl Links {
    pub fn under(base: &str) -> Self {
        Self { base: base.split('/').filter(|part| !part.is_empty()).fold("/".into(), |base, part| base + part + "/") }
    }

    pub fn to(&self, route: Route) -> String {
        let (path, query) = match route {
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
                    GameRoute::ExpertScore => ("/expert", None),
                    GameRoute::Record => ("/record", None),
                };
                (format!("games/{key}{rest}"), vec![query])
            }
            Route::Start => ("games".into(), vec![]),
            Route::Import => ("history".into(), vec![]),
            Route::Act(key, Action::Move) => (format!("games/{key}/move"), vec![]),
            Route::Act(key, Action::Hint) => (format!("games/{key}/hint"), vec![]),
            Route::Act(key, Action::Review) => (format!("games/{key}/review"), vec![]),
        };
        let query = query.into_iter().flatten().collect::<Vec<_>>().join("&");
        format!("{}{path}{}{query}", self.base, if query.is_empty() { "" } else { "?" })
    }

    pub fn route(&self, method: Method, address: &str) -> Result<Route, Failure> {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let path = path.strip_prefix(&self.base).ok_or(Failure::NotFound("page"))?;
        let (path, query): (Vec<_>, _) = (path.split_terminator('/').collect(), Params::of_query(query));
        match (method, shown(&path, &query), posted(&path)) {
            (Method::Get, Ok(Some(route)), _) | (Method::Post, _, Ok(Some(route))) => Ok(route),
            (_, Err(failure), _) | (_, _, Err(failure)) => Err(failure),
            (_, Ok(None), Ok(None)) => Err(Failure::NotFound("page")),
            _ => Err(Failure::WrongMethod),
        }
    }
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
        ["games", game, "expert"] => Route::Game(key(game)?, GameRoute::ExpertScore),
        ["games", game, "record"] => Route::Game(key(game)?, GameRoute::Record),
        _ => return Ok(None),
    }))
}

fn posted(path: &[&str]) -> Result<Option<Route>, Failure> {
    Ok(Some(match *path {
        ["games"] => Route::Start,
        ["history"] => Route::Import,
        ["games", game, "move"] => Route::Act(key(game)?, Action::Move),
        ["games", game, "hint"] => Route::Act(key(game)?, Action::Hint),
        ["games", game, "review"] => Route::Act(key(game)?, Action::Review),
        _ => return Ok(None),
    }))
}

fn key(word: &str) -> Result<GameKey, Failure> {
    let wrong = |_| Failure::BadAddress(format!("{} is not a game's ID, which is a whole number", quote(word)));
    word.parse::<i64>().map(GameKey::from).map_err(wrong)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_route_reads_back_in_any_folder() {
        let (deal, bots) = (Some(DealNumber::MAX), Some(Bot::HighRisk));
        let mut shown = vec![Route::Home, Route::Saving, Route::Asset(assets::ICON)];
        shown.extend([None, deal].map(Route::OfferSolitaire));
        shown.extend([Route::OfferTable(None, None), Route::OfferTable(None, bots), Route::OfferTable(deal, bots)]);
        shown.extend(
            [Listing::default(), Listing { game: Some(GameName::Table), unfinished: true, skip: 25 }]
                .map(Route::History),
        );
        shown.extend([false, true].map(|unsaved| Route::Export { unsaved }));
        let mut posted = vec![Route::Start, Route::Import];
        for key in [GameKey::Id(7), GameKey::Ticket(123_456_789)] {
            use GameRoute::*;
            let parts = [Board, Hint(3), Stale, Review(None), Review(Some(2)), ExpertScore, Record];
            shown.extend(parts.map(|part| Route::Game(key, part)));
            posted.extend([Action::Move, Action::Hint, Action::Review].map(|action| Route::Act(key, action)));
        }
        for links in ["/", "/a/games/", "table"].map(Links::under) {
            for (method, routes) in [(Method::Get, &shown), (Method::Post, &posted)] {
                for &route in routes {
                    assert_eq!(links.route(method, &links.to(route)).unwrap(), route);
                }
            }
        }
    }
}
