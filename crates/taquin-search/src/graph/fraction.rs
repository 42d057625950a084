//! Estimates with their fractions.
//!
//! Rounded to whole moves, a network's values would tie by the thousand. So the batch searches rank in parts of
//! a unit. Those are few enough that equal ranks still share a [bucket](super::buckets).

use taquin_core::{Cost, Estimate, Heuristic, StateSpace};

pub(super) const PARTS: u32 = 64;

#[inline]
pub(super) fn cost_in_parts(cost: Cost) -> u128 {
    u128::from(cost) * u128::from(PARTS)
}

/// The value behind an `estimate` that is no dead end.
#[inline]
pub(super) fn value_in_parts<P: StateSpace, H: Heuristic<P>>(
    heuristic: &H,
    estimate: Estimate<H::Memo>,
) -> u128 {
    let fraction = heuristic.real_value(estimate) - estimate.cost as f64;
    cost_in_parts(estimate.cost) + u128::from((fraction * f64::from(PARTS)) as u32)
}
