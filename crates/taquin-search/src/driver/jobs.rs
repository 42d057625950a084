//! The parts of a pass that nobody has begun, and how threads share them.
//!
//! Subtrees differ greatly in size, and no size is known beforehand. So a thread that finds no job
//! asks for one, and a busy thread splits its own.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, PoisonError};

use taquin_core::parallel;

/// The [names of the steps](taquin_core::Kernel::step_name) from the start down to a node. It means
/// the same node to any thread, batch size and processor.
pub(crate) type Path = Vec<u32>;

/// Subtrees to search.
#[derive(Clone, Debug)]
pub(super) enum Job {
    /// The subtree of the node at the end of a path.
    Path(Path),
    /// Neighbours in the frontier. They stand for their paths while its layer is in memory, and so
    /// need not be made again.
    Frontier(Range<usize>),
}

#[derive(Default)]
struct Waiting {
    jobs: VecDeque<Job>,
    /// The threads that have work, and so may yet split it.
    busy: usize,
}

#[derive(Default)]
pub(super) struct JobQueue {
    waiting: Mutex<Waiting>,
    changed: Condvar,
    // Busy threads read these two after every batch, so they are outside the lock.
    is_wanted: AtomicBool,
    is_closed: AtomicBool,
}

impl JobQueue {
    pub(super) fn new(jobs: VecDeque<Job>) -> Self {
        Self { waiting: Mutex::new(Waiting { jobs, busy: 0 }), ..Self::default() }
    }

    /// Counts the calling thread as busy.
    pub(super) fn join(&self) -> Member<'_> {
        parallel::lock(&self.waiting).busy += 1;
        Member(self)
    }

    /// The jobs that are left.
    pub(super) fn into_jobs(self) -> VecDeque<Job> {
        self.waiting.into_inner().unwrap_or_else(PoisonError::into_inner).jobs
    }
}

/// A thread's place among those that work off a queue.
pub(super) struct Member<'q>(&'q JobQueue);

impl Member<'_> {
    /// The next job. It waits for one while any other thread is busy.
    pub(super) fn next_job(&self) -> Option<Job> {
        let queue = self.0;
        let mut waiting = parallel::lock(&queue.waiting);
        waiting.busy -= 1;
        while waiting.jobs.is_empty() && waiting.busy > 0 && !self.is_closed() {
            queue.is_wanted.store(true, Relaxed);
            waiting = queue.changed.wait(waiting).unwrap_or_else(PoisonError::into_inner);
        }
        waiting.busy += 1;
        if self.is_closed() { None } else { waiting.jobs.pop_front() }
    }

    /// Whether a thread is waiting for a job.
    #[inline]
    pub(super) fn is_wanted(&self) -> bool {
        self.0.is_wanted.load(Relaxed)
    }

    pub(super) fn give(&self, jobs: Vec<Job>) {
        let mut waiting = parallel::lock(&self.0.waiting);
        waiting.jobs.extend(jobs);
        self.0.is_wanted.store(false, Relaxed);
        self.0.changed.notify_all();
    }

    /// Tells every thread to put down its work.
    pub(super) fn close(&self) {
        self.0.is_closed.store(true, Relaxed);
    }

    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        self.0.is_closed.load(Relaxed)
    }
}

impl Drop for Member<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.close();
        }
        let mut waiting = parallel::lock(&self.0.waiting);
        waiting.busy -= 1;
        // A search on one thread comes here in every pass, and waking nobody is a system call.
        if self.0.is_wanted.load(Relaxed) {
            self.0.changed.notify_all();
        }
    }
}
