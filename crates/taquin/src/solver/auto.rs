//! The search that always has an answer: a proof if there is time, and a good solution if not.

use std::time::Duration;

use taquin_board::Board;
use taquin_core::{Control, DEAD_END, Stop};
use taquin_moves::BlankMove;
use taquin_search::{Beam, Outcome, Solution, Status};

use super::guide::Guide;
use super::optimal::Opening;
use super::{Solver, solve_with};
use crate::Error;
use crate::budget::Budget;

/// On larger boards a proof is seldom within reach, so there is a limit even if none is given.
const PROVABLE_CELLS: usize = 25;
const DEFAULT_TIME: Duration = Duration::from_secs(3);
/// This serves where there is no clock.
const DEFAULT_NODES: u64 = 200_000_000;
/// On larger boards no beam finishes in time, and its states are large.
const BEAM_CELLS: usize = 256;
const BEAM_BYTES: u64 = 1 << 30;
/// The nodes for all the beams, where no limit says how many to spare.
const BEAM_NODES: u64 = 400_000;

impl Solver {
    pub(super) fn auto(
        &self,
        board: &Board,
        known: Option<Solution<BlankMove>>,
        control: &Control,
    ) -> Result<Outcome<BlankMove>, Error> {
        let (cells, mut budget) = (self.puzzle.shape().cells(), Budget::new(control));
        let is_limited = control.time_limit().is_some() || control.node_limit().is_some();
        if cells > PROVABLE_CELLS && !is_limited {
            budget.control =
                budget.control.with_time_limit(DEFAULT_TIME).with_node_limit(DEFAULT_NODES);
        }
        // On a large board this takes a while, so it comes before the rest. No limit applies to it.
        let construct = |budget: &mut Budget| {
            let outcome = self.row_first(board, &Control::new());
            budget.spent.elapsed += outcome.counters().elapsed;
            budget.lower_bound = budget.lower_bound.max(outcome.lower_bound());
            outcome.solution().cloned()
        };
        let mut best = known;
        if cells > BEAM_CELLS {
            best = shorter(best, construct(&mut budget));
        }
        let last = match self.open(board, true, &mut budget) {
            Ok(Opening::Done(outcome)) => outcome,
            Ok(Opening::Hard(guide)) => {
                if cells <= BEAM_CELLS {
                    best = shorter(best, self.widen_beams(&guide, board, &mut budget));
                }
                let ceiling =
                    best.as_ref().filter(|_| !self.settings.all).map_or(DEAD_END, Solution::cost);
                self.prove(&guide, board, ceiling, &mut budget)
            }
            Err(error) => crate::budget::unless_cancelled(Err(error))?,
        };
        if last.is_optimal() || last.status() == Status::Exhausted {
            return Ok(budget.finish(&last));
        }
        if cells <= BEAM_CELLS {
            best = shorter(best, construct(&mut budget));
        }
        // An inadmissible heuristic's solution may be longer than the one in hand.
        let best = shorter(last.solution().cloned(), best);
        let is_whole = !self.settings.all
            && best.as_ref().is_some_and(|best| best.cost() <= budget.lower_bound);
        let solutions = if best.as_ref() == last.solution() {
            last.solutions().to_vec()
        } else {
            Vec::from_iter(best)
        };
        Ok(Outcome::new(
            solutions,
            budget.lower_bound,
            last.stop().filter(|_| !is_whole),
            budget.spent,
        ))
    }

    /// The best that ever wider beams find in half of the budget.
    fn widen_beams(
        &self,
        guide: &Guide,
        board: &Board,
        budget: &mut Budget,
    ) -> Option<Solution<BlankMove>> {
        let is_limited =
            budget.control.time_limit().is_some() || budget.control.node_limit().is_some();
        let mut best = None;
        budget.run(0.5, if is_limited { u64::MAX } else { BEAM_NODES }, |control| {
            let mut beams = Budget::new(
                &control.clone().with_memory_limit(control.memory_limit().unwrap_or(BEAM_BYTES)),
            );
            // A narrow beam can wander for ever, where a wider one would arrive.
            let depth = 10 * (board.tiles().len() as f64).powf(1.5) as u64;
            for width in (2..=8).map(|power| 4usize.pow(power)) {
                let outcome = beams.run(1.0, width as u64 * depth, |control| {
                    solve_with(&Beam::new(width), &self.puzzle, guide, board, control)
                });
                best = shorter(best.take(), outcome.solution().cloned());
                if beams.stop().is_some()
                    || outcome.stop() == Some(Stop::Memory)
                    || outcome.is_optimal()
                {
                    break;
                }
            }
            Outcome::<BlankMove>::stopped(Stop::GaveUp, beams.lower_bound, beams.spent)
        });
        best
    }
}

/// The first, unless the second is shorter.
fn shorter(
    one: Option<Solution<BlankMove>>,
    other: Option<Solution<BlankMove>>,
) -> Option<Solution<BlankMove>> {
    one.into_iter().chain(other).min_by_key(Solution::cost)
}
