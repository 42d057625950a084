//! A whole state space, with its true distances and its moves in arrays.

use std::fmt;
use std::ops::Range;

use taquin_core::{Control, Cost, DEAD_END, Predecessors, Ranked, parallel};
use taquin_tables::store::{check_interruption, check_memory};
use taquin_tables::{DistanceTable, TableError};

use crate::PathologyError;

const RANKS_PER_JOB: usize = 1 << 13;
/// What a measurement holds for each state and each move, at most.
const BYTES_EACH: u64 = 40;
/// The target of a move to a state with no rank, which cannot reach a goal.
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Edge<M> {
    pub(crate) target: u32,
    pub(crate) cost: u32,
    pub(crate) mv: M,
    /// No other move of its state leads to a goal more cheaply.
    pub(crate) is_optimal: bool,
}

/// Every state of a space, ready for measuring.
pub struct Landscape<P: Ranked> {
    table: DistanceTable<P>,
    /// Where each rank's moves start, and where the last one's end.
    starts: Vec<usize>,
    pub(crate) edges: Vec<Edge<P::Move>>,
    pub(crate) goals: Vec<usize>,
}

impl<P: Ranked<Move: Send + Sync> + Predecessors + Sync> Landscape<P> {
    /// Enumerates `space` on all threads. One that would not fit in memory is refused at once.
    pub fn new(space: P, control: &Control) -> Result<Self, PathologyError> {
        let size = space.size().ok_or(TableError::TooManyStates)?;
        let samples = (0..64).filter_map(|part| space.unrank(size / 64 * part));
        let moves =
            samples.map(|state| space.moves(&state).count() as u64).sum::<u64>().div_ceil(64);
        check_memory(size.saturating_mul(BYTES_EACH * (1 + moves)))?;
        let size = u32::try_from(size).map_err(|_| TableError::TooManyStates)? as usize;
        let table = Some(DistanceTable::build(space, control)?)
            .filter(DistanceTable::is_exact)
            .ok_or(PathologyError::TooDeep)?;
        let space = table.space();
        let jobs = (0..size).step_by(RANKS_PER_JOB).take_while(|_| !control.is_interrupted());
        let parts = parallel::map(jobs, |first| {
            let mut ends = Vec::new();
            let mut edges = Vec::new();
            for rank in first..size.min(first + RANKS_PER_JOB) {
                let start = edges.len();
                if let Some(state) = space.unrank(rank as u64) {
                    edges.extend(space.moves(&state).map(|mv| {
                        let target = space.rank(&space.child(&state, mv));
                        let target =
                            target.filter(|&it| it < size as u64).map_or(NOWHERE, |it| it as u32);
                        let cost = u32::try_from(space.cost(&state, mv)).unwrap_or(u32::MAX);
                        Edge { target, cost, mv, is_optimal: false }
                    }));
                }
                let total = |edge: &Edge<_>| {
                    let rest = table.distance_at(edge.target.into());
                    rest.map_or(DEAD_END, |rest| rest + Cost::from(edge.cost))
                };
                let own = &mut edges[start..];
                let least = own.iter().map(total).min();
                own.iter_mut().for_each(|edge| edge.is_optimal = Some(total(edge)) == least);
                ends.push(edges.len());
            }
            (ends, edges)
        });
        check_interruption(control)?;
        let mut starts = vec![0];
        let mut edges = Vec::new();
        for (ends, part) in parts {
            starts.extend(ends.iter().map(|end| edges.len() + end));
            edges.extend(part);
        }
        let goals = space.goals().filter_map(|goal| Some(space.rank(&goal)? as usize)).collect();
        Ok(Self { table, starts, edges, goals })
    }
}

impl<P: Ranked> Landscape<P> {
    /// The true distances, and the space.
    pub fn table(&self) -> &DistanceTable<P> {
        &self.table
    }

    pub(crate) fn ranks(&self) -> Range<usize> {
        0..self.starts.len() - 1
    }

    pub(crate) fn solvable(&self) -> impl Iterator<Item = usize> {
        self.ranks().filter(|&rank| self.table.distance_at(rank as u64).is_some())
    }

    /// Empty for a state with no rank.
    #[inline]
    pub(crate) fn edges_of(&self, rank: usize) -> Range<usize> {
        let bounds = self.starts.get(rank..).and_then(<[_]>::first_chunk);
        bounds.map_or(0..0, |&[start, end]| start..end)
    }
}

impl<P: Ranked> fmt::Debug for Landscape<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landscape").field("ranks", &self.ranks()).finish_non_exhaustive()
    }
}
