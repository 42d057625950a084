//! The pattern databases of Korf (1997).
//!
//! Solving the cube solves each part of it. So the turns that the corners need alone are a lower
//! bound, and so are those of any six edges. A turn moves corners and edges together, so the
//! bounds cannot be added: the estimate is the greatest of three, for the corners, for six edges,
//! and for the other six.

mod nibbles;
mod space;
mod tables;

pub use space::KorfSpace;
pub use tables::{KorfRanks, KorfTables};
