//! Bounds that rise in strides, for puzzles with many distinct costs.
//!
//! There the least cost that an iteration cut off admits only a few more nodes. So the next bound is
//! put further on, by a stride that is chosen to treble the tree. A solution under such a bound need
//! not be optimal. It is kept, and the bound drops to just below its cost, until a pass finds none.

use taquin_core::Cost;

/// The growth from one iteration to the next that wastes least.
const GROWTH: f64 = 3.0;
/// A stride changes by at most this factor, since small trees grow unevenly.
const MOST_CHANGE: f64 = 2.0;

/// The bound after an iteration of `nodes` under `bound`, which cut off nothing below `least`. The
/// iteration before it had `earlier_nodes` under `earlier_bound`.
pub(super) fn next_bound(
    (earlier_bound, earlier_nodes): (Cost, u64),
    (bound, nodes): (Cost, u64),
    least: Cost,
) -> Cost {
    if earlier_nodes == 0 {
        return least;
    }
    let growth = (nodes as f64 / earlier_nodes as f64).max(1.0);
    let change = (GROWTH.ln() / growth.ln()).clamp(1.0 / MOST_CHANGE, MOST_CHANGE);
    let stride = bound.saturating_sub(earlier_bound) as f64 * change;
    least.max(bound.saturating_add(stride as Cost).min(Cost::MAX - 1))
}
