//! JSON whose objects keep the order of the text, which numbers the boards.
//!
//! The order of a `serde_json::Map` depends on a feature that any other crate may turn on.

use std::collections::HashMap;
use std::iter::once;
use std::{fmt, io};

use serde::de::value::{Error, MapDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Number;
use serde_json::ser::Formatter;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Value {
    Null,
    Bool(bool),
    Number(Number),
    String(String),
    Array(Vec<Value>),
    #[serde(serialize_with = "as_map")]
    Object(Vec<(String, Value)>),
}

fn as_map<S: Serializer>(entries: &[(String, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

/// serde_json's own way to write decimals would add 18 KB of tables to every dependent.
struct StdDecimals;

impl Formatter for StdDecimals {
    fn write_f64<W: ?Sized + io::Write>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        write!(writer, "{value:?}")
    }
}

impl Value {
    pub(super) fn to_text(&self) -> String {
        let mut writer = serde_json::Serializer::with_formatter(Vec::new(), StdDecimals);
        self.serialize(&mut writer).expect("the keys are strings");
        String::from_utf8_lossy(&writer.into_inner()).into_owned()
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Number(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Number(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Number::from_f64(value).map_or(Value::Null, Value::Number))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(Value::String(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element()? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    /// A repeated key has its first place and its last value.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut places = HashMap::new();
        let mut entries: Vec<(String, Value)> = Vec::new();
        while let Some((key, value)) = map.next_entry::<String, Value>()? {
            let place = *places.entry(key.clone()).or_insert(entries.len());
            match entries.get_mut(place) {
                Some(entry) => entry.1 = value,
                None => entries.push((key, value)),
            }
        }
        // With serde_json's feature `arbitrary_precision`, a decimal comes as a map.
        if let [(key, Value::String(text))] = &entries[..]
            && let Ok(number) =
                Number::deserialize(MapDeserializer::<_, Error>::new(once((&**key, &**text))))
        {
            return Ok(Value::Number(number));
        }
        Ok(Value::Object(entries))
    }
}
