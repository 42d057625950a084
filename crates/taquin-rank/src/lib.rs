//! Numberings of permutations, multiset permutations, subsets and orientations, for indexing tables.
//!
//! Each ranking is checked for overflow when it is made. After that, `rank` and `unrank` fail
//! only on an argument that is not in it. Those for inner loops say what they leave unchecked.
//!
//! ```
//! use taquin_rank::Permutations;
//!
//! let ranking = Permutations::new(4)?;
//! assert_eq!(ranking.count(), 24);
//! assert_eq!(ranking.rank(&[1, 0, 3, 2])?, 7);
//! assert_eq!(ranking.unrank(7)?[..], [1, 0, 3, 2]);
//! # Ok::<(), taquin_rank::RankError>(())
//! ```
#![forbid(unsafe_code)]

mod arithmetic;
mod colex;
pub mod group;
mod items;
mod lexicographic;
mod multiset_table;
mod multisets;
mod myrvold_ruskey;
mod parity;
mod subsets;

pub use arithmetic::{gcd, pop_digit, push_digit};
pub use colex::{ColexMasks, ColexSubsets};
pub use items::{Items, RankError};
pub use lexicographic::{EvenPermutations, Permutations};
pub use multiset_table::MultisetTable;
pub use multisets::MultisetDigits;
pub use myrvold_ruskey::MyrvoldRuskey;
pub use parity::{inversions, is_even};
pub use subsets::Subsets;
