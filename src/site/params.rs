//! The named values of a query or a form.

use std::fmt::Display;
use std::io::Read;
use std::str::FromStr;

use super::failure::Failure;
use crate::text::quote;

/// The largest form, in bytes. The pages' own are under a hundred.
pub const MAX_FORM: u64 = 16 * 1024;

pub struct Params {
    pairs: Vec<(String, String)>,
    /// What a wrong value makes of the request.
    failure: fn(String) -> Failure,
}

impl Params {
    pub fn of_query(query: &str) -> Self {
        Self { pairs: form_urlencoded::parse(query.as_bytes()).into_owned().collect(), failure: Failure::BadAddress }
    }

    pub fn of_form(body: &mut dyn Read) -> Result<Self, Failure> {
        let mut bytes = Vec::new();
        body.take(MAX_FORM + 1).read_to_end(&mut bytes).map_err(|error| Failure::Internal(error.to_string()))?;
        if bytes.len() as u64 > MAX_FORM {
            return Err(Failure::TooLarge(MAX_FORM / 1024));
        }
        Ok(Self { pairs: form_urlencoded::parse(&bytes).into_owned().collect(), failure: Failure::Refused })
    }

    pub fn has(&self, name: &str) -> bool {
        self.pairs.iter().any(|pair| pair.0 == name)
    }

    /// A value, unless it is missing or blank.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.pairs.iter().find(|pair| pair.0 == name).map(|pair| pair.1.trim()).filter(|text| !text.is_empty())
    }

    /// A value whose type words its own errors.
    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Failure> {
        self.text(name).map(str::parse).transpose().map_err(|error: T::Err| (self.failure)(error.to_string()))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Failure> {
        let wrong = |text| (self.failure)(format!("`{name}` should be a whole number, not {}", quote(text)));
        self.text(name).map(|text| text.parse().map_err(|_| wrong(text))).transpose()
    }

    pub fn required_number(&self, name: &str) -> Result<usize, Failure> {
        self.number(name)?.ok_or_else(|| (self.failure)(format!("missing field `{name}`")))
    }
}
