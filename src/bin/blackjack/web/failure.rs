//! A request that could not be served, as a page.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::pages;

pub struct Failure(pub StatusCode, pub String);

impl Failure {
    pub fn bad_request(cause: impl ToString) -> Self {
        Self(StatusCode::BAD_REQUEST, cause.to_string())
    }

    pub fn not_found(what: &str) -> Self {
        Self(StatusCode::NOT_FOUND, format!("there is no such {what}"))
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}"))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, pages::failure(self.0.canonical_reason().unwrap_or("Error"), &self.1)).into_response()
    }
}
