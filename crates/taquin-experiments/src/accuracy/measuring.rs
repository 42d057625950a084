//! Holding a heuristic's values and best moves against the labels.

use std::collections::BTreeMap;

use taquin_core::{Control, Cost, DEAD_END, Error, Estimate, Heuristic, StateSpace};

use super::row::{AccuracyRow, Sums};
use crate::batches::parents_in_batch;
use crate::training::Labelled;

/// A row for each distance in `sample`, from the least, and then one for all of it.
pub(super) fn rows<P: StateSpace>(
    name: &str,
    space: &P,
    heuristic: &impl Heuristic<P>,
    sample: &[Labelled<P::State, P::Move>],
    control: &Control,
) -> Result<Vec<AccuracyRow>, Error> {
    check_sample(space, sample)?;
    let mut by_distance: BTreeMap<Cost, Sums> = BTreeMap::new();
    let mut overall = Sums::default();
    let real_value = |estimate: Estimate<_>| heuristic.real_value(estimate);
    for batch in sample.chunks(parents_in_batch(space, heuristic, &sample[0].state)) {
        control.check_interruption().map_err(Error::Stopped)?;
        let mut states = Vec::from_iter(batch.iter().map(|it| it.state.clone()));
        let estimates = heuristic.evaluate_batch(space, &states)?;
        let mut has_moves = batch.iter().map(|it| !it.optimal_moves.is_empty());
        states.retain(|_| has_moves.next() == Some(true));
        let mut of_children = heuristic.evaluate_moves(space, &states)?.into_iter().map(real_value);
        for (labelled, value) in batch.iter().zip(estimates.into_iter().map(real_value)) {
            let chance = chance_of_optimal_move(space, labelled, &mut of_children);
            by_distance.entry(labelled.distance).or_default().add(labelled.distance, value, chance);
            overall.add(labelled.distance, value, chance);
        }
    }
    let rows = by_distance.iter().map(|(&distance, sums)| sums.row(name, Some(distance)));
    Ok(rows.chain([overall.row(name, None)]).collect())
}

/// The share of the best moves that are optimal. Unless none is, this takes the state's children's values.
fn chance_of_optimal_move<P: StateSpace>(
    space: &P,
    Labelled { state, optimal_moves, .. }: &Labelled<P::State, P::Move>,
    of_children: impl Iterator<Item = f64>,
) -> Option<f64> {
    if optimal_moves.is_empty() {
        return None;
    }
    let mut least = f64::INFINITY;
    let (mut best, mut optimal) = (0u32, 0u32);
    for (mv, rest) in space.moves(state).zip(of_children) {
        let total = space.cost(state, mv) as f64 + rest;
        if total < least {
            (least, best, optimal) = (total, 0, 0);
        }
        if total == least {
            best += 1;
            optimal += u32::from(optimal_moves.contains(&mv));
        }
    }
    Some(f64::from(optimal) / f64::from(best.max(1)))
}

/// Refuses labels that cannot be true of `space`, before the heuristic sees any state.
fn check_sample<P: StateSpace>(
    space: &P,
    sample: &[Labelled<P::State, P::Move>],
) -> Result<(), Error> {
    if sample.is_empty() {
        return Err(Error::Range("to measure accuracy, give at least one labelled state".into()));
    }
    for (index, Labelled { state, distance, optimal_moves, .. }) in sample.iter().enumerate() {
        let is_legal = |mv: &P::Move| space.moves(state).any(|legal| legal == *mv);
        let fault = if !space.has_state(state) {
            "is not one of this puzzle"
        } else if *distance == DEAD_END {
            "has no distance; leave out those that cannot be solved"
        } else if space.is_goal(state) && *distance > 0 {
            "is a goal, but its distance is not 0; it may be labelled for another goal"
        } else if !space.is_goal(state) && *distance == 0 && optimal_moves.is_empty() {
            "has the distance 0, but is no goal; it may be labelled for another goal"
        } else if !optimal_moves.iter().all(is_legal) {
            "has an optimal move that is not legal; it may be labelled for other rules"
        } else {
            continue;
        };
        return Err(Error::Mismatch(format!("the labelled state at index {index} {fault}")));
    }
    Ok(())
}
