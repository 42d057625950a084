//! The command, run as its users run it.

mod contract;
mod experiments;
mod explore;
mod input;
mod long_searches;
#[cfg(target_os = "linux")]
mod machine;
mod outputs;
mod people;
mod puzzles;
mod results;
mod running;
mod tables;
mod training;
