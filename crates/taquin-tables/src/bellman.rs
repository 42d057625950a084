//! Proof that a table holds the distances of the rules at hand, whatever it was built for.
//!
//! Distances obey Bellman's equations: a goal's is 0, and any other state's is the least, over its
//! moves, of the move's cost plus the child's distance. If every move that attains the least leads
//! to a smaller entry, following such moves ends at a goal, and the equations have no other solution.
//!
//! A *level* move attains the least but keeps the entry: it is free, or both entries are cut at
//! [`SATURATED`]. A circle of level moves obeys the equations with entries that are too low. So a
//! state whose best moves are all level is *in doubt*, until a path of level moves is found from it
//! to a state that is not.
//!
//! Only forward moves are used, as a table that is read needs no predecessors.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use taquin_core::{Control, Cost, Ranked, parallel, prefetch};

use crate::TableError;
use crate::checks::{check_interruption, check_memory};
use crate::pages::Pages;
use crate::retrograde::{IN_FLIGHT, SATURATED, UNREACHED, entry_before};

const RANKS_PER_JOB: usize = 1 << 12;
/// What a search for a way out of doubt may hold for each state, with room to double.
const BYTES_PER_VISIT: u64 = 80;

/// Fails with [`TableError::OtherRules`] unless `entries` are the distances of `space`.
pub(crate) fn check(
    space: &impl Ranked,
    entries: &[u8],
    control: &Control,
) -> Result<(), TableError> {
    let mut doubts = Doubts::allocate(entries)?;
    let proof = Proof { space, entries, doubts: Doubts(doubts.atomic_words()), control };
    jobs(entries).try_for_each(|ranks| proof.check_equations(ranks))?;
    jobs(entries).try_for_each(|ranks| proof.settle_doubts(ranks))
}

/// [`check`] on `threads` threads, or one a core.
pub(crate) fn check_in_parallel(
    space: &(impl Ranked + Sync),
    entries: &[u8],
    threads: usize,
    control: &Control,
) -> Result<(), TableError> {
    if entries.len() <= RANKS_PER_JOB {
        return check(space, entries, control);
    }
    let mut doubts = Doubts::allocate(entries)?;
    let proof = Proof { space, entries, doubts: Doubts(doubts.atomic_words()), control };
    parallel::isolated(threads, || {
        until_error(jobs(entries), |ranks| proof.check_equations(ranks))?;
        until_error(jobs(entries), |ranks| proof.settle_doubts(ranks))
    })
}

fn jobs(entries: &[u8]) -> impl Iterator<Item = Range<usize>> + Send {
    let size = entries.len();
    (0..size).step_by(RANKS_PER_JOB).map(move |start| start..size.min(start + RANKS_PER_JOB))
}

fn until_error(
    jobs: impl Iterator<Item = Range<usize>> + Send,
    work: impl Fn(Range<usize>) -> Result<(), TableError> + Sync,
) -> Result<(), TableError> {
    let mut verdict = Ok(());
    parallel::map_in_order(parallel::Workers::Idle, jobs, work, |result| {
        verdict = result;
        verdict.is_ok()
    });
    verdict
}

/// A bit for each rank, set while its state is in doubt.
struct Doubts<'a>(&'a [AtomicU64]);

impl Doubts<'_> {
    fn allocate(entries: &[u8]) -> Result<Pages, TableError> {
        Pages::zeroed(entries.len().div_ceil(8) as u64)
    }

    fn contains(&self, rank: usize) -> bool {
        self.0[rank / 64].load(Relaxed) >> (rank % 64) & 1 == 1
    }

    fn insert(&self, rank: usize) {
        self.0[rank / 64].fetch_or(1 << (rank % 64), Relaxed);
    }

    fn remove(&self, rank: usize) {
        self.0[rank / 64].fetch_and(!(1 << (rank % 64)), Relaxed);
    }
}

/// A move, by the rank that it leads to.
#[derive(Clone, Copy)]
struct Step {
    child: usize,
    cost: Cost,
}

struct Proof<'a, P> {
    space: &'a P,
    entries: &'a [u8],
    doubts: Doubts<'a>,
    control: &'a Control,
}

impl<P: Ranked> Proof<'_, P> {
    /// The moves of `state`, but for those to a child with no rank, which cannot reach a goal.
    #[inline]
    fn steps(&self, state: &P::State) -> impl Iterator<Item = Step> {
        self.space.moves(state).filter_map(move |mv| {
            let child = self.space.rank(&self.space.child(state, mv))?;
            let child = usize::try_from(child).ok().filter(|&child| child < self.entries.len())?;
            Some(Step { child, cost: self.space.cost(state, mv) })
        })
    }

    /// The entry that a state would have if `step` were its only move.
    #[inline]
    fn entry_by(&self, step: Step) -> u8 {
        match self.entries[step.child] {
            UNREACHED => UNREACHED,
            entry => entry_before(entry, step.cost),
        }
    }

    /// Checks each rank's equation, and notes the states in doubt. The children's entries are
    /// prefetched for a batch of states before any of them is judged.
    fn check_equations(&self, ranks: Range<usize>) -> Result<(), TableError> {
        check_interruption(self.control)?;
        let mut steps = Vec::new();
        let mut batch = Vec::new();
        for rank in ranks.clone() {
            match self.space.unrank(rank as u64) {
                None => require(self.entries[rank] == UNREACHED)?,
                Some(state) if self.space.is_goal(&state) => require(self.entries[rank] == 0)?,
                Some(state) => {
                    let first = steps.len();
                    for step in self.steps(&state) {
                        prefetch(&raw const self.entries[step.child]);
                        steps.push(step);
                    }
                    batch.push((rank, first..steps.len()));
                }
            }
            if steps.len() >= IN_FLIGHT || rank + 1 == ranks.end {
                batch.drain(..).try_for_each(|(rank, own)| self.judge(rank, &steps[own]))?;
                steps.clear();
            }
        }
        Ok(())
    }

    /// The equation of a state that is no goal.
    #[inline]
    fn judge(&self, rank: usize, steps: &[Step]) -> Result<(), TableError> {
        let entry = self.entries[rank];
        let mut least = UNREACHED;
        let mut descends = false;
        for &step in steps {
            let offer = self.entry_by(step);
            least = least.min(offer);
            descends |= (offer == entry) & (self.entries[step.child] < entry);
        }
        if entry <= SATURATED && !descends {
            self.doubts.insert(rank);
        }
        require(entry == least)
    }

    fn settle_doubts(&self, ranks: Range<usize>) -> Result<(), TableError> {
        check_interruption(self.control)?;
        ranks.filter(|&rank| self.doubts.contains(rank)).try_for_each(|rank| self.settle(rank))
    }

    /// Searches breadth first over level moves for a state that is not in doubt, and takes the
    /// whole path to it out of doubt.
    fn settle(&self, start: usize) -> Result<(), TableError> {
        struct Visit {
            rank: usize,
            /// Its parent's place in the queue.
            parent: Option<usize>,
        }
        let entry = self.entries[start];
        let is_level =
            |&step: &Step| self.entries[step.child] == entry && self.entry_by(step) == entry;
        let mut queue = vec![Visit { rank: start, parent: None }];
        let mut seen = HashSet::new();
        let mut next = 0;
        while let Some(&Visit { rank, .. }) = queue.get(next) {
            let state = self.space.unrank(rank as u64).ok_or(TableError::OtherRules)?;
            for Step { child, .. } in self.steps(&state).filter(is_level) {
                if !self.doubts.contains(child) {
                    let path = std::iter::successors(Some(next), |&place| queue[place].parent);
                    path.for_each(|place| self.doubts.remove(queue[place].rank));
                    return Ok(());
                }
                if seen.insert(child) {
                    queue.push(Visit { rank: child, parent: Some(next) });
                }
            }
            next += 1;
            if next % RANKS_PER_JOB == 0 {
                check_interruption(self.control)?;
                check_memory(queue.len() as u64 * BYTES_PER_VISIT)?;
            }
        }
        Err(TableError::OtherRules)
    }
}

#[inline]
fn require(holds: bool) -> Result<(), TableError> {
    if holds { Ok(()) } else { Err(TableError::OtherRules) }
}
