//! The `format` and `version` fields that every file of games starts with.

use serde::{Deserialize, Serialize};

use super::error::FileError;
use crate::text::json;

/// A kind of file, in the version that this program reads and writes.
#[derive(Clone, Copy)]
pub(super) struct Format {
    /// The value of the `format` field.
    pub(super) name: &'static str,
    pub(super) version: u64,
    /// What messages call such a file, in one word and in full.
    noun: &'static str,
    description: &'static str,
}

pub(super) const RECORD: Format =
    Format { name: "blackjack-record", version: 1, noun: "record", description: "a game record" };
pub(super) const ARCHIVE: Format =
    Format { name: "blackjack-archive", version: 1, noun: "archive", description: "an archive of games" };

/// The header is read before the rest, because a newer version may have other fields.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a game record")]
pub(super) struct Header {
    format: Option<String>,
    #[serde(default, deserialize_with = "json::whole_number")]
    version: Option<u64>,
}

impl Header {
    pub(super) fn of(format: Format) -> Self {
        Self { format: Some(format.name.into()), version: Some(format.version) }
    }

    pub(super) fn names(&self, format: Format) -> bool {
        self.format.as_deref() == Some(format.name)
    }

    /// Fails unless the header has the name and the version of the `expected` format.
    pub(super) fn check(&self, expected: Format) -> Result<(), FileError> {
        let Format { name, version, noun, description } = expected;
        if !self.names(expected) {
            return Err(FileError::Field(format!(
                "this is not {description} from blackjack: its \"format\" should be \"{name}\""
            )));
        }
        match self.version {
            Some(found) if found == version => Ok(()),
            Some(found) if found > version => Err(FileError::Newer { what: noun, version: found }),
            _ => Err(FileError::Field(format!("the {noun}'s \"version\" should be {version}"))),
        }
    }
}
