//! How many states a heuristic is given at once.

use taquin_core::{Batching, Heuristic, StateSpace};

/// Enough that a network's cost for each call hardly counts.
const MOST_STATES: usize = 1000;
const MOST_BYTES: usize = 16 << 20;
/// Where calls cost little, a batch should stay in cache.
const CACHED_BYTES: usize = 8 << 10;

/// The size of a batch of parents like `state`. It is smaller where their children would take much memory.
pub(crate) fn parents_in_batch<P: StateSpace>(
    space: &P,
    heuristic: &impl Heuristic<P>,
    state: &P::State,
) -> usize {
    let room = if heuristic.batching() == Batching::Optional { CACHED_BYTES } else { MOST_BYTES };
    let bytes = size_of::<P::State>() + space.heap_bytes(state);
    let with_children = bytes.saturating_mul(1 + space.moves(state).count());
    (room / with_children.max(1)).clamp(1, MOST_STATES)
}
