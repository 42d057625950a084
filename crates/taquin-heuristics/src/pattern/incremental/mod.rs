//! Finding a child's entries from its parent's, for IDA* on up to 25 cells.
//!
//! A node carries each table's *place*, which says where its pieces stand, with the entry there and
//! each sum's total. A move takes one tile. So in each sum it changes one table's place, and the
//! total by as much as that table's entry.
//!
//! [`PatternHeuristic`](super::PatternHeuristic) itself hands on only the entries, since A* stores
//! what is handed on with every open state. IDA* keeps few nodes.
//!
//! | file | holds |
//! | --- | --- |
//! | `lookups` | what a node carries, and a search that goes one child at a time |
//! | `evaluator` | a batch of children |
//! | `direct` | places that a move adds a number to, in a larger copy of the tables |
//! | `ranked` | places in the tables as they are stored |

mod direct;
mod evaluator;
mod lookups;
mod ranked;

pub use direct::{DirectSum, DirectTables};
pub use lookups::{IndexedPatterns, SumLookups};
pub use ranked::RankedSum;
