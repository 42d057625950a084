//! Searches that reuse the one before, when only some moves have changed since.

mod adaptive;
mod fringe_saving;

pub use adaptive::AdaptiveAStar;
pub use fringe_saving::FringeSavingAStar;
