//! What moves cost, where a state's kind does not settle that.
//!
//! With heavy tiles, a step from one cell costs whatever the tile beside it weighs. The prediction takes
//! each move's cost to be drawn afresh, as often as the sampled states of that kind have it.

use std::collections::BTreeMap;

use taquin_core::{Cost, StateSpace};

/// The costs of the moves from the sampled states of one kind.
pub(super) struct CostSample<M> {
    states: u64,
    /// How often each move has each cost but 1.
    others: Vec<(M, BTreeMap<Cost, u64>)>,
}

impl<M> Default for CostSample<M> {
    fn default() -> Self {
        Self { states: 0, others: Vec::new() }
    }
}

impl<M: Copy + Eq> CostSample<M> {
    pub(super) fn add<P: StateSpace<Move = M>>(&mut self, space: &P, state: &P::State) {
        self.states += 1;
        for (mv, cost) in space.moves(state).map(|mv| (mv, space.cost(state, mv))) {
            if cost != 1 {
                let (_, counts) = match self.others.iter().position(|&(known, _)| known == mv) {
                    Some(place) => &mut self.others[place],
                    None => self.others.push_mut((mv, BTreeMap::new())),
                };
                *counts.entry(cost).or_default() += 1;
            }
        }
    }

    /// Whether any move costs other than 1.
    pub(super) fn vary(&self) -> bool {
        !self.others.is_empty()
    }

    /// Each cost of `mv`, with its share of the states.
    pub(super) fn shares(&self, mv: M) -> impl Iterator<Item = (Cost, f64)> {
        let others = self.others.iter().filter(move |(known, _)| *known == mv).flat_map(|it| &it.1);
        let ones = self.states - others.clone().map(|(_, count)| count).sum::<u64>();
        let counts =
            others.map(|(&cost, &count)| (cost, count)).chain((ones > 0).then_some((1, ones)));
        counts.map(|(cost, count)| (cost, count as f64 / self.states as f64))
    }
}
