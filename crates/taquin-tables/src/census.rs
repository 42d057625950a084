//! Breadth-first search from the goals in two bits a state.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use taquin_core::{Control, Predecessors, Ranked, parallel, prefetch};

use crate::checks::check_interruption;
use crate::pages::Pages;
use crate::retrograde::IN_FLIGHT;
use crate::{Distribution, TableError};

// A state's two bits are 0 until it is reached, then 1 or 2 by the parity of its depth, and 3
// once it has been expanded.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
const WORDS_PER_JOB: usize = 1 << 10;
const MOST_FARTHEST: usize = 1000;
/// A distribution has a count for every cost below its radius.
const MOST_COST: u64 = 1 << 24;
const STATES_PER_POLL: u64 = 1 << 16;

/// The number of states at each number of moves from a goal, whatever the moves cost.
#[derive(Clone, Debug)]
pub struct Census<S> {
    distribution: Distribution,
    farthest: Vec<S>,
}

impl<S> Census<S> {
    /// Counts the states of `space` on all threads, in two bits a rank.
    pub fn take<P>(space: &P, control: &Control) -> Result<Self, TableError>
    where
        P: Ranked<State = S> + Predecessors + Sync,
    {
        let size = space.size().ok_or(TableError::TooManyStates)?;
        let mut pages = Pages::zeroed(size.div_ceil(4))?;
        let marks = Marks { space, size, words: pages.atomic_words() };
        for goal in space.goals() {
            marks.reach(marks.rank(&goal)?, 0);
        }
        let mut counts = Vec::new();
        let mut farthest = Vec::new();
        loop {
            let jobs = (0..marks.words.len())
                .step_by(WORDS_PER_JOB)
                .take_while(|_| !control.is_interrupted());
            let mut count = 0;
            let mut first_ranks = Vec::new();
            let mut fault = None;
            parallel::map_in_order(
                parallel::Workers::Idle,
                jobs,
                |start| marks.expand(start, counts.len()),
                |ranks| {
                    let ranks = ranks.map_err(|error| fault = Some(error)).unwrap_or_default();
                    count += ranks.len() as u64;
                    first_ranks.extend(ranks.into_iter().take(MOST_FARTHEST - first_ranks.len()));
                    true
                },
            );
            fault.map_or_else(|| check_interruption(control), Err)?;
            if count == 0 {
                let farthest = farthest.into_iter().filter_map(|rank| space.unrank(rank)).collect();
                return Ok(Self { distribution: Distribution::new(counts), farthest });
            }
            counts.push(count);
            farthest = first_ranks;
            control.report_table("census", counts.iter().sum(), size);
        }
    }

    /// As [`take`](Self::take), but a state's depth is the cost of its cheapest solution, which must
    /// be under 16 million. It runs on one thread, in a bit a rank and a queue.
    pub fn by_cost<P>(space: &P, control: &Control) -> Result<Self, TableError>
    where
        P: Ranked<State = S> + Predecessors,
    {
        let size = space.size().ok_or(TableError::TooManyStates)?;
        let mut pages = Pages::zeroed(size.div_ceil(8))?;
        let settled = pages.bytes_mut();
        let rank =
            |state: &S| space.rank(state).filter(|&rank| rank < size).ok_or(TableError::Unranked);
        let bit = |rank: u64| ((rank / 8) as usize, 1 << (rank % 8));
        let goals = space.goals().map(|goal| rank(&goal)).collect::<Result<Vec<u64>, _>>()?;
        let mut due = BTreeMap::from([(0, goals)]);
        let mut counts = Vec::new();
        let mut farthest = Vec::new();
        let mut done = 0;
        while let Some((cost, ranks)) = due.pop_first() {
            for here in ranks {
                let (byte, mask) = bit(here);
                if settled[byte] & mask != 0 {
                    continue;
                } else if cost >= MOST_COST {
                    return Err(TableError::TooCostly);
                } else if cost >= counts.len() as u64 {
                    counts.resize(cost as usize + 1, 0);
                    farthest.clear();
                }
                settled[byte] |= mask;
                counts[cost as usize] += 1;
                farthest.extend((farthest.len() < MOST_FARTHEST).then_some(here));
                for (earlier, step) in
                    space.predecessors(&space.unrank(here).ok_or(TableError::Unranked)?)
                {
                    let earlier = rank(&earlier)?;
                    let (byte, mask) = bit(earlier);
                    if settled[byte] & mask == 0 {
                        due.entry(cost.saturating_add(step)).or_default().push(earlier);
                    }
                }
                done += 1;
                if done % STATES_PER_POLL == 0 {
                    check_interruption(control)?;
                    control.report_table("census", done, size);
                }
            }
        }
        farthest.sort_unstable();
        let farthest = farthest.into_iter().filter_map(|rank| space.unrank(rank)).collect();
        Ok(Self { distribution: Distribution::new(counts), farthest })
    }

    /// The number of states at each depth.
    pub fn distribution(&self) -> &Distribution {
        &self.distribution
    }

    /// The states at the greatest depth, by rank; the first thousand, if there are more.
    pub fn farthest(&self) -> &[S] {
        &self.farthest
    }
}

struct Marks<'a, P> {
    space: &'a P,
    size: u64,
    words: &'a [AtomicU64],
}

impl<P: Ranked + Predecessors> Marks<'_, P> {
    #[inline]
    fn rank(&self, state: &P::State) -> Result<u64, TableError> {
        match self.space.rank(state) {
            Some(rank) if rank < self.size => Ok(rank),
            _ => Err(TableError::Unranked),
        }
    }

    #[inline]
    fn reach(&self, rank: u64, depth: usize) {
        let word = &self.words[(rank / 32) as usize];
        let shift = rank % 32 * 2;
        if word.load(Relaxed) >> shift & 3 == 0 {
            word.fetch_or(1 << (depth % 2) << shift, Relaxed);
        }
    }

    /// Expands the states at `depth` in one job's words, and returns their ranks.
    fn expand(&self, start: usize, depth: usize) -> Result<Vec<u64>, TableError> {
        let mut ranks = Vec::new();
        let mut reached = Vec::new();
        for (index, word) in self.words.iter().enumerate().skip(start).take(WORDS_PER_JOB) {
            let bits = word.load(Relaxed);
            let mut due = bits >> (depth % 2) & !(bits >> (1 - depth % 2)) & LOW_BITS;
            if due != 0 {
                word.fetch_or(due * 3, Relaxed);
            }
            while due != 0 {
                ranks.push(index as u64 * 32 + u64::from(due.trailing_zeros() / 2));
                due &= due - 1;
            }
        }
        for batch in ranks.chunks(IN_FLIGHT / 4) {
            for &rank in batch {
                let Some(state) = self.space.unrank(rank) else { return Err(TableError::Unranked) };
                for (earlier, _) in self.space.predecessors(&state) {
                    let rank = self.rank(&earlier)?;
                    prefetch(&raw const self.words[(rank / 32) as usize]);
                    reached.push(rank);
                }
            }
            reached.drain(..).for_each(|rank| self.reach(rank, depth + 1));
        }
        Ok(ranks)
    }
}
