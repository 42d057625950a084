//! Tables, their files and their cache.

#[cfg(feature = "cache")]
mod limit;
#[cfg(feature = "cache")]
mod sharing;
mod tables;
