//! What the formats in JSON share: objects that keep their order, and errors that blame a line.

use std::fmt;
use std::marker::PhantomData;

use rustc_hash::FxHashSet;
use serde::de::{
    Deserialize, DeserializeOwned, Deserializer, Error, MapAccess, SeqAccess, Visitor,
};
use taquin_text::markup::{excerpt, printable};

use crate::error::PuzzleError;

/// No object in a definition within the limits has more.
const MOST_ENTRIES: usize = 16_384;
/// A message may quote a string of any length.
const LONGEST_MESSAGE: usize = 300;

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, PuzzleError> {
    serde_json::from_str(text).map_err(error)
}

pub(crate) fn error(error: serde_json::Error) -> PuzzleError {
    let whole = error.to_string();
    let message = whole.rsplit_once(" at line ").map_or(&*whole, |(message, _)| message);
    let message = match error.is_eof() {
        true => "the JSON ends too soon".into(),
        false => printable(&String::from_iter(message.chars().take(LONGEST_MESSAGE))),
    };
    PuzzleError::at(error.line().max(1), format!("{message} (column {})", error.column()))
}

/// An object's fields in the file's order; or a list's items, whose names are empty.
pub(crate) struct Entries<T>(pub(crate) Vec<(String, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Entries<T> {
    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|entry| entry.0 == name).map(|entry| &entry.1)
    }

    fn push<E: Error>(&mut self, name: String, value: T) -> Result<(), E> {
        if self.0.len() == MOST_ENTRIES {
            return Err(E::custom(format!("there are over {MOST_ENTRIES} entries, the limit")));
        }
        self.0.push((name, value));
        Ok(())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
    type Value = Entries<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Entries<T>, A::Error> {
        let mut entries = Entries::default();
        let mut names = FxHashSet::default();
        while let Some((name, value)) = object.next_entry::<String, T>()? {
            if !names.insert(name.clone()) {
                return Err(Error::custom(format!("{} comes twice", excerpt(&name))));
            }
            entries.push(name, value)?;
        }
        Ok(entries)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Entries<T>, A::Error> {
        let mut entries = Entries::default();
        while let Some(value) = list.next_element()? {
            entries.push(String::new(), value)?;
        }
        Ok(entries)
    }
}
