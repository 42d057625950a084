//! Seeds, which have 64 bits where a JavaScript number holds 53.

use js_sys::{Math, Reflect};
use taquin::Random;
use wasm_bindgen::prelude::*;

use crate::values::{Thrown, from_js};

pub(crate) struct Seed {
    number: u64,
    /// A number or a `BigInt`.
    given: JsValue,
}

impl Seed {
    /// If none is given, one is drawn.
    pub(crate) fn read(given: Option<JsValue>) -> Thrown<Self> {
        let given = given.unwrap_or_else(|| ((Math::random() * f64::from(u32::MAX)) as u32).into());
        Ok(Self { number: from_js("seed", &given)?, given })
    }

    pub(crate) fn random(&self) -> Random {
        Random::new(self.number)
    }

    /// `object`, with the field `seed` as it was given.
    pub(crate) fn added_to(&self, object: JsValue) -> JsValue {
        // Setting a field of a plain object cannot fail.
        let _ = Reflect::set(&object, &"seed".into(), &self.given);
        object
    }
}
