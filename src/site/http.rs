//! HTTP requests and responses as plain values, which depend on no server library.

use std::io::Read;

use maud::Markup;

use crate::history::Error;

pub(super) const OK: u16 = 200;
/// The status of a response whose content is still being worked out. The page's script then asks again.
pub(super) const ACCEPTED: u16 = 202;
const SEE_OTHER: u16 = 303;

/// The HTTP method of a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A GET request never starts or changes a game.
    Get,
    Post,
    Other,
}

pub struct Request<'a> {
    pub method: Method,
    /// The path and the query.
    pub address: &'a str,
    /// A form's fields, or an uploaded file in UTF-8.
    pub body: &'a mut dyn Read,
}

pub struct Response {
    pub status: u16,
    /// The name and the value of each header. Names are in lower case.
    pub headers: Vec<(&'static str, String)>,
    pub body: Body,
    /// Whether the response only says "please wait" for a review that will probably be ready in a moment.
    ///
    /// A host that works on reviews in another thread should then repeat the request. A review gives provisional
    /// responses for at most a second.
    pub provisional: bool,
}

/// The content of a response.
pub enum Body {
    Whole(String),
    /// A file that is too large to hold in memory. After an error, the host must not present the file as complete.
    Pieces(Box<dyn Iterator<Item = Result<String, Error>> + Send>),
}

impl Response {
    /// The value of the header with this lower-case name.
    pub fn header(&self, name: &str) -> Option<&str> {
        let (_, value) = self.headers.iter().find(|(header_name, _)| *header_name == name)?;
        Some(value)
    }

    /// A successful response whose body is UTF-8 text of this media type.
    pub(super) fn ok(media_type: &str, body: Body) -> Self {
        let headers = vec![("content-type", format!("{media_type}; charset=utf-8"))];
        Self { status: OK, headers, body, provisional: false }
    }

    /// A successful response with HTML as its body.
    pub(super) fn html(markup: Markup) -> Self {
        Self::ok("text/html", Body::Whole(markup.into_string()))
    }

    /// A successful response with plain text as its body.
    pub(super) fn text(text: impl ToString) -> Self {
        Self::ok("text/plain", Body::Whole(text.to_string()))
    }

    /// A response that tells the browser to GET `address` next.
    pub(super) fn redirect(address: String) -> Self {
        Self { status: SEE_OTHER, headers: vec![("location", address)], ..Self::text("") }
    }

    /// A response that the browser saves as the file `name.json`.
    pub(super) fn json_download(name: &str, body: Body) -> Self {
        let mut response = Self::ok("application/json", body);
        response.headers.push(("content-disposition", format!("attachment; filename=\"{name}.json\"")));
        response
    }
}
