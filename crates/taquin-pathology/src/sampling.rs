//! Estimates for spaces that are too large to enumerate.

use taquin_core::{Batching, Control, Cost, Heuristic, StateSpace, Stop, parallel};
use taquin_search::Lookahead;

use crate::choices::wrong_share;
use crate::{Interval, PathologyError, batched_lookahead};

/// The states whose lookaheads share their batches. More would leave threads idle on a small sample.
const STATES_TOGETHER: usize = 32;

/// The mean chance of a wrong move for each of `lookaheads`, from random `states`, on all threads.
///
/// `distance` gives a state's true cost, or [`DEAD_END`](taquin_core::DEAD_END). It is asked for
/// each child of each state. The limits apply to each lookahead on its own.
///
/// A heuristic that [needs batches](Heuristic::batching) gets them, and its fractions count. An evaluation
/// that fails is an error.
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
    let together = if heuristic.batching() == Batching::Optional { 1 } else { STATES_TOGETHER };
    let mut states = states.fuse();
    let next_job = move || Some(Vec::from_iter(states.by_ref().take(together)));
    let jobs = std::iter::from_fn(next_job).take_while(|states| !states.is_empty());
    let measure = |states: Vec<P::State>| -> Result<Vec<Vec<f64>>, E> {
        let mut choices = best_moves(space, heuristic, lookaheads, &states, control)?.into_iter();
        let of_state = |state| {
            let total = |mv| {
                Ok((mv, distance(&space.child(state, mv))?.saturating_add(space.cost(state, mv))))
            };
            let totals = space.moves(state).map(total).collect::<Result<Vec<_>, E>>()?;
            let least = totals.iter().map(|&(_, total)| total).min();
            let wrong = |chosen: Vec<P::Move>| {
                let judged = |&(mv, total): &(_, Cost)| {
                    ((!chosen.contains(&mv)).into(), Some(total) == least)
                };
                wrong_share(totals.iter().map(judged))
            };
            Ok(choices.by_ref().take(lookaheads.len()).map(wrong).collect())
        };
        states.iter().map(of_state).collect()
    };
    let mut samples = Vec::new();
    let mut fault = None;
    parallel::map_in_order(parallel::Workers::Idle, jobs, measure, |some| {
        some.map(|some| samples.extend(some)).map_err(|error| fault = Some(error)).is_ok()
    });
    let interval = |index: usize| Interval::of(samples.iter().map(|sample| sample[index]));
    match fault {
        Some(error) => Err(error),
        None if samples.is_empty() => Err(PathologyError::NoSamples.into()),
        None => Ok((0..lookaheads.len()).map(interval).collect()),
    }
}

/// For each of `states`, and for each of `lookaheads` in turn, the moves that share the least value.
fn best_moves<P: StateSpace, H: Heuristic<P>>(
    space: &P,
    heuristic: &H,
    lookaheads: &[Lookahead],
    states: &[P::State],
    control: &Control,
) -> Result<Vec<Vec<P::Move>>, PathologyError> {
    if !states.iter().all(|state| space.has_state(state)) {
        return Err(PathologyError::Stopped(Stop::ForeignStart));
    }
    if heuristic.batching() != Batching::Optional {
        return batched_lookahead::best_moves(space, heuristic, lookaheads, states, control);
    }
    let of_state =
        |state| lookaheads.iter().map(move |it| it.best_moves(space, heuristic, state, control));
    let choices: Result<_, Stop> = states.iter().flat_map(of_state).collect();
    heuristic.check_evaluations()?;
    choices.map_err(PathologyError::Stopped)
}
