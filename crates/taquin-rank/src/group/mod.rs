//! Permutation groups: their orbits, their size, their members, and a number for each.
//!
//! ```
//! use taquin_rank::group::{Chain, Permutation};
//!
//! let cycles = [[1, 2, 0, 3], [0, 2, 3, 1]].map(Permutation::from_iter);
//! let chain = Chain::of_at_most(cycles.into(), 24).unwrap();
//! assert_eq!(chain.size(), Some(12));
//! assert!(!chain.contains(Permutation::from_iter([1, 0, 2, 3])));
//! ```

mod chain;
mod orbits;
mod permutation;
mod random_chain;

pub use chain::{Chain, ChainBuilder, ChainLevel};
pub use orbits::orbits;
pub use permutation::Permutation;
pub use random_chain::{RandomChain, RandomChainBuilder};
