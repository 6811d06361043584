//! Refuses requests from other web sites, and stops our pages from loading anything from them.

use axum::extract::Request;
use axum::http::header::{self, HeaderValue};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// Tells the browser that a page may use only this server, and that no other site may show the page in a frame.
const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                              connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// Answers a request from another site with status 403, and passes any other request on to `next`. Every response
/// gets the security headers.
pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = match check_host_and_origin(request.headers()) {
        Ok(()) => next.run(request).await,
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
