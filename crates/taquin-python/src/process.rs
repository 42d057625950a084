//! What all calls share, and what becomes of it in a forked process.
//!
//! A fork copies memory but not threads. So rayon's global pool, which could not be replaced, is never
//! used. Each call takes a pool to itself, which also lets calls overlap and nest.

use std::mem;
use std::sync::{Mutex, MutexGuard};

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use taquin::parallel;
use taquin::tables::{Cache, limit_of_user};

const MOST_IDLE_POOLS: usize = 4;
/// As much as a main thread has, since some readers and searches recurse.
const STACK_BYTES: usize = 8 << 20;

struct Process {
    /// Each with the threads that it was asked for. The last used is last.
    idle_pools: Vec<(usize, ThreadPool)>,
    calls_under_way: usize,
    cache: Option<Cache>,
    generation: u64,
}

/// Python forks only while it holds its own lock. So under that lock, this one is never copied while held.
fn process(_: Python<'_>) -> MutexGuard<'static, Process> {
    static PROCESS: Mutex<Process> = Mutex::new(Process {
        idle_pools: Vec::new(),
        calls_under_way: 0,
        cache: None,
        generation: 0,
    });
    parallel::lock(&PROCESS)
}

/// Gives `work` a pool of at most `threads`; 0 means all.
pub(crate) fn with_pool<T>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&ThreadPool) -> T,
) -> PyResult<T> {
    let pool = {
        let mut process = process(py);
        let pool = match process.idle_pools.iter().rposition(|(size, _)| *size == threads) {
            Some(place) => process.idle_pools.remove(place).1,
            None => new_pool(threads)?,
        };
        process.calls_under_way += 1;
        pool
    };
    let result = work(&pool);
    let mut process = process(py);
    process.calls_under_way = process.calls_under_way.saturating_sub(1);
    process.idle_pools.push((threads, pool));
    if process.idle_pools.len() > MOST_IDLE_POOLS {
        process.idle_pools.remove(0);
    }
    Ok(result)
}

fn new_pool(threads: usize) -> PyResult<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.min(parallel::core_count()));
    let no_threads = |error| PyOSError::new_err(format!("no thread could be started: {error}"));
    pool.stack_size(STACK_BYTES).build().map_err(no_threads)
}

/// The command's cache. Puzzles that name the same folder also share its tables in memory.
pub(crate) fn cache(py: Python<'_>) -> PyResult<Cache> {
    limit_of_user().map_err(PyValueError::new_err)?;
    let named = Cache::of_user();
    let cache = &mut process(py).cache;
    cache.take_if(|known| known.folder() != named.folder());
    let limit = named.limit();
    Ok(cache.get_or_insert(named).clone().with_limit(limit))
}

/// A puzzle of an earlier generation must be made anew.
pub(crate) fn generation(py: Python<'_>) -> u64 {
    process(py).generation
}

/// The child of a fork keeps its parent's tables, unless a call was under way. That may have held locks,
/// which nobody would release.
#[pyfunction]
pub(crate) fn after_fork(py: Python<'_>) {
    let mut process = process(py);
    // To drop a pool is to signal its threads.
    mem::forget(mem::take(&mut process.idle_pools));
    if mem::take(&mut process.calls_under_way) > 0 {
        process.cache = None;
        process.generation += 1;
    }
}
