//! The clock, memory, threads and a guard against the optimiser, for all of taquin's crates.
//!
//! They are shared so that the `threads` feature and each platform's quirks are handled once.
//! They are no part of the public API, and may change in any version.

pub mod clock;
#[cfg(not(target_family = "wasm"))]
mod control_groups;
pub mod freeing;
pub mod guard;
#[cfg(feature = "threads")]
mod helpers;
pub mod machine;
pub mod memory;
pub mod parallel;
