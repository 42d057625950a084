//! Each heuristic with the searches that suit it.
//!
//! A search is generic in its kernel, so each heuristic costs a copy of it. The heuristic `auto` under the
//! usual rules is in [`usual`] and [`presets`]. The copies for the others, in [`named`] and [`variant`], are
//! made by `#[inline]` functions, which only a program that calls their setters compiles.

pub(crate) mod batched;
mod interface;
pub(crate) mod named;
pub(crate) mod presets;
pub(crate) mod usual;
pub(crate) mod variant;

pub(crate) use interface::{MakeSearches, Searches};
