//! IDA* with bidirectional pathmax (Felner, Zahavi, Schaeffer and Holte 2005).
//!
//! A child whose estimate is far above its parent's shows that the parent's was too low. If that puts
//! the parent beyond the bound, its other children are never made.

use taquin_core::{Control, DEAD_END, Heuristic, Meter, StateSpace};

use super::depth_first::DepthFirst;
use crate::algorithm::{Algorithm, refusal};
use crate::driver::Findings;
use crate::outcome::Outcome;

/// IDA* with bidirectional pathmax, a child at a time.
/// It is optimal with an admissible heuristic. Values pass back only over a move that another
/// [`undoes`](StateSpace::undoes), so one-way moves are safe.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct PathmaxIda;

impl PathmaxIda {
    /// A search for one cheapest solution, with a heuristic that need not be consistent.
    pub fn new() -> Self {
        Self
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for PathmaxIda {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        if let Some(outcome) = refusal(space, heuristic, start) {
            return outcome;
        }
        let mut meter = Meter::start(control);
        let mut bound = heuristic.evaluate(space, start).cost;
        let mut found = Findings::default();
        while bound < DEAD_END {
            meter.set_bound(bound);
            let mut pass = DepthFirst::new(space, heuristic, bound, &mut meter);
            pass.uses_pathmax = true;
            let is_complete = pass.run(start);
            found = pass.found;
            if !is_complete {
                break;
            }
            bound = found.next_bound;
        }
        let bound = if heuristic.is_admissible(space) { bound } else { 0 };
        Outcome::new(found.solutions, bound, found.stop, meter.counters())
    }
}
