//! Estimates for spaces that are too large to enumerate.

use taquin_core::{Control, Cost, Heuristic, StateSpace, parallel};
use taquin_search::Lookahead;

use crate::choices::wrong_share;
use crate::{Interval, PathologyError};

/// The mean chance of a wrong move for each of `lookaheads`, from random `states`, on all threads.
///
/// `distance` gives a state's true cost, or [`DEAD_END`](taquin_core::DEAD_END). It is asked for
/// each child of each state. The limits apply to each lookahead on its own.
pub fn sample_wrong<P, H, E>(
    space: &P,
    heuristic: &H,
    lookaheads: &[Lookahead],
    states: impl Iterator<Item = P::State> + Send,
    distance: impl Fn(&P::State) -> Result<Cost, E> + Sync,
    control: &Control,
) -> Result<Vec<Interval>, E>
where
    P: StateSpace + Sync,
    H: Heuristic<P> + Sync,
    E: From<PathologyError> + Send,
{
    let measure = |state: P::State| -> Result<Vec<f64>, E> {
        let total = |mv| {
            Ok((mv, distance(&space.child(&state, mv))?.saturating_add(space.cost(&state, mv))))
        };
        let totals = space.moves(&state).map(total).collect::<Result<Vec<_>, E>>()?;
        let least = totals.iter().map(|&(_, total)| total).min();
        let wrong = |lookahead: &Lookahead| {
            let chosen = lookahead.best_moves(space, heuristic, &state, control);
            let chosen = chosen.map_err(PathologyError::Stopped)?;
            let judged =
                |&(mv, total): &(_, Cost)| ((!chosen.contains(&mv)).into(), Some(total) == least);
            Ok(wrong_share(totals.iter().map(judged)))
        };
        lookaheads.iter().map(wrong).collect()
    };
    let mut samples = Vec::new();
    let mut fault = None;
    parallel::map_in_order(parallel::Workers::Idle, states, measure, |sample| {
        sample.map(|sample| samples.push(sample)).map_err(|error| fault = Some(error)).is_ok()
    });
    let interval = |index: usize| Interval::of(samples.iter().map(|sample| sample[index]));
    match fault {
        Some(error) => Err(error),
        None if samples.is_empty() => Err(PathologyError::NoSamples.into()),
        None => Ok((0..lookaheads.len()).map(interval).collect()),
    }
}
