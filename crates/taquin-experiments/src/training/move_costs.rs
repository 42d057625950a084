//! What a solver must tell of its rules for moves to be labelled.

use taquin_core::{Cost, Error, StateSpace};
use taquin_solving::{Guided, Solvable};

/// The cost of one move under a solver's rules. The defaults suit any puzzle whose rules are those of its
/// space, which is so unless it overrides [`Solvable::replay`].
pub trait MoveCosts: Solvable {
    /// What `mv`, one of the space's moves in `state`, costs; `None` if the rules forbid it.
    fn move_cost(&self, state: &Self::Start, mv: Self::Move) -> Option<Cost> {
        Some(self.space().cost(state, mv))
    }

    /// Refuses rules under which a solution's cost is not the sum of its moves'.
    fn check_move_costs(&self) -> Result<(), Error> {
        Ok(())
    }
}

impl<P, H, T> MoveCosts for Guided<P, H, T> where Self: Solvable {}
