//! The IDA* driver.

pub(crate) mod bookmark;
pub(crate) mod frontier;
pub(crate) mod history;
pub(crate) mod jobs;
pub(crate) mod pass;
pub(crate) mod passes;
pub(crate) mod schedule;
pub(crate) mod strides;
pub(crate) mod threads;
pub(crate) mod tree;
pub(crate) mod walker;
pub(crate) mod work_units;
