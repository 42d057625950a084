//! Reading boards as people write them. `docs/input-formats.md` gives the grammar.
//!
//! [`Reader`] tells four kinds of text apart: a table ([`sheet`](taquin_text::sheet)), a list of [`positions`], named
//! [`fields`] (from [`json`] or from [`labels`]), and [`plain`] text.
//!
//! Plain text is cut into [`rows`] of [`cells`]. The [`grammar`] groups those into boards under each
//! of the [`readings`] that the text allows, and [`choice`] takes the only one that stands. If none
//! does, the lines may have further [`columns`] after their boards. Text that is still refused is
//! searched for grids that stand [`side_by_side`], and for [`typos`]. A board with a [`size_prefix`]
//! is put into rows before all this. [`pictures`] reads labelled tiles.

mod cells;
mod choice;
mod columns;
mod fields;
mod grammar;
mod json;
mod json_value;
mod labels;
mod pictures;
mod plain;
mod positions;
mod reader;
mod readings;
mod rows;
mod side_by_side;
mod size_prefix;
mod typos;

pub use reader::Reader;
