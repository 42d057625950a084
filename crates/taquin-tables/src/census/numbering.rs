//! States that have ranks, a batch at a time.

use taquin_core::{Predecessors, Ranked};

use crate::TableError;

/// A puzzle whose states are numbered, and that can expand many at once. It is quicker than [`Ranked`] where a
/// state need not be made to be moved.
pub trait Numbering: Sync {
    /// What a rank stands for.
    type State;

    /// Every rank is below this.
    fn size(&self) -> u64;

    /// The ranks of the goals.
    fn goals(&self) -> Result<Vec<u64>, TableError>;

    /// Adds to `earlier` the rank of each state that has a move to one of `ranks`.
    fn expand(&self, ranks: &[u64], earlier: &mut Vec<u64>) -> Result<(), TableError>;

    /// The state of a rank.
    fn state(&self, rank: u64) -> Option<Self::State>;
}

/// Any ranked space, a state at a time.
pub(super) struct OneByOne<'a, P> {
    pub(super) space: &'a P,
    size: u64,
}

impl<'a, P: Ranked> OneByOne<'a, P> {
    pub(super) fn new(space: &'a P) -> Result<Self, TableError> {
        Ok(Self { space, size: space.size().ok_or(TableError::TooManyStates)? })
    }

    pub(super) fn size(&self) -> u64 {
        self.size
    }

    #[inline]
    pub(super) fn rank(&self, state: &P::State) -> Result<u64, TableError> {
        match self.space.rank(state) {
            Some(rank) if rank < self.size => Ok(rank),
            _ => Err(TableError::Unranked),
        }
    }
}

impl<P: Ranked + Predecessors + Sync> Numbering for OneByOne<'_, P> {
    type State = P::State;

    fn size(&self) -> u64 {
        self.size
    }

    fn goals(&self) -> Result<Vec<u64>, TableError> {
        self.space.goals().map(|goal| self.rank(&goal)).collect()
    }

    fn expand(&self, ranks: &[u64], earlier: &mut Vec<u64>) -> Result<(), TableError> {
        for &rank in ranks {
            let Some(state) = self.space.unrank(rank) else { return Err(TableError::Unranked) };
            for (state, _) in self.space.predecessors(&state) {
                earlier.push(self.rank(&state)?);
            }
        }
        Ok(())
    }

    fn state(&self, rank: u64) -> Option<P::State> {
        self.space.unrank(rank)
    }
}
