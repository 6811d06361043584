//! Reading the named values of a query or a form.

use std::fmt::Display;
use std::io::Read;
use std::str::FromStr;

use super::error::RequestError;
use crate::text::quote;

/// The size limit of a form. The site's own forms send under a hundred bytes.
pub const MAX_FORM_BYTES: u64 = 16 * 1024;

/// The `name=value` pairs of an address's query, or of a posted form.
pub struct Params {
    pairs: Vec<(String, String)>,
    /// Turns the message about a wrong value into an error. A query and a form give different HTTP statuses.
    make_error: fn(String) -> RequestError,
}

impl Params {
    /// Parses the part of an address after the `?`.
    pub fn from_query(query: &str) -> Self {
        let pairs = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        Self { pairs, make_error: RequestError::BadAddress }
    }

    /// Reads a posted form from a request's body. Fails if the form is larger than [`MAX_FORM_BYTES`].
    pub fn from_form(body: &mut dyn Read) -> Result<Self, RequestError> {
        let mut bytes = Vec::new();
        let mut limited_body = body.take(MAX_FORM_BYTES + 1);
        limited_body.read_to_end(&mut bytes).map_err(|error| RequestError::Internal(error.to_string()))?;
        if bytes.len() as u64 > MAX_FORM_BYTES {
            return Err(RequestError::TooLarge(MAX_FORM_BYTES / 1024));
        }
        let pairs = form_urlencoded::parse(&bytes).into_owned().collect();
        Ok(Self { pairs, make_error: RequestError::Refused })
    }

    /// Whether a parameter of this name is present, even with no value.
    pub fn has(&self, name: &str) -> bool {
        self.pairs.iter().any(|(pair_name, _)| pair_name == name)
    }

    /// The trimmed value of the parameter `name`. Returns `None` if the parameter is missing or blank.
    pub fn text(&self, name: &str) -> Option<&str> {
        let (_, value) = self.pairs.iter().find(|(pair_name, _)| pair_name == name)?;
        let value = value.trim();
        if value.is_empty() { None } else { Some(value) }
    }

    /// Parses the parameter `name`, if it has a value. A wrong value fails with the message of `T`'s own error.
    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, RequestError> {
        let Some(text) = self.text(name) else { return Ok(None) };
        match text.parse::<T>() {
            Ok(value) => Ok(Some(value)),
            Err(error) => Err((self.make_error)(error.to_string())),
        }
    }

    /// Parses the parameter `name` as a whole number, if it has a value.
    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, RequestError> {
        let Some(text) = self.text(name) else { return Ok(None) };
        match text.parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) => Err((self.make_error)(format!("`{name}` should be a whole number, not {}", quote(text)))),
        }
    }

    /// Parses the parameter `name` as a whole number, and fails if it is missing.
    pub fn required_number(&self, name: &str) -> Result<usize, RequestError> {
        self.number(name)?.ok_or_else(|| (self.make_error)(format!("missing field `{name}`")))
    }
}
