//! Real-time search (Korf 1990): look a fixed depth ahead, make one move, and repeat.

mod agent;
mod lookahead;

pub use agent::{Agent, Learning, RealTime};
pub use lookahead::Lookahead;
