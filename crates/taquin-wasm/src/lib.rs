//! taquin for JavaScript, through `wasm-bindgen`. `cargo run --bin playground` packs it for npm.
//!
//! Boards and moves cross as text, and settings and results as the plain objects that `serde` makes
//! of them. `types/` describes those. `classes.js` loads the module, and wraps its classes.

#[cfg(feature = "all")]
mod cube;
mod limits;
#[cfg(feature = "all")]
mod puzzle;
mod search;
mod seed;
mod tiles;
mod values;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types/tiles.d.ts");

#[cfg(feature = "all")]
#[wasm_bindgen(typescript_custom_section)]
const MORE_TYPES: &str = include_str!("types/all.d.ts");
