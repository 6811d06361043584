//! The games as web pages: a function from a [`Request`] to a [`Response`].
//!
//! This module draws every page, so no rule of a game is repeated in JavaScript. It opens no socket and starts no
//! thread. The host, which is `blackjack web` or the browser's worker, passes each request to [`Site::respond`], and
//! calls [`Site::work`] for as long as that has something to do.
//!
//! A request goes through three folders: `links` parses its address, `handlers` reads or changes the games, and
//! `pages` draws the HTML.

pub mod assets;
mod error;
mod handlers;
mod hosting;
mod http;
mod links;
mod pages;
mod params;
mod review_queue;
mod share;

use self::error::RequestError;
pub use self::hosting::Hosting;
pub use self::http::{Body, Method, Request, Response};
use self::links::{Address, Links, Route};
use self::pages::layout::{self, Page};
pub use self::pages::loading::{ADD_SLASH_SCRIPT, static_index_html};
use self::review_queue::ReviewQueue;
use crate::history::{SharedStore, files};
use crate::learning::review::TaskRunner;

/// The web site over one person's games.
pub struct Site {
    store: SharedStore,
    links: Links,
    reviews: ReviewQueue,
}

impl Site {
    /// Makes the site for the games in `store`. `runner` runs the tasks of reviews.
    pub fn new(store: SharedStore, hosting: Hosting, runner: TaskRunner) -> Self {
        let reviews = ReviewQueue::new(store.lock().clock().clone(), runner);
        Self { store, links: Links { hosting }, reviews }
    }

    /// Answers a request, with an error page if it fails. Unsaved games first get another chance to be saved.
    pub fn respond(&self, request: Request<'_>) -> Response {
        self.store.lock().retry();
        let result = match Address::parse(request.method, request.address) {
            Ok(address) => self.handle(address, request.body),
            Err(error) => Err(error),
        };
        result.unwrap_or_else(|error| self.error_response(&error))
    }

    /// The largest body, in bytes, that a request to this address may have.
    ///
    /// A host can stop reading one byte past the limit, because the site then refuses the request.
    pub fn body_limit(&self, method: Method, address: &str) -> u64 {
        match Address::parse(method, address) {
            Ok(Address { route: Route::Import, .. }) => files::MAX_FILE,
            _ => params::MAX_FORM_BYTES,
        }
    }

    /// The error page, with status 500, for a request that failed in the host and not in the site.
    pub fn internal_error_response(&self, cause: impl ToString) -> Response {
        self.error_response(&RequestError::Internal(cause.to_string()))
    }

    /// Does one short step of a review that a page is waiting for. Returns false if there was nothing to do.
    pub fn work(&self) -> bool {
        self.reviews.step()
    }

    /// Pauses every review until a page asks for it again.
    ///
    /// A host with only one thread calls this before each request, so that a move never waits for a review whose page
    /// the person has left.
    pub fn pause_reviews(&self) {
        self.reviews.pause_all();
    }

    /// The page that explains `error`, with the error's HTTP status.
    fn error_response(&self, error: &RequestError) -> Response {
        Response { status: error.status(), ..self.page_response(pages::error::page(&self.links, error)) }
    }

    /// Turns a page into an HTML response, adding the site's layout and the current warning about saving.
    fn page_response(&self, mut page: Page) -> Response {
        if let Some(notice) = self.store.lock().take_notice() {
            page = page.with_notice(notice);
        }
        Response::html(layout::render(&self.links, page, self.saving_notice()))
    }

    /// The warning to show while games cannot be saved or read. Returns `None` if the storage works.
    fn saving_notice(&self) -> Option<String> {
        pages::saving::storage_error_notice(&self.store.lock(), &self.links.hosting)
    }
}
