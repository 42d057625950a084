//! Counting by the cost of the cheapest solution, with Dijkstra's algorithm.

use std::collections::BTreeMap;

use taquin_core::{Cost, Meter, Predecessors, Ranked};

use super::counter::{Counter, Halt, MOST_FARTHEST};
use super::numbering::OneByOne;
use crate::TableError;
use crate::pages::Pages;

/// A distribution has a count for every cost below its radius.
const MOST_COST: Cost = 1 << 24;

pub(super) struct ByCost<'a, P> {
    ranks: OneByOne<'a, P>,
    /// A bit for each rank.
    settled: Pages,
    due: BTreeMap<Cost, Vec<u64>>,
    queued: usize,
    cost: Cost,
    farthest: Vec<u64>,
}

impl<'a, P: Ranked + Predecessors> ByCost<'a, P> {
    pub(super) fn new(space: &'a P) -> Result<Self, TableError> {
        let ranks = OneByOne::new(space)?;
        let (settled, due) = (Pages::zeroed(ranks.size().div_ceil(8))?, BTreeMap::new());
        let mut this = Self { ranks, settled, due, queued: 0, cost: 0, farthest: Vec::new() };
        space.goals().try_for_each(|goal| this.offer(&goal, 0))?;
        Ok(this)
    }

    fn is_settled(&self, rank: u64) -> bool {
        self.settled.bytes()[(rank / 8) as usize] >> (rank % 8) & 1 == 1
    }

    fn offer(&mut self, state: &P::State, cost: Cost) -> Result<(), TableError> {
        let rank = self.ranks.rank(state)?;
        if !self.is_settled(rank) {
            self.due.entry(cost).or_default().push(rank);
            self.queued += 1;
        }
        Ok(())
    }

    /// The least cost of a state that is not settled.
    fn next_cost(&mut self) -> Option<Cost> {
        loop {
            let (&cost, ranks) = self.due.first_key_value()?;
            if ranks.iter().any(|&rank| !self.is_settled(rank)) {
                return Some(cost);
            }
            self.queued -= self.due.remove(&cost)?.len();
        }
    }
}

impl<P: Ranked + Predecessors> Counter<P::State> for ByCost<'_, P> {
    fn deepen(&mut self, meter: &mut Meter<'_>) -> Result<Option<u64>, Halt> {
        match self.next_cost() {
            None => return Ok(None),
            Some(MOST_COST..) => Err(TableError::TooCostly)?,
            Some(_) => self.farthest.clear(),
        }
        let (space, cost) = (self.ranks.space, self.cost);
        let mut count = 0;
        // A move that costs nothing adds to the list again.
        while let Some(ranks) = self.due.remove(&cost) {
            self.queued -= ranks.len();
            for rank in ranks {
                if self.is_settled(rank) {
                    continue;
                }
                self.settled.bytes_mut()[(rank / 8) as usize] |= 1 << (rank % 8);
                count += 1;
                self.farthest.extend((self.farthest.len() < MOST_FARTHEST).then_some(rank));
                let state = space.unrank(rank).ok_or(TableError::Unranked)?;
                let mut children = 0;
                for (earlier, step) in space.predecessors(&state) {
                    self.offer(&earlier, cost.saturating_add(step))?;
                    children += 1;
                }
                if cost > 0 {
                    meter.count(1, children)?;
                    meter.hold(self.bytes() as usize)?;
                }
            }
        }
        self.farthest.sort_unstable();
        self.cost += 1;
        Ok(Some(count))
    }

    fn farthest(&self) -> Vec<P::State> {
        self.farthest.iter().filter_map(|&rank| self.ranks.space.unrank(rank)).collect()
    }

    fn bytes(&self) -> u64 {
        (self.settled.bytes().len() + self.queued * size_of::<u64>()) as u64
    }
}
