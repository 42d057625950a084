//! The Manhattan kernel's portable loop: table lookups, and no branch that depends on a board.

use std::ops::Range;

use taquin_moves::SlidingPuzzle;

use super::kernel::{ESTIMATE_MASK, ESTIMATE_SHIFT, Layer, PARENT_SHIFT, STANCES, targets};

/// One move from one stance.
#[derive(Clone, Copy, Debug)]
struct Step {
    /// Times the tile, this is the change in the board.
    spread: u64,
    shift: u32,
    /// By the tile's home: the child's stance, and 1 more than the change in its estimate.
    facts: [u32; 16],
}

/// Fills a list of moves, and gives a child that is always too far.
const NO_STEP: Step = Step { spread: 0, shift: 0, facts: [0x4001 << ESTIMATE_SHIFT; 16] };

#[derive(Debug)]
pub(super) struct Steps {
    from_start: ([Step; 4], usize),
    by_stance: [([Step; 3], usize); STANCES as usize],
}

fn steps<const N: usize>(puzzle: &SlidingPuzzle, stance: usize) -> ([Step; N], usize) {
    let (shape, blank, mut steps, mut count) = (puzzle.shape(), stance / 4, [NO_STEP; N], 0);
    for (mv, target) in targets(puzzle, stance, N == 4).into_iter().enumerate() {
        let Some(target) = target else { continue };
        let change = |home| 1 + shape.distance(home, blank) - shape.distance(home, target);
        let facts =
            std::array::from_fn(|home| ((4 * target + mv) | change(home) << ESTIMATE_SHIFT) as u32);
        steps[count] =
            Step { spread: 1 << (4 * blank) | 1 << (4 * target), shift: 4 * target as u32, facts };
        count += 1;
    }
    (steps, count)
}

impl Steps {
    pub(super) fn new(puzzle: &SlidingPuzzle, blank: usize) -> Self {
        Self {
            from_start: steps(puzzle, 4 * blank),
            by_stance: std::array::from_fn(|stance| steps(puzzle, stance)),
        }
    }

    /// Writes the children whose estimate is at most `limit`. Returns how many it kept and made.
    pub(super) fn expand(
        &self,
        parents: &Layer,
        batch: Range<usize>,
        is_start: bool,
        limit: u64,
        children: &mut Layer,
    ) -> (usize, usize) {
        if is_start {
            expand(|_| &self.from_start, parents, batch, limit, children)
        } else {
            expand(
                |facts| &self.by_stance[(facts % STANCES) as usize],
                parents,
                batch,
                limit,
                children,
            )
        }
    }
}

#[inline(always)]
fn expand<'a, const N: usize>(
    steps_of: impl Fn(u64) -> &'a ([Step; N], usize),
    parents: &Layer,
    batch: Range<usize>,
    limit: u64,
    children: &mut Layer,
) -> (usize, usize) {
    let boards_out = &mut children.boards[..];
    let facts_out = &mut children.facts[..boards_out.len()];
    let too_far = ((limit + 1) << ESTIMATE_SHIFT) as u32;
    let (mut kept, mut generated) = (0, 0);
    let nodes = parents.boards[batch.clone()].iter().zip(&parents.facts[batch.clone()]);
    for ((&board, &facts), parent) in nodes.zip(batch) {
        let (steps, count) = steps_of(facts);
        // A parent is no goal, so its estimate is at least 1.
        let shared =
            ((parent as u64) << PARENT_SHIFT | facts & ESTIMATE_MASK) - (1 << ESTIMATE_SHIFT);
        for step in steps {
            let tile = board.wrapping_shr(step.shift) & 15;
            let facts = shared + u64::from(step.facts[tile as usize]);
            (boards_out[kept], facts_out[kept]) = (board ^ (tile * step.spread), facts);
            kept += usize::from((facts as u32) < too_far);
        }
        generated += count;
    }
    (kept, generated)
}
