//! Tables, their files and their cache.

#[cfg(feature = "cache")]
mod sharing;
mod tables;
