//! One proof, shared between processes.
//!
//! Every process runs the same program. The `leader`, rank 0, runs the engine's policy, works on the
//! proof, and hands out work units of it to whichever `helper` is free. A helper works on its unit with all its
//! threads, and sends back what it found. Both look at their `messages` every few milliseconds.
//!
//! Whatever sends or reads a message is `#[inline]`, so that only a program with a cluster compiles that.

mod helper;
mod leader;
mod membership;
mod messages;
#[cfg(feature = "mpi")]
mod mpi;
mod ranks;

pub use ranks::Cluster;
