//! Refuses requests from other accounts and other web sites, and stops our pages from loading anything from such sites.

use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{self, HeaderValue};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::key::Key;
use super::peer::Peer;

/// Tells the browser that a page may use only this server, and that no other site may show the page in a frame.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                              connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

const OTHER_ACCOUNT_REFUSAL: &str =
    "These games belong to another account on this computer. To play your own, run: blackjack web\n";
const NO_KEY_REFUSAL: &str = "These games are private. If they are yours, open the link that blackjack web printed.\n";

/// Answers a request from another site or account with status 403, and passes any other request on to `next`. Every
/// response gets the security headers.
pub async fn guard(
    State(key): State<Arc<Key>>,
    ConnectInfo(peer): ConnectInfo<Peer>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match check_host_and_origin(request.headers()) {
        Ok(()) => answer_only_the_owner(&key, peer, request, next).await,
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        // The back button must show the current state of a game, not an old copy.
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Passes the owner's request on to `next`, or redirects it from the link with the key to the plain address.
async fn answer_only_the_owner(key: &Key, peer: Peer, request: Request, next: Next) -> Response {
    let link = key.check_link(request.uri().path_and_query().map_or("/", |address| address.as_str()));
    let has_key = link.as_ref().is_some_and(|(is_right, _)| *is_right) || key.is_in_cookie(request.headers());
    match peer {
        Peer::OtherAccount => return (StatusCode::FORBIDDEN, OTHER_ACCOUNT_REFUSAL).into_response(),
        Peer::Unknown if !has_key => return (StatusCode::FORBIDDEN, NO_KEY_REFUSAL).into_response(),
        Peer::Unknown | Peer::Owner => {}
    }
    let mut response = match link {
        Some((_, plain_address)) => Redirect::temporary(&plain_address).into_response(),
        None => next.run(request).await,
    };
    // A browser sends a cookie to every port of a host, so the cookie is set only where it is needed.
    if peer == Peer::Unknown
        && let Ok(cookie) = HeaderValue::from_str(&key.cookie())
    {
        response.headers_mut().insert(header::SET_COOKIE, cookie);
    }
    response
}

/// Checks that a request comes from this server's own pages. The error is the text to refuse it with.
///
/// A foreign `Host` means that another site's name has been pointed at this computer. A foreign `Origin` means that
/// another site's page sent the request. Any port is accepted, so that a forwarded port works.
fn check_host_and_origin(headers: &HeaderMap) -> Result<(), &'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let host_name = host.parse::<Authority>().map(|authority| authority.host().to_ascii_lowercase());
    if host.contains('@') || !matches!(host_name.as_deref(), Ok("127.0.0.1" | "localhost")) {
        return Err("The Host header must be 127.0.0.1 or localhost.\n");
    }
    if headers.get_all(header::ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
        return Err("Requests from another Origin are refused.\n");
    }
    Ok(())
}
