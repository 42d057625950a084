//! States as rows of numbers.

use crate::{Error, StateSpace};

/// A space whose states are rows of small numbers, as a neural network or an array takes them.
///
/// Two states are equal exactly if their rows are. Each implementation documents its layout.
pub trait Encodable: StateSpace {
    /// The numbers in a row.
    fn row_len(&self) -> usize;

    /// Every number is below this. So a one-hot input has `row_len() * value_count()` places.
    fn value_count(&self) -> usize;

    /// Writes `state` into `row`, which should have [`row_len`](Self::row_len) places. It does not allocate.
    fn encode(&self, state: &Self::State, row: &mut [u16]);

    /// The state of `row`. If it is none, the error is an [`Error::Input`] that says why.
    fn decode(&self, row: &[u16]) -> Result<Self::State, Error>;

    /// Every move that is legal in some state, in the order of [`moves`](StateSpace::moves). They are the
    /// columns of an array with a value for each move, as [`MoveValues`](crate::MoveValues) reads it.
    fn all_moves(&self) -> impl Iterator<Item = Self::Move>;

    /// Turns `row`, which is that of `parent`, into that of its child by the legal move `mv`. Override it
    /// only to do so faster.
    #[inline]
    fn apply_to_row(&self, parent: &Self::State, mv: Self::Move, row: &mut [u16]) {
        self.encode(&self.child(parent, mv), row);
    }
}
