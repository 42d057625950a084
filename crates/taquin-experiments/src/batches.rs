//! How many states a heuristic is given at once.

use taquin_core::StateSpace;

/// Enough that a network's cost for each call hardly counts.
const MOST_STATES: usize = 1000;
const MOST_BYTES: usize = 16 << 20;

/// The size of a batch of parents like `state`. It is smaller where their children would take much memory.
pub(crate) fn parents_in_batch<P: StateSpace>(space: &P, state: &P::State) -> usize {
    let bytes = size_of::<P::State>() + space.heap_bytes(state);
    let with_children = bytes.saturating_mul(1 + space.moves(state).count());
    (MOST_BYTES / with_children.max(1)).clamp(1, MOST_STATES)
}
