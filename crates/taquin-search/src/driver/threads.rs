//! Working off a pass's jobs, on the caller's thread or with helpers.

use std::sync::Mutex;

use taquin_core::processor::IS_BARE;
use taquin_core::{Kernel, Meter, parallel};

use super::jobs::JobQueue;
use super::pass::{Findings, Pass};
use super::walker::{Ground, Walker};

/// Below this many nodes in the pass before, waking other threads costs more than it saves.
const SHARED_FROM: u64 = 20_000;
/// A job is split only after this many nodes, since most jobs end sooner than a split pays.
const SPLIT_AFTER: u64 = 32_000;

/// The threads for `pass` when `wanted` are asked for.
pub(crate) fn worth_using(wanted: usize, pass: &Pass) -> usize {
    if pass.expected_nodes < SHARED_FROM { 1 } else { parallel::thread_count(wanted) }
}

/// The work on a pass from one pause to the next.
pub(crate) struct Shift<'a, K: Kernel> {
    pub(crate) ground: Ground<'a, K>,
    pub(crate) queue: &'a JobQueue,
    pub(crate) threads: usize,
}

/// The walkers of a search.
pub(crate) struct Crew<K: Kernel> {
    /// The caller's.
    pub(crate) own: Walker<K>,
    /// Those of helpers that a pause caught in the middle of a job.
    pub(crate) paused: Vec<Walker<K>>,
}

/// One of the three ways below. They differ in what they ask of a kernel's types.
pub(crate) type Staffing<K> =
    fn(&Shift<'_, K>, &mut Crew<K>, &mut Meter<'_>, &mut Findings<<K as Kernel>::Move>);

/// On the caller's thread.
pub(crate) fn alone<K: Kernel>(
    shift: &Shift<'_, K>,
    crew: &mut Crew<K>,
    meter: &mut Meter<'_>,
    found: &mut Findings<K::Move>,
) {
    work(shift, &mut crew.own, || None, meter, found);
}

/// With helpers whose layers stay on their threads. A pause loses their work, so it must be final.
pub(crate) fn helped_once<K>(
    shift: &Shift<'_, K>,
    crew: &mut Crew<K>,
    meter: &mut Meter<'_>,
    found: &mut Findings<K::Move>,
) where
    K: Kernel<Move: Send, Layer: Sync> + Sync,
{
    helped(shift, &mut crew.own, || None, drop, meter, found);
}

/// With helpers whose walkers are kept over a pause, for any thread to take up.
pub(crate) fn helped_resumably<K>(
    shift: &Shift<'_, K>,
    crew: &mut Crew<K>,
    meter: &mut Meter<'_>,
    found: &mut Findings<K::Move>,
) where
    K: Kernel<Move: Send, Layer: Send + Sync, Scratch: Send> + Sync,
{
    let paused = Mutex::new(&mut crew.paused);
    let take_paused = || parallel::lock(&paused).pop();
    let keep_paused = |walker| parallel::lock(&paused).push(walker);
    helped(shift, &mut crew.own, take_paused, keep_paused, meter, found);
}

fn helped<K>(
    shift: &Shift<'_, K>,
    own: &mut Walker<K>,
    take_paused: impl Fn() -> Option<Walker<K>> + Sync,
    keep_paused: impl Fn(Walker<K>) + Sync,
    meter: &mut Meter<'_>,
    found: &mut Findings<K::Move>,
) where
    K: Kernel<Move: Send, Layer: Sync> + Sync,
{
    let found_by_helpers = Mutex::new(Findings::default());
    let helpers_meter = meter.fork();
    let help = || {
        let mut walker = Walker::new();
        let mut found = Findings::default();
        work(shift, &mut walker, &take_paused, &mut helpers_meter.fork(), &mut found);
        if walker.is_busy() {
            keep_paused(walker);
        }
        parallel::lock(&found_by_helpers).merge(found);
    };
    parallel::with_helpers(shift.threads - 1, help, || {
        work(shift, own, &take_paused, meter, found)
    });
    found.merge(std::mem::take(&mut parallel::lock(&found_by_helpers)));
}

/// One thread's share. It returns when no work is left, or some thread has halted the pass.
fn work<K: Kernel>(
    shift: &Shift<'_, K>,
    walker: &mut Walker<K>,
    take_paused: impl Fn() -> Option<Walker<K>>,
    meter: &mut Meter<'_>,
    found: &mut Findings<K::Move>,
) {
    let ground = &shift.ground;
    let queue = shift.queue.join();
    let is_called_away = |nodes| queue.is_closed() || (nodes >= SPLIT_AFTER && queue.is_wanted());
    walker.forget_opening();
    while !queue.is_closed() {
        if walker.is_busy() {
            walker.walk(ground, meter, found, is_called_away);
            if found.halt(ground.pass) {
                queue.close();
            } else if !IS_BARE
                && queue.is_wanted()
                && let Some(jobs) = walker.split(ground)
            {
                queue.give(jobs);
            }
        } else if let Some(paused) = take_paused() {
            *walker = paused;
        } else if let Some(job) = queue.next_job() {
            walker.begin(ground, job, found);
        } else {
            return;
        }
    }
}
