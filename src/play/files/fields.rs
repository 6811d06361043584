//! A JSON object's fields, left as text until they are asked for. A tree of values would take
//! seventy times the memory of a long list of moves.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess};
use serde_json::value::RawValue;

use super::FileError;
use crate::json;

/// Every field of a record or an archive but `games`. Any other is skipped.
const NAMES: &str = "format version game bots deal deck helped finished score moves cards \
                     started played daily repeat coached unaided_rounds damaged";
/// The longest text of a field that is not a list.
const LONGEST_VALUE: usize = 1024;

#[derive(Default)]
pub(super) struct Fields(Vec<(&'static str, Box<RawValue>)>);

impl Fields {
    fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|field| field.0 == name).map(|field| field.1.get()).filter(|&text| text != "null")
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.text(name).is_some()
    }

    pub(super) fn optional<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, FileError> {
        self.text(name).map(|text| value(text).map_err(|why| FileError::Field(format!("{name}: {why}")))).transpose()
    }

    pub(super) fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T, FileError> {
        self.optional(name)?.ok_or_else(|| missing(name))
    }

    /// Hands over the text of each item of a list.
    pub(super) fn for_each(
        &self,
        name: &str,
        mut visit: impl FnMut(&str) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        let mut list = serde_json::Deserializer::from_str(self.text(name).ok_or_else(|| missing(name))?);
        let mut items = Items::new(|item: &RawValue| visit(item.get()));
        let read = items.deserialize(&mut list).map_err(|_| FileError::Field(format!("\"{name}\" should be a list")));
        items.or_failure(read)
    }

    pub(super) fn list<T: DeserializeOwned>(&self, name: &str) -> Result<Vec<T>, FileError> {
        let mut list = Vec::new();
        self.for_each(name, |text| {
            let item = value(text).map_err(|why| FileError::Field(format!("{name}[{}]: {why}", list.len())));
            item.map(|item| list.push(item))
        })?;
        Ok(list)
    }

    /// Whether `format` is this.
    pub(super) fn has_format(&self, format: &str) -> bool {
        self.optional::<String>("format").is_ok_and(|found| found.as_deref() == Some(format))
    }

    pub(super) fn check_version(&self, what: &'static str, known: u64) -> Result<(), FileError> {
        match self.optional::<u64>("version") {
            Ok(Some(version)) if version == known => Ok(()),
            Ok(Some(version)) if version > known => Err(FileError::Newer { what, version }),
            _ => Err(FileError::Field(format!("the {what}'s \"version\" should be {known}"))),
        }
    }
}

fn missing(name: &str) -> FileError {
    FileError::Field(format!("missing field `{name}`"))
}

/// Reads one small value.
pub(super) fn value<T: DeserializeOwned>(text: &str) -> Result<T, json::Error> {
    if text.len() > LONGEST_VALUE {
        return Err(json::Error::too_long(text));
    }
    json::read(json::parse(text)?)
}

/// Reads an object as [`Fields`]. If it has a list of `games`, that goes to the seed as it comes.
pub(super) struct Object<Games>(pub(super) Option<Games>);

impl<'de, Games: DeserializeSeed<'de>> de::Visitor<'de> for Object<Games> {
    /// The fields, and whether there were `games`.
    type Value = (Fields, bool);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a game record")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut fields, mut has_games) = (Fields::default(), false);
        while let Some(key) = map.next_key::<String>()? {
            if let Some(name) = NAMES.split(' ').find(|&name| name == key) {
                fields.0.retain(|field| field.0 != name);
                fields.0.push((name, map.next_value()?));
            } else if let Some(games) = self.0.take_if(|_| key == "games") {
                map.next_value_seed(games)?;
                has_games = true;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok((fields, has_games))
    }
}

impl<'de, Games: DeserializeSeed<'de>> DeserializeSeed<'de> for Object<Games> {
    type Value = (Fields, bool);

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Object::<PhantomData<IgnoredAny>>(None).deserialize(deserializer).map(|(fields, _)| fields)
    }
}

/// Reads a list an item at a time. Serde can carry only its own errors, so the visitor's waits here.
pub(super) struct Items<T, Visit> {
    visit: Visit,
    failure: Option<FileError>,
    item: PhantomData<T>,
}

impl<T, Visit: FnMut(T) -> Result<(), FileError>> Items<T, Visit> {
    pub(super) fn new(visit: Visit) -> Self {
        Self { visit, failure: None, item: PhantomData }
    }

    /// `result`, unless it was the visitor that stopped the reading.
    pub(super) fn or_failure<R>(self, result: Result<R, FileError>) -> Result<R, FileError> {
        self.failure.map_or(result, Err)
    }
}

impl<'de, T: Deserialize<'de>, Visit: FnMut(T) -> Result<(), FileError>> de::Visitor<'de> for &mut Items<T, Visit> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            if let Err(failure) = (self.visit)(item) {
                return Err(de::Error::custom(self.failure.insert(failure)));
            }
        }
        Ok(())
    }
}

impl<'de, T: Deserialize<'de>, Visit: FnMut(T) -> Result<(), FileError>> DeserializeSeed<'de> for &mut Items<T, Visit> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}
