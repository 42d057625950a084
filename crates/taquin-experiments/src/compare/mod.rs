//! Running algorithms and heuristics side by side, on any puzzle.

mod comparison;
mod contestant;
mod disputes;
mod earlier;
mod iteration_text;
mod measure;
mod naming;
#[cfg(feature = "plots")]
mod plots;
mod problem;
mod report;
mod result_file;
mod row;
mod run;
mod settings_text;
mod spread;
mod summary;
mod summary_tables;

pub use comparison::Comparison;
pub use contestant::{Contestant, ContestantSettings};
pub use measure::Measure;
pub use problem::Problem;
pub use report::Report;
pub use result_file::RowWriter;
pub use row::Row;
pub use run::Run;
pub use spread::Spread;
pub use summary::Summary;
