//! Carries HTTP requests to the site, and its responses back.

use std::io::{self, BufReader, Read, Seek, Write};
use std::sync::Arc;
use std::thread::{self, Thread};
use std::time::Duration;

use anyhow::Result;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::{IntoResponse, Response};
use axum::{Router, http, middleware};
use blackjack::site::{self, Method, Site};
use futures_util::{StreamExt, stream};
use tempfile::SpooledTempFile;
use tokio::task::spawn_blocking;

use super::guard::guard;
use crate::input::as_utf8;

/// A larger request body goes to a temporary file.
const BODY_IN_MEMORY: usize = 1 << 20;
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(20);

#[derive(Clone)]
struct Server {
    site: Arc<Site>,
    /// Works on reviews, and sleeps when none is wanted.
    worker: Thread,
}

pub fn router(site: Arc<Site>) -> Result<Router> {
    let working = Arc::clone(&site);
    let worker = thread::Builder::new().spawn(move || {
        loop {
            if !working.work() {
                thread::park();
            }
        }
    })?;
    let server = Server { site, worker: worker.thread().clone() };
    Ok(Router::new().fallback(handle).layer(middleware::from_fn(guard)).with_state(server))
}

async fn handle(State(server): State<Server>, request: Request) -> Response {
    let response = server.respond(request).await.unwrap_or_else(|error| server.site.host_failure(error));
    let mut reply = http::Response::builder().status(response.status);
    for (name, value) in response.headers {
        reply = reply.header(name, value);
    }
    reply.body(body(response.body)).unwrap_or_else(|_| http::StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

impl Server {
    async fn respond(&self, request: Request) -> Result<site::Response> {
        let method = match *request.method() {
            http::Method::GET | http::Method::HEAD => Method::Get,
            http::Method::POST => Method::Post,
            _ => Method::Other,
        };
        let address = request.uri().path_and_query().map_or("/", |address| address.as_str()).to_owned();
        let body = receive(request.into_body(), self.site.body_limit(method, &address)).await?;
        let mut response = self.ask(method, &address, body).await?;
        while response.provisional {
            tokio::time::sleep(ASK_AGAIN_AFTER).await;
            response = self.ask(method, &address, io::empty()).await?;
        }
        Ok(response)
    }

    /// The site may search or wait for the disk, so it runs off the thread that accepts requests.
    async fn ask(&self, method: Method, address: &str, body: impl Read + Send + 'static) -> Result<site::Response> {
        let (Self { site, worker }, address) = (self.clone(), address.to_owned());
        spawn_blocking(move || {
            let response =
                site.respond(site::Request { method, address: &address, body: &mut as_utf8(BufReader::new(body))? });
            worker.unpark();
            Ok(response)
        })
        .await?
    }
}

/// Takes in the whole body first, so that a slow upload does not keep the games from other pages.
async fn receive(body: Body, limit: u64) -> Result<SpooledTempFile> {
    let (mut chunks, mut received) = (body.into_data_stream(), SpooledTempFile::new(BODY_IN_MEMORY));
    while received.stream_position()? <= limit
        && let Some(chunk) = chunks.next().await
    {
        received.write_all(&chunk?)?;
    }
    received.rewind()?;
    Ok(received)
}

fn body(body: site::Body) -> Body {
    match body {
        site::Body::Whole(text) => text.into(),
        site::Body::Pieces(pieces) => Body::from_stream(stream::try_unfold(pieces, async |mut pieces| {
            let (piece, rest) = spawn_blocking(move || (pieces.next(), pieces)).await?;
            anyhow::Ok(piece.transpose()?.map(|piece| (piece, rest)))
        })),
    }
}
