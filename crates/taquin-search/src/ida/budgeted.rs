//! Budgeted Tree Search (Helmert, Lattimore, Lelis, Orseau and Sturtevant 2019).
//!
//! IDA* crawls if each new bound admits only a few more nodes. This search is IDA* for as long as
//! its iterations double. When one does not, it looks for a bound that makes the tree 2 to 8 times
//! as large: in growing strides, and then by halving. A pass that outgrows that is cut short.

use taquin_core::{Control, Cost, DEAD_END, Heuristic, Meter, StateSpace, Stop};

use super::depth_first::DepthFirst;
use crate::algorithm::{Algorithm, refusal};
use crate::outcome::{Outcome, Solution};

const LEAST_GROWTH: u64 = 2;
const MOST_GROWTH: u64 = 8;

/// Budgeted Tree Search. It is optimal with an admissible heuristic, and its memory is linear in the
/// depth. Where IDA*'s last iteration has N nodes, it expands O(N log C) for a solution that costs C,
/// while IDA* may expand N².
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BudgetedTreeSearch;

impl BudgetedTreeSearch {
    /// The algorithm.
    pub fn new() -> Self {
        Self
    }
}

/// Raises `proved`, the least cost that a solution can have, until it meets that of the `best`.
fn iterate<P: StateSpace, H: Heuristic<P>>(
    (space, heuristic, start): (&P, &H, &P::State),
    meter: &mut Meter<'_>,
    proved: &mut Cost,
    best: &mut Option<Solution<P::Move>>,
) -> Result<(), Stop> {
    let mut to_beat = DEAD_END;
    let mut last_size: u64 = 0;
    while *proved < to_beat {
        let wanted = last_size.saturating_mul(LEAST_GROWTH);
        // The least bound whose tree is known to be too large.
        let mut too_high = DEAD_END;
        let mut stride: Cost = 0;
        let size = loop {
            meter.set_bound(*proved);
            let bound = match too_high {
                DEAD_END => proved.saturating_add(stride),
                _ => proved.midpoint(too_high),
            };
            let budget = if stride == 0 { u64::MAX } else { last_size.saturating_mul(MOST_GROWTH) };
            let mut pass = DepthFirst::new(space, heuristic, bound.min(to_beat - 1), meter);
            (pass.enough, pass.budget) = (*proved, budget);
            let is_complete = pass.run(start);
            if let Some(solution) = pass.found.solutions.pop() {
                to_beat = best.insert(solution).cost();
            }
            pass.found.stop.map_or(Ok(()), Err)?;
            if to_beat <= *proved {
                return Ok(());
            } else if is_complete {
                *proved = pass.found.next_bound.min(to_beat);
            } else {
                too_high = pass.greatest_total;
            }
            let nodes = budget - pass.budget;
            if (is_complete && nodes >= wanted) || *proved >= too_high.min(to_beat) {
                break nodes;
            }
            stride = stride.saturating_mul(2).max(1);
        };
        last_size = size.max(wanted);
    }
    Ok(())
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for BudgetedTreeSearch {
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
        let mut proved = heuristic.evaluate(space, start).cost;
        let mut best = None;
        let stop = iterate((space, heuristic, start), &mut meter, &mut proved, &mut best).err();
        let bound = if heuristic.is_admissible(space) { proved } else { 0 };
        Outcome::new(Vec::from_iter(best), bound, stop, meter.counters())
    }
}
