//! Tables, their files and their cache.

mod additive;
#[cfg(feature = "cache")]
mod limit;
#[cfg(feature = "cache")]
mod sharing;
mod tables;
