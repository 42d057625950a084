//! Distances by retrograde analysis. The table is its own queue: each pass scans it for the states
//! at one distance, and lowers their predecessors.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use taquin_core::{Control, Cost, Predecessors, Ranked, parallel, prefetch};

use crate::checks::check_interruption;
use crate::pages::Pages;
use crate::table::Contents;
use crate::{Distribution, TableError};

/// The entry of a state that cannot reach a goal.
pub const UNREACHED: u8 = 255;
/// The entry of a state at this distance or more.
pub const SATURATED: u8 = 254;

const RANKS_PER_JOB: usize = 1 << 14;
/// Entries that are being fetched at once.
pub(crate) const IN_FLIGHT: usize = 256;

/// The entry that a move of this `cost` offers to the state before it.
#[inline]
pub(crate) fn entry_before(entry_after: u8, cost: Cost) -> u8 {
    cost.saturating_add(entry_after.into()).min(SATURATED.into()) as u8
}

/// A byte for each rank of `space`.
pub fn distances<P>(space: &P, name: &str, control: &Control) -> Result<Contents, TableError>
where
    P: Ranked + Predecessors + Sync,
{
    let size = space.size().ok_or(TableError::TooManyStates)?;
    let mut pages = Pages::filled(size, UNREACHED, control)?;
    let entries = pages.atomic_bytes();
    let build =
        Build { space, entries, deepest: AtomicU8::new(0), unranked: AtomicBool::new(false) };
    space
        .goals()
        .filter_map(|goal| build.index(&goal))
        .for_each(|goal| entries[goal].store(0, Relaxed));
    let mut distance = 0;
    let mut done = 0;
    while distance <= build.deepest.load(Relaxed) {
        let jobs =
            (0..entries.len()).step_by(RANKS_PER_JOB).take_while(|_| !control.is_interrupted());
        done += parallel::map(jobs, |start| build.scan(start, distance)).iter().sum::<u64>();
        check_interruption(control)?;
        control.report_table(name, done.min(size), size);
        distance += 1;
    }
    if build.unranked.into_inner() {
        return Err(TableError::Unranked);
    }
    byte_contents(pages, control)
}

/// A finished table of a byte an entry, with its distribution counted.
pub fn byte_contents(pages: Pages, control: &Control) -> Result<Contents, TableError> {
    const ENTRIES_PER_POLL: usize = 1 << 20;
    let mut counts = [0; 256];
    for entries in pages.bytes().chunks(ENTRIES_PER_POLL) {
        check_interruption(control)?;
        entries.iter().for_each(|&entry| counts[usize::from(entry)] += 1);
    }
    counts[usize::from(UNREACHED)] = 0;
    Ok(Contents { pages, distribution: Distribution::new(counts.into()) })
}

struct Build<'a, P> {
    space: &'a P,
    entries: &'a [AtomicU8],
    deepest: AtomicU8,
    unranked: AtomicBool,
}

impl<P: Ranked + Predecessors> Build<'_, P> {
    #[inline]
    fn index(&self, state: &P::State) -> Option<usize> {
        let rank = self.space.rank(state).filter(|&rank| rank < self.entries.len() as u64);
        if rank.is_none() {
            self.unranked.store(true, Relaxed);
        }
        rank.map(|rank| rank as usize)
    }

    /// Expands the states at `distance` in one job's ranks, and returns their number.
    fn scan(&self, start: usize, distance: u8) -> u64 {
        let ranks = start..self.entries.len().min(start + RANKS_PER_JOB);
        let mut queue: Vec<usize> =
            ranks.filter(|&rank| self.entries[rank].load(Relaxed) == distance).collect();
        let found = queue.len();
        let mut offers = Vec::new();
        let mut deepest = 0;
        while let Some(rank) = queue.pop() {
            let state = self.space.unrank(rank as u64);
            if state.is_none() {
                self.unranked.store(true, Relaxed);
            }
            for (earlier, cost) in state.iter().flat_map(|state| self.space.predecessors(state)) {
                let Some(index) = self.index(&earlier) else { continue };
                prefetch(&raw const self.entries[index]);
                offers.push((index, entry_before(distance, cost)));
            }
            if offers.len() < IN_FLIGHT && !queue.is_empty() {
                continue;
            }
            for (index, offer) in offers.drain(..) {
                let entry = &self.entries[index];
                if entry.load(Relaxed) > offer && entry.fetch_min(offer, Relaxed) > offer {
                    deepest = deepest.max(offer);
                    // The scan may have passed a state that a free move leads from.
                    queue.extend((offer == distance).then_some(index));
                }
            }
        }
        self.deepest.fetch_max(deepest, Relaxed);
        found as u64
    }
}
