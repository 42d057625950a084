//! Working off a pass's jobs, on the caller's thread or on several.

use std::sync::Mutex;

use taquin_core::processor::IS_BARE;
use taquin_core::{Meter, parallel};

use super::jobs::JobQueue;
use super::pass::{Findings, Pass};
use super::stack::Stack;
use super::walker::Walker;

/// Below this many nodes in the pass before, waking other threads costs more than it saves.
const SHARED_FROM: u64 = 20_000;

/// The threads for `pass` when `wanted` are asked for.
pub(super) fn worth_using(wanted: usize, pass: &Pass) -> usize {
    if IS_BARE || pass.expected_nodes < SHARED_FROM { 1 } else { parallel::thread_count(wanted) }
}

/// The work on a pass from one pause to the next.
pub(crate) struct Work<'a, 'm, M> {
    pub(super) pass: &'a Pass,
    /// The depth of the frontier's children.
    pub(super) shared: usize,
    pub(super) queue: &'a JobQueue,
    pub(super) threads: usize,
    /// At least one a thread. A pause may have caught any of them in the middle of a job.
    pub(super) walkers: &'a mut [Walker],
    pub(super) meter: &'a mut Meter<'m>,
    pub(super) found: &'a mut Findings<M>,
}

impl<M> Work<'_, '_, M> {
    /// With the first walker, whose stack is `stack`.
    pub(super) fn alone(self, stack: &mut dyn Stack<M>) {
        let Self { pass, shared, queue, walkers, meter, found, .. } = self;
        let member = queue.join();
        walkers[0].forget_root();
        while walkers[0].finish_job(stack, pass, &member, meter, found)
            && let Some(job) = member.next_job()
        {
            walkers[0].begin(stack, pass, shared, job, found);
        }
    }

    /// With every walker, whose stacks are `stacks`.
    pub(super) fn in_parallel<'s>(
        self,
        stacks: &mut dyn Iterator<Item = Box<dyn Stack<M> + Send + 's>>,
    ) where
        M: Send,
    {
        let Self { pass, shared, queue, threads, walkers, meter, found } = self;
        walkers.iter_mut().for_each(Walker::forget_root);
        let unused = Mutex::new(Vec::from_iter(walkers.iter_mut().zip(stacks)));
        // A thread returns when no work is left, or some thread has halted the pass.
        let work = |meter: &mut Meter<'_>, found: &mut Findings<M>| {
            let Some(mut own) = parallel::lock(&unused).pop() else { return };
            let member = queue.join();
            while own.0.finish_job(&mut *own.1, pass, &member, meter, found) {
                if let Some(paused) = parallel::lock(&unused).iter_mut().find(|it| it.0.is_busy()) {
                    std::mem::swap(&mut own, paused);
                    continue;
                }
                let Some(job) = member.next_job() else { return };
                own.0.begin(&mut *own.1, pass, shared, job, found);
            }
        };
        let found_by_helpers = Mutex::new(Findings::default());
        let helpers_meter = meter.fork();
        let help = || {
            let mut found = Findings::default();
            work(&mut helpers_meter.fork(), &mut found);
            parallel::lock(&found_by_helpers).merge(found);
        };
        parallel::with_helpers(threads - 1, help, || work(meter, found));
        found.merge(std::mem::take(&mut parallel::lock(&found_by_helpers)));
    }
}
