//! What the rankings return.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

/// Items are `u16`, so a ranking covers at most this many.
pub(crate) const MOST_ITEMS: usize = 1 << 16;

/// A list of items that derefs to `[u16]`. A short one needs no allocation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Items(SmallVec<[u16; 24]>);

impl Items {
    #[inline]
    pub(crate) fn zeroed(len: usize) -> Self {
        Self(match len {
            ..=24 => SmallVec::from_buf_and_len([0; 24], len),
            _ => SmallVec::from_vec(vec![0; len]),
        })
    }
}

impl Deref for Items {
    type Target = [u16];

    #[inline]
    fn deref(&self) -> &[u16] {
        &self.0
    }
}

impl DerefMut for Items {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u16] {
        &mut self.0
    }
}

/// Why something has no rank, or a rank has no meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RankError {
    /// The ranks would not fit in `u64`, or the items in `u16`.
    #[error("there are too many to rank in 64 bits")]
    Overflow,
    /// More items were to be chosen than there are.
    #[error("cannot choose more items than there are")]
    TooFewItems,
    /// The list has the wrong length, or an item is out of range, repeated or out of order.
    #[error("the list has the wrong length, or an item is out of range, repeated or out of order")]
    NotMember,
    /// An odd permutation was given where an even one is needed.
    #[error("the permutation is odd")]
    Odd,
    /// The rank is not below the count.
    #[error("the rank is not below the count")]
    OutOfRange,
}

#[inline]
pub(crate) fn check_choice(n: usize, k: usize) -> Result<(), RankError> {
    match (n > MOST_ITEMS, k > n) {
        (true, _) => Err(RankError::Overflow),
        (_, true) => Err(RankError::TooFewItems),
        _ => Ok(()),
    }
}

#[inline]
pub(crate) fn require(holds: bool, otherwise: RankError) -> Result<(), RankError> {
    if holds { Ok(()) } else { Err(otherwise) }
}
