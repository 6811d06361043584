//! Requests and responses, free of any server.

use std::io::Read;

use maud::Markup;

use crate::history::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Never starts or changes a game.
    Get,
    Post,
    Other,
}

pub struct Request<'a> {
    pub method: Method,
    /// The path and the query.
    pub address: &'a str,
    /// A form's fields, or a file in UTF-8.
    pub body: &'a mut dyn Read,
}

pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Body,
    /// Whether a better answer is probably a moment away, so that a host with a thread for
    /// [`super::Site::work`] had better ask again. It stops being so within a second.
    pub provisional: bool,
}

pub enum Body {
    Whole(String),
    /// A file too large to hold. After an error it must not be passed off as complete.
    Pieces(Box<dyn Iterator<Item = Result<String, Error>> + Send>),
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.0 == name).map(|header| header.1.as_str())
    }

    pub(super) fn of(kind: &str, body: Body) -> Self {
        let headers = vec![("content-type", format!("{kind}; charset=utf-8"))];
        Self { status: 200, headers, body, provisional: false }
    }

    pub(super) fn html(page: Markup) -> Self {
        Self::of("text/html", Body::Whole(page.into_string()))
    }

    pub(super) fn text(text: impl ToString) -> Self {
        Self::of("text/plain", Body::Whole(text.to_string()))
    }

    pub(super) fn redirect(address: String) -> Self {
        Self { status: 303, headers: vec![("location", address)], ..Self::text("") }
    }

    pub(super) fn download(name: &str, body: Body) -> Self {
        let mut response = Self::of("application/json", body);
        response.headers.push(("content-disposition", format!("attachment; filename=\"{name}.json\"")));
        response
    }
}
