//! Proofs that outlive their process.

mod disk;
mod file;
mod format;
mod lock;
mod saving;

pub use file::Checkpoint;
