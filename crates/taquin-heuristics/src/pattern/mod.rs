//! Pattern databases of a byte an entry, for any board and move set.
//!
//! | file | holds |
//! | --- | --- |
//! | `key`, `placement`, `definition` | a pattern, and the numbering of its table |
//! | `abstract_space`, `database` | building and reading one table |
//! | `combined`, `textbook` | sums and maxima of tables |
//! | `indexer`, `incremental` | finding a child's entries from its parent's |

mod abstract_space;
mod combined;
mod database;
mod definition;
mod incremental;
mod indexer;
mod key;
mod placement;
mod textbook;

pub use combined::PatternHeuristic;
pub use database::PatternDatabase;
pub use definition::Pattern;
pub use incremental::{DirectSum, DirectTables, IndexedPatterns, RankedSum, SumLookups};
pub(crate) use key::Key;
pub use textbook::Textbook;
