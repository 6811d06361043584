//! The games as web pages: a function from a [`Request`] to a [`Response`]. It draws every page, so
//! no rule exists in a script. It opens no socket and starts no thread: the host carries requests
//! to [`Site::respond`], and calls [`Site::work`] while that has something to do.

mod assets;
mod exchange;
mod failure;
mod handlers;
mod links;
mod pages;
mod params;
mod reviews;

pub use self::exchange::{Body, Method, Request, Response};
use self::failure::Failure;
use self::links::{Links, Route};
use self::reviews::Reviews;
use crate::play::review::Pool;
use crate::play::{SharedKeeper, files};

pub struct Site {
    keeper: SharedKeeper,
    links: Links,
    reviews: Reviews,
}

impl Site {
    /// The site in the folder `base`, such as `/` or `/games/blackjack/`.
    pub fn new(keeper: SharedKeeper, base: &str, pool: Pool) -> Self {
        let reviews = Reviews::new(keeper.lock().clock().clone(), pool);
        Self { keeper, links: Links::under(base), reviews }
    }

    pub fn respond(&self, request: Request<'_>) -> Response {
        self.keeper.lock().retry();
        let route = self.links.route(request.method, request.address);
        route.and_then(|route| self.handle(route, request.body)).unwrap_or_else(|failure| self.refuse(&failure))
    }

    /// How many bytes of a request's body can be of use. One more is enough to have it refused.
    pub fn body_limit(&self, method: Method, address: &str) -> u64 {
        if matches!(self.links.route(method, address), Ok(Route::Import)) { files::MAX_FILE } else { params::MAX_FORM }
    }

    /// The page for a request that the host could not bring here.
    pub fn host_failure(&self, cause: impl ToString) -> Response {
        self.refuse(&Failure::Internal(cause.to_string()))
    }

    /// Takes one short step of a review that somebody is waiting for. Returns whether there was one.
    pub fn work(&self) -> bool {
        self.reviews.work()
    }

    fn refuse(&self, failure: &Failure) -> Response {
        Response { status: failure.status(), ..self.show(pages::failure::page(&self.links, failure)) }
    }

    /// Puts a page in its frame, with the truth about saving as it is now.
    fn show(&self, page: pages::Page) -> Response {
        Response::html(pages::frame(&self.links, page, pages::saving::notice(&self.keeper.lock())))
    }
}
