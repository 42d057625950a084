//! Proofs that outlive their process.
//!
//! Whatever reads or writes the file is `#[inline]`, so that only a program with a checkpoint compiles that.

mod disk;
mod file;
mod format;
mod lock;
mod saving;

pub use file::Checkpoint;
