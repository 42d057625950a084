//! The driver of batched IDA*: all of that search but its [`Kernel`](taquin_core::Kernel).
//!
//! The `schedule` says which depth-first `pass` over the tree comes next, and `passes` runs one after
//! another. A pass begins breadth-first, down to a `frontier` whose nodes are its first `jobs`. Each
//! of the `threads` takes jobs with a `walker`, which keeps its nodes on a `stack` of layers. A job
//! can be named by its path from the start, and so go into a `bookmark`, or into `work_units` for
//! other processes.
//!
//! Only `tree` knows the kernel's types. The rest reaches them by one virtual call a batch, and so
//! is compiled once for all the kernels of a puzzle.

mod bookmark;
mod frontier;
mod history;
mod jobs;
mod pass;
mod passes;
mod schedule;
mod stack;
mod strides;
mod threads;
mod tree;
mod walker;
mod work_units;

pub use bookmark::Bookmark;
pub(crate) use pass::Findings;
pub(crate) use passes::Driver;
pub(crate) use schedule::{Options, Schedule};
pub(crate) use tree::KernelTree;
pub(crate) use walker::equal_batch;
pub use work_units::{WorkReport, WorkUnit};
