//! Connects the HTTP server (axum) to the library's [`Site`]: passes each request in, and the response back.

use std::io::{self, BufReader, Read, Seek, Write};
use std::sync::Arc;
use std::thread::{self, Thread};
use std::time::Duration;

use anyhow::Result;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use axum::{Router, http, middleware};
use futures_util::{StreamExt, stream};
use tempfile::SpooledTempFile;
use tokio::task::spawn_blocking;

use blackjack::site::{self, Method, Site};

use super::guard::guard;
use super::key::Key;
use crate::input::as_utf8;

/// A request body with more bytes than this goes to a temporary file.
const MAX_BODY_IN_MEMORY: usize = 1 << 20;
/// How long to wait before repeating a request whose response was only provisional.
const RETRY_DELAY: Duration = Duration::from_millis(20);

/// What the handlers of all requests share.
#[derive(Clone)]
struct ServerState {
    site: Arc<Site>,
    /// The thread that computes reviews. It is parked while no page waits for a review.
    review_thread: Thread,
}

/// Makes the router that sends every request through the guard to `site`. It also starts the review thread.
pub fn router(site: Arc<Site>, key: Key) -> Result<Router> {
    let review_thread = start_review_thread(Arc::clone(&site))?;
    let state = ServerState { site, review_thread };
    Ok(Router::new()
        .fallback(handle_request)
        .layer(middleware::from_fn_with_state(Arc::new(key), guard))
        .with_state(state))
}

/// Starts a thread that computes the reviews that pages wait for, and parks itself whenever there are none.
fn start_review_thread(site: Arc<Site>) -> io::Result<Thread> {
    let handle = thread::Builder::new().spawn(move || {
        loop {
            let had_work = site.work();
            if !had_work {
                thread::park();
            }
        }
    })?;
    Ok(handle.thread().clone())
}

/// Answers one HTTP request with the site's response, or with an error page if the request could not be passed on.
async fn handle_request(State(state): State<ServerState>, request: Request) -> Response {
    let response =
        state.final_response(request).await.unwrap_or_else(|error| state.site.internal_error_response(error));
    let mut builder = http::Response::builder().status(response.status);
    for (name, value) in response.headers {
        builder = builder.header(name, value);
    }
    let body = to_http_body(response.body);
    builder.body(body).unwrap_or_else(|_| http::StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

impl ServerState {
    /// Passes an HTTP request to the site, and repeats it for as long as the site's response is only provisional.
    async fn final_response(&self, request: Request) -> Result<site::Response> {
        let method = match *request.method() {
            http::Method::GET | http::Method::HEAD => Method::Get,
            http::Method::POST => Method::Post,
            _ => Method::Other,
        };
        let address = request.uri().path_and_query().map_or("/", |address| address.as_str()).to_owned();
        let body = receive_body(request.into_body(), self.site.body_limit(method, &address)).await?;
        let mut response = self.call_site(method, &address, body).await?;
        while response.provisional {
            tokio::time::sleep(RETRY_DELAY).await;
            response = self.call_site(method, &address, io::empty()).await?;
        }
        Ok(response)
    }

    /// Gets the site's response to one request, and then wakes the review thread in case there is new work.
    ///
    /// The site may compute or wait for the disk, so it does not run on the thread that accepts requests.
    async fn call_site(
        &self,
        method: Method,
        address: &str,
        body: impl Read + Send + 'static,
    ) -> Result<site::Response> {
        let state = self.clone();
        let address = address.to_owned();
        spawn_blocking(move || {
            let mut body = as_utf8(BufReader::new(body))?;
            let response = state.site.respond(site::Request { method, address: &address, body: &mut body });
            state.review_thread.unpark();
            Ok(response)
        })
        .await?
    }
}

/// Copies a request's body to memory or a temporary file. It stops early once it has more than `max_bytes`.
///
/// The site gets the body only afterwards, so that a slow upload does not lock other pages out of the games.
async fn receive_body(body: Body, max_bytes: u64) -> Result<SpooledTempFile> {
    let mut chunks = body.into_data_stream();
    let mut received = SpooledTempFile::new(MAX_BODY_IN_MEMORY);
    while received.stream_position()? <= max_bytes
        && let Some(chunk) = chunks.next().await
    {
        received.write_all(&chunk?)?;
    }
    received.rewind()?;
    Ok(received)
}

/// Converts the body of a site's response for axum. A body that comes in pieces is sent one piece at a time.
fn to_http_body(body: site::Body) -> Body {
    match body {
        site::Body::Whole(text) => text.into(),
        site::Body::Pieces(pieces) => Body::from_stream(stream::try_unfold(pieces, async |mut pieces| {
            // Making a piece may wait for the disk, so the iterator goes to another thread and comes back.
            let (piece, rest) = spawn_blocking(move || (pieces.next(), pieces)).await?;
            match piece {
                Some(piece) => anyhow::Ok(Some((piece?, rest))),
                None => Ok(None),
            }
        })),
    }
}
