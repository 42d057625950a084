//! State spaces that have smaller forms.

use crate::{Predecessors, StateSpace};

/// A space whose states, if they are small enough, fit in forms that are faster to search.
pub trait Packable: Predecessors {
    /// The smallest form.
    type Small: StateSpace<Move = Self::Move>;
    /// The form for states that are too large for that.
    type Medium: StateSpace<Move = Self::Move>;

    /// The space and `start` in the smallest form, if they fit.
    fn small(&self, start: &Self::State) -> Option<(Self::Small, StateOf<Self::Small>)>;

    /// The same in the other.
    fn medium(&self, start: &Self::State) -> Option<(Self::Medium, StateOf<Self::Medium>)>;

    /// Whether it is known without a search that `start` has no solution.
    fn is_unsolvable(&self, _start: &Self::State) -> bool {
        false
    }
}

type StateOf<P> = <P as StateSpace>::State;
