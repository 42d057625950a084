//! Values on their way to and from JavaScript.

use js_sys::{Array, JSON, Number, Object, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use taquin::{Cost, ReplayError};
use wasm_bindgen::prelude::*;

/// An error becomes an exception with its message.
pub(crate) type Thrown<T> = Result<T, JsError>;

/// No argument nests so deeply, but an object that holds itself does.
const MOST_DEPTH: usize = 8;

pub(crate) fn to_js(value: &impl Serialize) -> Thrown<JsValue> {
    JSON::parse(&serde_json::to_string(value)?).map_err(|_| JsError::new("the result is too large"))
}

/// Reads the argument called `name`.
pub(crate) fn from_js<T: DeserializeOwned>(name: &str, value: &JsValue) -> Thrown<T> {
    serde_json::from_value(plain(name, value, MOST_DEPTH)?)
        .map_err(|error| JsError::new(&format!("{name}: {error}")))
}

pub(crate) fn from_js_or_default<T: DeserializeOwned + Default>(
    name: &str,
    value: Option<JsValue>,
) -> Thrown<T> {
    value.map_or_else(|| Ok(T::default()), |value| from_js(name, &value))
}

/// `JSON.stringify` would refuse a `BigInt`, and make null of `NaN`, which reads as "not given".
fn plain(name: &str, value: &JsValue, depth: usize) -> Thrown<Value> {
    let refusal = |advice: &str| JsError::new(&format!("{name}: {advice}"));
    Ok(if let Some(number) = value.as_f64() {
        match number {
            _ if name == "seed" && number > Number::MAX_SAFE_INTEGER => {
                return Err(refusal("a number from 2 ** 53 may be rounded; give a BigInt"));
            }
            _ if number.is_nan() || number == f64::NEG_INFINITY => number.to_string().into(),
            // A limit may be larger than any count, or infinite.
            _ if number > Number::MAX_SAFE_INTEGER => (number as u64).into(),
            _ if number.fract() == 0.0 => (number as i64).into(),
            _ => number.into(),
        }
    } else if value.is_bigint() {
        let number = u64::try_from(value.clone());
        number.map_err(|_| refusal("give a whole number from 0 to 2 ** 64 - 1"))?.into()
    } else if let Some(text) = value.as_string() {
        text.into()
    } else if let Some(truth) = value.as_bool() {
        truth.into()
    } else if value.is_null_or_undefined() {
        Value::Null
    } else if !value.is_object() || depth == 0 {
        return Err(refusal("give a plain value"));
    } else if let Some(list) = value.dyn_ref::<Array>() {
        Value::Array(list.iter().map(|item| plain(name, &item, depth - 1)).collect::<Thrown<_>>()?)
    } else {
        let mut fields = serde_json::Map::new();
        for key in Object::keys(value.unchecked_ref::<Object>()) {
            let key = key.as_string().unwrap_or_default();
            if let Some(item) = field(value, &key) {
                let item = plain(&key, &item, depth - 1)?;
                fields.insert(key, item);
            }
        }
        Value::Object(fields)
    })
}

/// `None` if it is missing, null or undefined.
pub(crate) fn field(object: &JsValue, key: &str) -> Option<JsValue> {
    Reflect::get(object, &key.into()).ok().filter(|value| !value.is_null_or_undefined())
}

/// `wasm-bindgen` would take a string's length on trust, and fault on anything else.
pub(crate) fn text(name: &str, value: &JsValue) -> Thrown<String> {
    value.as_string().ok_or_else(|| JsError::new(&format!("{name}: give a string")))
}

/// Moves as one text, or as the list that an outcome has.
pub(crate) fn moves_text(value: &JsValue) -> Thrown<String> {
    value.as_string().map_or_else(|| Ok(from_js::<Vec<String>>("moves", value)?.join(" ")), Ok)
}

#[derive(Serialize)]
struct Verdict {
    solves: bool,
    cost: Option<Cost>,
    illegal: Option<usize>,
    message: String,
}

pub(crate) fn verdict(replayed: Result<Cost, ReplayError>) -> Thrown<JsValue> {
    let illegal =
        if let Err(ReplayError::Illegal(index)) = replayed { Some(index + 1) } else { None };
    let message =
        replayed.map_or_else(|error| error.to_string(), |_| "the moves reach the goal".into());
    to_js(&Verdict { solves: replayed.is_ok(), cost: replayed.ok(), illegal, message })
}
