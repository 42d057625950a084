//! What the ways of counting have in common.

use std::sync::Mutex;

use taquin_core::{Meter, Stop, parallel};

use crate::TableError;

pub(super) const MOST_FARTHEST: usize = 1000;

/// A breadth-first search from the goals.
pub(super) trait Counter<S> {
    /// The number of states at the next depth, from 0 on; `None` after the last. The goals take no
    /// time, so that every census has them.
    fn deepen(&mut self, meter: &mut Meter<'_>) -> Result<Option<u64>, Halt>;

    /// Up to [`MOST_FARTHEST`] states of the last depth, the same on any number of threads.
    fn farthest(&self) -> Vec<S>;

    /// The memory that it holds.
    fn bytes(&self) -> u64;
}

/// Why a depth was left unfinished.
pub(super) enum Halt {
    Stop(Stop),
    Error(TableError),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<TableError> for Halt {
    fn from(error: TableError) -> Self {
        Self::Error(error)
    }
}

/// Does `jobs` on all threads until one fails, and adds up their counts.
pub(super) fn sum_of_jobs<I: ExactSizeIterator + Send>(
    mut jobs: I,
    meter: &mut Meter<'_>,
    work: impl Fn(I::Item, &mut Meter<'_>) -> Result<u64, Halt> + Sync,
) -> Result<u64, Halt> {
    let work = |job, meter: &mut Meter<'_>| {
        meter.check()?;
        work(job, meter)
    };
    // A puzzle may have millions of small depths, and waking a thread costs more than each.
    if jobs.len() <= 1 {
        return jobs.next().map_or(Ok(0), |job| work(job, meter));
    }
    let sum = Mutex::new(Ok(0));
    parallel::share(parallel::Workers::Idle, jobs, |jobs| {
        let mut meter = meter.fork();
        for job in jobs {
            let count = work(job, &mut meter);
            match (&mut *parallel::lock(&sum), count) {
                (Ok(sum), Ok(count)) => *sum += count,
                (Err(_), _) => return,
                (sum, fault) => return *sum = fault,
            }
        }
    });
    std::mem::replace(&mut *parallel::lock(&sum), Ok(0))
}
