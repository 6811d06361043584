//! Each address, and what it answers. `docs/web.md` says which of them are stable.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Form, Path, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use blackjack::cards::DealNumber;
use blackjack::coach;
use serde::Deserialize;

use super::failure::Failure;
use super::games::Change;
use super::pages::{self, Visit};
use super::reviews::Status;
use super::{App, guard};
use crate::history::{Filter, GameId, KeptGame};
use crate::review::solitaire::expert_score;
use crate::session::{Engine, Kind, Session, Step, deals, portable};

/// The largest request body, in bytes. The page's own are under a hundred.
const MAX_BODY: usize = 16 * 1024;

macro_rules! assets {
    ($($name:literal: $kind:literal),* $(,)?) => {
        &[$(($name, $kind, include_str!(concat!("../../../../assets/web/", $name)))),*]
    };
}

const ASSETS: &[(&str, &str, &str)] = assets![
    "base.css": "text/css",
    "games.css": "text/css",
    "pages.css": "text/css",
    "main.js": "text/javascript",
    "controls.js": "text/javascript",
    "playback.js": "text/javascript",
    "icon.svg": "image/svg+xml",
];

type Shared = State<Arc<App>>;

pub fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/", get(home))
        .route("/solitaire", get(|Query(link): Query<Link>| async move { link.deal().map(pages::start::solitaire) }))
        .route("/table", get(|Query(link): Query<Link>| async move { link.deal().map(|deal| pages::start::table(deal, link.bots())) }))
        .route("/history", get(history))
        .route("/games", post(begin))
        .route("/games/{id}", get(game))
        .route("/games/{id}/move", post(make_move))
        .route("/games/{id}/hint", post(hint))
        .route("/games/{id}/review", get(review).post(review_unfinished))
        .route("/games/{id}/expert", get(expert))
        .route("/games/{id}/record", get(record))
        .route("/assets/{name}", get(asset))
        .fallback(async || Failure::not_found("page"))
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(middleware::from_fn(guard::guard))
        .with_state(app)
}

/// Runs a handler's work off the thread that accepts requests, since it may search or wait for the disk.
async fn work<T: IntoResponse>(
    State(app): Shared,
    job: impl FnOnce(&App) -> Result<T, Failure> + Send + 'static,
) -> Response {
    let done = tokio::task::spawn_blocking(move || job(&app).into_response()).await;
    done.unwrap_or_else(|error| Failure::from(anyhow::Error::from(error)).into_response())
}

async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse, Failure> {
    let (_, kind, text) = ASSETS.iter().find(|asset| asset.0 == name).ok_or_else(|| Failure::not_found("file"))?;
    Ok(([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], *text))
}

async fn home(app: Shared) -> Response {
    work(app, |app| {
        let known = app.games.ask(|store| {
            let unfinished = store.entries(Filter::Unfinished, 0, 1)?.pop();
            Ok(pages::home::Known {
                daily: store.first_solitaire(deals::daily())?,
                unfinished,
                streak: store.streak()?,
            })
        });
        // Games can be started even when the history cannot be read.
        Ok(pages::home::page(&known.ok().flatten().unwrap_or_default(), app.games.trouble()))
    })
    .await
}

#[derive(Deserialize)]
struct Paging {
    #[serde(default)]
    skip: u32,
}

async fn history(app: Shared, Query(Paging { skip }): Query<Paging>) -> Response {
    work(app, move |app| {
        let past = app
            .games
            .ask(|store| Ok((store.scores()?, store.entries(Filter::All, skip, pages::history::PAGE + 1)?)))?;
        Ok(past.map_or_else(
            || pages::history::none(app.games.trouble()),
            |(scores, games)| pages::history::page(&scores, &games, skip),
        ))
    })
    .await
}

/// A deal to play, from a link or a form.
#[derive(Deserialize)]
struct Link {
    deal: Option<String>,
    /// Absent for solitaire.
    bots: Option<blackjack::table::Bot>,
}

impl Link {
    fn deal(&self) -> Result<Option<DealNumber>, Failure> {
        let typed = self.deal.as_deref().map(str::trim).filter(|text| !text.is_empty());
        typed.map(str::parse).transpose().map_err(Failure::bad_request)
    }

    fn bots(&self) -> blackjack::table::Bot {
        self.bots.unwrap_or(blackjack::table::Bot::LowRisk)
    }
}

async fn begin(app: Shared, Form(link): Form<Link>) -> Response {
    work(app, move |app| {
        let (kind, deal) =
            (link.bots.map_or(Kind::Solitaire, Kind::Table), link.deal()?.map_or_else(deals::fresh, Ok)?);
        // Asking for a deal that is under way carries on with it, which keeps it ranked.
        let first = app.games.ask(|store| store.first_solitaire(deal)).ok().flatten().flatten();
        let id = match first.filter(|first| kind == Kind::Solitaire && !first.outcome.finished) {
            Some(first) => first.id,
            None => app.games.begin(Session::new(kind, deal.into()).map_err(Failure::bad_request)?)?,
        };
        Ok(Redirect::to(&format!("/games/{id}")))
    })
    .await
}

#[derive(Deserialize)]
struct Showing {
    /// The number of moves at which a hint was asked for.
    hint: Option<usize>,
    stale: Option<String>,
}

async fn game(app: Shared, Path(id): Path<GameId>, Query(showing): Query<Showing>) -> Response {
    work(app, move |app| {
        let (trouble, stale) = (app.games.trouble(), showing.stale.is_some());
        // A copy, so that no other game waits while the coach thinks or the page is drawn.
        let (visit, view) = app.games.look(id, |game| (Visit::of(id, game, trouble, stale), View::of(game)))?;
        let hinted = visit.helped && showing.hint == Some(visit.moves);
        Ok(match view {
            View::Solitaire(game, last) => {
                let hint = game.position().filter(|_| hinted).as_ref().map(coach::solitaire::analyze);
                pages::solitaire::page(&visit, &game, last, hint.as_ref())
            }
            View::Table(game, _) if !visit.finished => {
                let hint = game.position().filter(|_| hinted).as_ref().map(coach::table::analyze);
                pages::table::page(&visit, &game, hint.as_ref())
            }
            View::Table(game, balances) => pages::summary::page(&visit, &game, &balances),
        })
    })
    .await
}

enum View {
    /// The game, and the spot played last.
    Solitaire(blackjack::solitaire::Game, Option<blackjack::solitaire::Spot>),
    /// The game and, once it is over, the balances after each round.
    Table(blackjack::table::Game, Vec<[i64; 3]>),
}

impl View {
    fn of(game: &KeptGame) -> Self {
        let record = game.session().record();
        match game.session().engine() {
            Engine::Solitaire(game) => Self::Solitaire(
                game.clone(),
                if let Some(&Step::Place(spot)) = record.moves.last() { Some(spot) } else { None },
            ),
            Engine::Table(table) if record.outcome.finished => {
                Self::Table(table.game().clone(), table.balances().to_vec())
            }
            Engine::Table(table) => Self::Table(table.game().clone(), Vec::new()),
        }
    }
}

#[derive(Deserialize)]
struct Action {
    /// The number of moves that the page had seen.
    at: usize,
    #[serde(default, rename = "move")]
    step: String,
}

fn onward(id: GameId, change: Change, to: &str) -> Redirect {
    Redirect::to(&format!("/games/{id}{}", if let Change::Made = change { to } else { "?stale" }))
}

async fn make_move(app: Shared, Path(id): Path<GameId>, Form(action): Form<Action>) -> Response {
    work(app, move |app| {
        let change = app.games.change(id, action.at, |keeper, game| {
            keeper.play(game, Step::parse(game.session().record().kind, action.step.trim())?)
        });
        Ok(onward(id, change?, ""))
    })
    .await
}

/// Marks a game in play as helped, then goes on to the help.
async fn help(app: Shared, id: GameId, at: usize, to: String) -> Response {
    work(app, move |app| {
        let change = app.games.change(id, at, |keeper, game| {
            anyhow::ensure!(!game.session().record().outcome.finished, "the game is over");
            Ok(keeper.help(game, false)?)
        });
        Ok(onward(id, change?, &to))
    })
    .await
}

async fn hint(app: Shared, Path(id): Path<GameId>, Form(Action { at, .. }): Form<Action>) -> Response {
    help(app, id, at, format!("?hint={at}")).await
}

async fn review_unfinished(app: Shared, Path(id): Path<GameId>, Form(Action { at, .. }): Form<Action>) -> Response {
    help(app, id, at, "/review".into()).await
}

#[derive(Deserialize)]
struct Stepping {
    #[serde(default, rename = "move")]
    number: usize,
}

async fn review(app: Shared, Path(id): Path<GameId>, Query(Stepping { number }): Query<Stepping>) -> Response {
    work(app, move |app| {
        let (visit, record) =
            app.games.look(id, |game| (Visit::of(id, game, None, false), game.session().record().clone()))?;
        if !visit.finished && !visit.helped {
            return Ok(pages::review::confirm(&visit));
        }
        Ok(match app.reviews.status(id, record)? {
            Status::Working { done, all } => pages::review::waiting(&visit, done, all),
            Status::Ready(review) => pages::review::page(&visit, &review, number),
        })
    })
    .await
}

async fn expert(app: Shared, Path(id): Path<GameId>) -> Response {
    work(app, move |app| {
        let record = app.games.look(id, |game| game.session().record().clone())?;
        if record.kind != Kind::Solitaire || !record.outcome.finished {
            return Err(Failure::bad_request("the expert's score is told only after a game of solitaire"));
        }
        Ok(expert_score(&record.deal)?.to_string())
    })
    .await
}

async fn record(app: Shared, Path(id): Path<GameId>) -> Response {
    work(app, move |app| {
        // A record lists a stacked deck, which holds cards still to come.
        let finished =
            |game: &KeptGame| Some(game.session().record()).filter(|r| r.outcome.finished).map(portable::write);
        let record = app.games.look(id, finished)?.ok_or_else(|| Failure::bad_request("the game is not over"))?;
        Ok(([(header::CONTENT_TYPE, "application/json")], serde_json::to_string(&record).map_err(anyhow::Error::from)?))
    })
    .await
}
