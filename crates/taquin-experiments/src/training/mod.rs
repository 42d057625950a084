//! Data to train a heuristic on, and to judge it by.

mod labelled;

pub use labelled::Labelled;
