//! Measuring time.
//!
//! WebAssembly without WASI has no clock of its own. The feature `web` reads JavaScript's, but then
//! a module loads only through `wasm-bindgen`. Without it, time there is reckoned from the nodes
//! that searches make, so that a time limit still falls due. Such time is never [reported](measured).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
#[cfg(not(feature = "web"))]
use std::time::Instant;

#[cfg(feature = "web")]
use web_time::Instant;

const IS_RECKONED: bool =
    cfg!(all(target_family = "wasm", target_os = "unknown", not(feature = "web")));
/// Between the cost of a node of IDA* and that of a beam's.
const NANOSECONDS_PER_NODE: u64 = 100;

static RECKONED_NANOSECONDS: AtomicU64 = AtomicU64::new(0);

/// A timer.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Start);

#[derive(Clone, Copy, Debug)]
enum Start {
    Read(Instant),
    Reckoned(u64),
}

impl Stopwatch {
    /// A timer that runs from now.
    pub fn start() -> Self {
        Self(match IS_RECKONED {
            true => Start::Reckoned(RECKONED_NANOSECONDS.load(Relaxed)),
            false => Start::Read(Instant::now()),
        })
    }

    /// The time since its start.
    pub fn elapsed(self) -> Duration {
        match self.0 {
            Start::Read(start) => start.elapsed(),
            Start::Reckoned(start) => {
                Duration::from_nanos(RECKONED_NANOSECONDS.load(Relaxed).wrapping_sub(start))
            }
        }
    }
}

/// A stopwatch's `time` as it may be reported: zero, unless a clock gave it.
pub fn measured(time: Duration) -> Duration {
    if IS_RECKONED { Duration::ZERO } else { time }
}

/// Where time is reckoned, lets that of `nodes` pass.
pub(crate) fn reckon(nodes: u64) {
    if IS_RECKONED {
        RECKONED_NANOSECONDS.fetch_add(nodes.wrapping_mul(NANOSECONDS_PER_NODE), Relaxed);
    }
}
