//! Tables of distances to the goal, for any [`Ranked`](taquin_core::Ranked) state space that has
//! [`Predecessors`](taquin_core::Predecessors).
//!
//! The table of a whole puzzle is a perfect heuristic for it, given [`SelfAbstraction`]. The table of an
//! [`Abstraction`] is a pattern database.
//!
//! ```
//! use taquin_core::{Control, Cost, Predecessors, Ranked, StateSpace};
//! use taquin_tables::DistanceTable;
//!
//! /// A clock's hand, which only goes forwards.
//! struct Clock;
//!
//! impl StateSpace for Clock {
//!     type State = u64;
//!     type Move = ();
//!     fn moves(&self, _: &u64) -> impl Iterator<Item = ()> { std::iter::once(()) }
//!     fn apply(&self, hour: &mut u64, (): ()) { *hour = (*hour + 1) % 12 }
//!     fn is_goal(&self, &hour: &u64) -> bool { hour == 0 }
//! }
//!
//! impl Ranked for Clock {
//!     fn size(&self) -> Option<u64> { Some(12) }
//!     fn rank(&self, &hour: &u64) -> Option<u64> { Some(hour) }
//!     fn unrank(&self, rank: u64) -> Option<u64> { Some(rank) }
//! }
//!
//! impl Predecessors for Clock {
//!     fn goals(&self) -> impl Iterator<Item = u64> { std::iter::once(0) }
//!     fn predecessors(&self, hour: &u64) -> impl Iterator<Item = (u64, Cost)> {
//!         std::iter::once(((hour + 11) % 12, 1))
//!     }
//! }
//!
//! let table = DistanceTable::build(Clock, &Control::new())?;
//! assert_eq!(table.distance(&1), Some(11));
//! # Ok::<(), taquin_tables::TableError>(())
//! ```

mod bellman;
mod cache;
pub mod census;
mod checks;
mod distances;
mod distribution;
#[cfg(feature = "cache")]
mod folder;
mod format;
mod lazy;
#[cfg(feature = "cache")]
mod limit;
#[cfg(feature = "cache")]
mod lock;
mod pages;
mod request;
mod retrograde;
mod slot;
mod table;
mod turns;

pub use cache::Cache;
pub use census::Census;
pub use distances::{Abstraction, DistanceTable};
pub use distribution::Distribution;
#[cfg(feature = "cache")]
pub use folder::TableFile;
#[cfg(feature = "cache")]
pub use limit::limit_of_user;
pub use taquin_core::SelfAbstraction;
pub use taquin_core::TableError;

/// What a kind of table is built on, so that all have the same memory, file format and cache. Give
/// [`Cache::get`] a [`Spec`](store::Spec) that names the table, and a function that builds its
/// [`Contents`](store::Contents).
pub mod store {
    pub use crate::checks::{check_interruption, check_memory};
    pub use crate::lazy::Lazy;
    pub use crate::pages::Pages;
    pub use crate::retrograde::{SATURATED, UNREACHED, byte_contents, distances};
    pub use crate::table::{Contents, Spec, Table};
}
