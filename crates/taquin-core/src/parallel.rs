//! Work on rayon's threads or, without the `threads` feature, on the caller's.
//!
//! Each generic function only wraps its closures, and hands them as `&dyn` to one that is compiled
//! once. There are hundreds of callers.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The threads to use when `wanted` are asked for; 0 means all.
pub fn thread_count(wanted: usize) -> usize {
    #[cfg(feature = "threads")]
    let available = if wanted != 1 && has_pool() { rayon_core::current_num_threads() } else { 1 };
    #[cfg(not(feature = "threads"))]
    let available = 1;
    if wanted == 0 { available } else { wanted.min(available) }
}

/// Whether this thread is in a pool, or the global one can be had. Left to make that itself, rayon
/// panics where the system grants no threads.
#[cfg(feature = "threads")]
fn has_pool() -> bool {
    use std::error::Error;
    static HAS_GLOBAL_POOL: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        // The error that says that there is one already has no source.
        rayon_core::ThreadPoolBuilder::new()
            .build_global()
            .err()
            .is_none_or(|it| it.source().is_none())
    });
    rayon_core::current_thread_index().is_some() || *HAS_GLOBAL_POOL
}

/// The threads that a table's build uses.
pub fn core_count() -> usize {
    std::thread::available_parallelism()
        .ok()
        .filter(|_| cfg!(feature = "threads"))
        .map_or(1, usize::from)
}

/// Locks a mutex. A panic elsewhere is already on its way to the caller, so poison is ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `own` on this thread, and `help` on up to `helpers` others that are idle meanwhile.
///
/// The work must be arranged so that `own` can do all of it. Afterwards this thread waits for the
/// helpers that began, and takes up no other work as it would in `rayon::scope`: that work could
/// be another search, and take far longer.
pub fn with_helpers<R>(helpers: usize, help: impl Fn() + Sync, own: impl FnOnce() -> R) -> R {
    let (mut own, mut result) = (Some(own), None);
    run_with_helpers(helpers, &help, &mut || result = own.take().map(|own| own()));
    result.expect("the work is run once")
}

fn run_with_helpers(helpers: usize, help: &(dyn Fn() + Sync), own: &mut dyn FnMut()) {
    #[cfg(feature = "threads")]
    if helpers > 0 {
        return crate::helpers::run(helpers, help, own);
    }
    let _ = (helpers, help);
    own()
}

/// Where a list of jobs is worked off.
#[derive(Clone, Copy, Debug)]
pub enum Workers {
    /// The caller, and whichever threads of its pool are idle.
    Idle,
    /// A pool of its own, of this many threads or one a core. A thread that finds no more jobs
    /// helps with those that are still running, so this suits jobs that use threads themselves.
    Pool(usize),
}

/// Runs `worker` once on each thread. Workers take the jobs in order from the iterator they get.
pub fn share<I>(
    workers: Workers,
    jobs: I,
    worker: impl Fn(&mut dyn Iterator<Item = I::Item>) + Sync,
) where
    I: Iterator + Send,
{
    let jobs = Mutex::new(jobs.fuse());
    run_on(workers, &|| worker(&mut std::iter::from_fn(|| lock(&jobs).next())));
}

fn run_on(workers: Workers, work: &(dyn Fn() + Sync)) {
    match workers {
        Workers::Idle => run_with_helpers(thread_count(0) - 1, work, &mut || work()),
        Workers::Pool(threads) => run_isolated(threads, &mut || {
            #[cfg(feature = "threads")]
            if rayon_core::current_thread_index().is_some() {
                rayon_core::broadcast(|_| work());
                return;
            }
            work();
        }),
    }
}

/// Maps jobs in parallel. Each result goes to `receive` in the jobs' order, as soon as it can.
/// When `receive` returns false, it is not called again and no further job is begun.
pub fn map_in_order<I, R: Send>(
    workers: Workers,
    jobs: I,
    work: impl Fn(I::Item) -> R + Sync,
    receive: impl FnMut(R) -> bool + Send,
) where
    I: Iterator + Send,
{
    let jobs = Mutex::new(jobs.enumerate().fuse());
    // The next job whose result is due, and the results from that one on.
    let delivery = Mutex::new((0, VecDeque::new(), Some(receive)));
    run_on(workers, &|| {
        loop {
            let Some((index, job)) = lock(&jobs).next() else { return };
            let result = work(job);
            let (next, waiting, receiver) = &mut *lock(&delivery);
            while *next + waiting.len() <= index {
                waiting.push_back(None);
            }
            waiting[index - *next] = Some(result);
            while let Some(result) = waiting.front_mut().and_then(Option::take) {
                waiting.pop_front();
                *next += 1;
                receiver.take_if(|receive| !receive(result));
            }
            if receiver.is_none() {
                return;
            }
        }
    });
}

/// Maps jobs on all threads, keeping their order.
pub fn map<I: Iterator + Send, R: Send>(jobs: I, work: impl Fn(I::Item) -> R + Sync) -> Vec<R> {
    let state = Mutex::new((jobs.fuse(), Vec::new()));
    run_on(Workers::Idle, &|| {
        let mut locked = lock(&state);
        while let Some(job) = locked.0.next() {
            let index = locked.1.len();
            locked.1.push(None);
            drop(locked);
            let result = work(job);
            locked = lock(&state);
            locked.1[index] = Some(result);
        }
    });
    let (_, results) = state.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.into_iter().map(|result| result.expect("every job has ended")).collect()
}

/// Drops `garbage` without making the caller wait, if a thread can be had.
pub fn drop_elsewhere(garbage: impl Send + 'static) {
    drop_box_elsewhere(Box::new(garbage));
}

fn drop_box_elsewhere(garbage: Box<dyn Send>) {
    if cfg!(feature = "threads") {
        drop(std::thread::Builder::new().spawn(|| drop(garbage)));
    }
}

/// Runs `work` in a pool of its own, of `threads` threads or one a core. Where the system grants
/// fewer, it has fewer, or only the caller's.
///
/// The caller waits without taking other rayon jobs. So it may hold a lock that those jobs want.
pub fn isolated<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    let (mut work, mut result) = (Some(work), None);
    run_isolated(threads, &mut || result = work.take().map(|work| work()));
    result.expect("the work is run once")
}

fn run_isolated(threads: usize, work: &mut (dyn FnMut() + Send)) {
    #[cfg(feature = "threads")]
    if let Some(pool) = largest_pool(threads) {
        let mut install = || pool.install(&mut *work);
        if rayon_core::current_thread_index().is_none() {
            return install();
        }
        // A thread of another pool would take up jobs while it waits in `install`.
        let joined = std::thread::scope(|scope| {
            std::thread::Builder::new().spawn_scoped(scope, install).map(|waiter| waiter.join())
        });
        if let Ok(result) = joined {
            return result.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }
    let _ = threads;
    work()
}

/// Runs `work` in the current pool or, if that has more than `threads`, in a smaller one.
pub fn at_most<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    if threads == 0 || thread_count(0) <= threads { work() } else { isolated(threads, work) }
}

#[cfg(feature = "threads")]
fn largest_pool(threads: usize) -> Option<rayon_core::ThreadPool> {
    const MOST_THREADS: usize = 1024;
    let threads = threads.min(MOST_THREADS);
    let fewer = if threads == 0 { core_count() } else { threads };
    let halves = (1..).map(|times| fewer >> times).take_while(|&threads| threads > 0);
    let build = |threads| rayon_core::ThreadPoolBuilder::new().num_threads(threads).build().ok();
    std::iter::once(threads).chain(halves).find_map(build)
}
