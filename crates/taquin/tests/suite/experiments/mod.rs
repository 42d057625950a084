//! What a researcher does with the library: count, predict, compare, summarise and plot.

mod accuracy;
mod batches;
mod boards;
mod contestants;
mod iterations;
mod mistakes;
mod networks;
#[cfg(feature = "plots")]
mod plots;
mod prediction;
mod summaries;
