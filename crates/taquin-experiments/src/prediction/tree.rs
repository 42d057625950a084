//! Counting the nodes of the brute-force tree without making them.
//!
//! Nodes of one kind that were reached by the same move have subtrees of the same shape. So one of
//! them stands for all, with their number beside it.

use std::collections::BTreeMap;

use taquin_core::{Cost, Error, StateSpace};

use super::costs::CostSample;

/// A bound that takes more steps than this is far beyond any search.
const MOST_LEVELS: usize = 1_000_000;

/// What the sampled states of one kind show.
pub(super) struct Kind<M> {
    /// For each value, the share of states whose estimate is at most that.
    pub(super) shares: Vec<f64>,
    pub(super) costs: CostSample<M>,
}

struct Alike<P: StateSpace> {
    example: P::State,
    last_move: Option<P::Move>,
    nodes: f64,
}

/// The nodes that are not yet counted, by their cost and kind.
struct Frontier<P: StateSpace>(BTreeMap<(Cost, usize), Vec<Alike<P>>>);

impl<P: StateSpace> Frontier<P> {
    fn add(&mut self, cost: Cost, kind: usize, new: Alike<P>) {
        let groups = self.0.entry((cost, kind)).or_default();
        match groups.iter_mut().find(|group| group.last_move == new.last_move) {
            Some(group) => group.nodes += new.nodes,
            None => groups.push(new),
        }
    }
}

/// The nodes whose cost and estimate are expected to be within `bound`, for each of `starts` on average.
pub(super) fn expanded<P: StateSpace>(
    space: &P,
    kind_of: fn(&P::State) -> usize,
    kinds: &BTreeMap<usize, Kind<P::Move>>,
    starts: &[P::State],
    bound: Cost,
) -> Result<f64, Error> {
    let mut frontier = Frontier::<P>(BTreeMap::new());
    let nodes = 1.0 / starts.len() as f64;
    for start in starts {
        frontier.add(0, kind_of(start), Alike { example: start.clone(), last_move: None, nodes });
    }
    let mut expanded = 0.0;
    for level in 0.. {
        let Some(((cost, kind), groups)) = frontier.0.pop_first() else { break };
        let nodes: f64 = groups.iter().map(|group| group.nodes).sum();
        if !nodes.is_finite() || level == MOST_LEVELS {
            let message = format!("the tree within the bound {bound} is too large to count");
            return Err(Error::Range(message));
        }
        let unseen = || Error::Range(format!("no sampled state is of kind {kind}; sample more"));
        let Kind { shares, costs } = kinds.get(&kind).ok_or_else(unseen)?;
        let within = usize::try_from(bound - cost).ok().and_then(|value| shares.get(value));
        expanded += nodes * within.or(shares.last()).unwrap_or(&0.0);
        for Alike { example, last_move, nodes } in groups {
            for mv in space.moves_after(&example, last_move) {
                let child = space.child(&example, mv);
                for (step, share) in costs.shares(mv) {
                    if let Some(cost) = cost.checked_add(step).filter(|&cost| cost <= bound) {
                        let (example, nodes) = (child.clone(), nodes * share);
                        let alike = Alike { example, last_move: Some(mv), nodes };
                        frontier.add(cost, kind_of(&child), alike);
                    }
                }
            }
        }
    }
    Ok(expanded)
}
