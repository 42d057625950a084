//! Threads and the meter.

#[cfg(feature = "threads")]
mod helpers;
mod meter;
