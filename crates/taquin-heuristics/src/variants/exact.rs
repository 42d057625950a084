//! Costs under which IDA* goes round in circles.
//!
//! Three tiles can be turned round in a block of four cells for ever. If they cost far less than some
//! other tile, a bound that allows for one more move of that tile allows for a great many rounds. IDA*
//! keeps no record of boards, so it makes them all. On a small board exact costs put an end to that.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use taquin_core::{Control, Cost, DEAD_END, Predecessors, Ranked};
use taquin_moves::RuledPuzzle;
use taquin_tables::TableError;
use taquin_tables::store::check_memory;

use super::heuristic::{Method, RuledHeuristic};
use crate::interruption::check_now_and_then;

/// The ratio of costs from which that matters. `inverse` on 5x5 has 22, and is not troubled by it.
const CHEAP_RATIO: Cost = 24;
/// So many exact costs take a second or two.
const MOST_RANKS: u64 = 4_000_000;

impl RuledHeuristic {
    /// Whether three tiles cost far less than some other, so that IDA* needs
    /// [`exact`](Self::exact) costs.
    pub fn has_cheap_cycles(puzzle: &RuledPuzzle) -> bool {
        let costs = &puzzle.costs()[1..];
        let cheap = costs.iter().max().map_or(0, |dearest| dearest / CHEAP_RATIO);
        costs.iter().filter(|&&cost| cost <= cheap).count() >= 3
    }

    /// The number of exact costs; `None` if there are too many.
    pub fn exact_entries(puzzle: &RuledPuzzle) -> Option<u64> {
        puzzle.size().filter(|&size| size <= MOST_RANKS)
    }

    /// Every board's true cost, by Dijkstra's algorithm.
    pub fn exact(puzzle: &RuledPuzzle, control: &Control) -> Result<Self, TableError> {
        let size = Self::exact_entries(puzzle).ok_or(TableError::Unranked)?;
        check_memory(2 * size * size_of::<Cost>() as u64)?;
        let mut costs = vec![DEAD_END; size as usize];
        let goal = puzzle.rank(puzzle.goal()).ok_or(TableError::Unranked)?;
        costs[goal as usize] = 0;
        let mut open = BinaryHeap::from([Reverse((0, goal))]);
        for taken in 0usize.. {
            let Some(Reverse((cost, rank))) = open.pop() else { break };
            check_now_and_then(taken, control)?;
            if cost > costs[rank as usize] {
                continue;
            }
            let layout = puzzle.unrank(rank).ok_or(TableError::Unranked)?;
            for (earlier, step) in puzzle.predecessors(&layout) {
                let earlier = puzzle.rank(&earlier).ok_or(TableError::Unranked)?;
                if cost + step < costs[earlier as usize] {
                    costs[earlier as usize] = cost + step;
                    open.push(Reverse((cost + step, earlier)));
                }
            }
        }
        Ok(Self::new(puzzle, Method::Exact(Arc::new(costs))))
    }
}
