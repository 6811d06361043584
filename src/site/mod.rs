//! The games as web pages: a function from a [`Request`] to a [`Response`]. It draws every page, so
//! no rule exists in a script. It opens no socket and starts no thread: the host carries requests
//! to [`Site::respond`], and calls [`Site::work`] while that has something to do.

pub mod assets;
mod challenge;
mod exchange;
mod failure;
mod handlers;
mod hosting;
mod links;
mod pages;
mod params;
mod reviews;
mod share;

pub use self::exchange::{Body, Method, Request, Response};
use self::failure::Failure;
pub use self::hosting::Hosting;
use self::links::{Address, Links, Route};
pub use self::pages::shell::shell;
use self::reviews::Reviews;
use crate::history::{SharedStore, files};
use crate::learning::review::Pool;

pub struct Site {
    store: SharedStore,
    links: Links,
    reviews: Reviews,
}

impl Site {
    pub fn new(store: SharedStore, hosting: Hosting, pool: Pool) -> Self {
        let reviews = Reviews::new(store.lock().clock().clone(), pool);
        Self { store, links: Links { hosting }, reviews }
    }

    pub fn respond(&self, request: Request<'_>) -> Response {
        self.store.lock().retry();
        let address = Address::read(request.method, request.address);
        address.and_then(|address| self.handle(address, request.body)).unwrap_or_else(|failure| self.refuse(&failure))
    }

    /// How many bytes of a request's body can be of use. One more is enough to have it refused.
    pub fn body_limit(&self, method: Method, address: &str) -> u64 {
        if Address::read(method, address).is_ok_and(|address| address.route == Route::Import) {
            files::MAX_FILE
        } else {
            params::MAX_FORM
        }
    }

    /// The page for a request that the host could not bring here.
    pub fn host_failure(&self, cause: impl ToString) -> Response {
        self.refuse(&Failure::Internal(cause.to_string()))
    }

    /// Takes one short step of a review that somebody is waiting for. Returns whether there was one.
    pub fn work(&self) -> bool {
        self.reviews.work()
    }

    /// Gives [`Self::work`] nothing to do until a page asks for a review again. A host that has one
    /// thread calls this before each request, so that no move waits for a review that has been left.
    pub fn pause_reviews(&self) {
        self.reviews.pause();
    }

    fn refuse(&self, failure: &Failure) -> Response {
        Response { status: failure.status(), ..self.show(pages::failure::page(&self.links, failure)) }
    }

    /// Puts a page in its frame, with the truth about saving as it is now.
    fn show(&self, page: pages::Page) -> Response {
        Response::html(pages::frame(&self.links, page, self.saving_notice()))
    }

    fn saving_notice(&self) -> Option<String> {
        pages::saving::notice(&self.store.lock(), &self.links.hosting)
    }
}
