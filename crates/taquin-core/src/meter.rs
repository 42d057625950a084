//! Counting a search's work and holding it to its limits.

use std::ops::AddAssign;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::clock::{self, Stopwatch};
use crate::{Control, Cost, Progress, Stop, memory};

/// The clock is read about this often, however slow or fast the nodes are.
const CHECK_PERIOD: Duration = Duration::from_millis(1);
const LONGEST_INTERVAL: u64 = 1 << 16;
const REPORT_PERIOD_MS: u64 = 100;

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// The root, once, and each child made. The move straight back is not made.
    pub generated: u64,
    /// Nodes whose children were asked for.
    pub expanded: u64,
    /// The most bytes held at once, tables aside.
    pub memory: u64,
    /// Wall time, without building or loading tables. It is zero on WebAssembly with no clock.
    pub elapsed: Duration,
}

/// Adds the work of a search that ran afterwards.
impl AddAssign for Counters {
    fn add_assign(&mut self, later: Self) {
        self.generated = self.generated.saturating_add(later.generated);
        self.expanded = self.expanded.saturating_add(later.expanded);
        self.memory = self.memory.max(later.memory);
        self.elapsed = self.elapsed.saturating_add(later.elapsed);
    }
}

#[derive(Debug, Default)]
struct Totals {
    generated: AtomicU64,
    expanded: AtomicU64,
    memory: AtomicU64,
    peak_memory: AtomicU64,
    bound: AtomicU64,
    reported_ms: AtomicU64,
}

/// What an algorithm uses to obey a [`Control`]: it counts, checks limits and reports progress.
#[derive(Debug)]
pub struct Meter<'a> {
    control: &'a Control,
    stopwatch: Stopwatch,
    /// The work before a pause, which the limits leave out.
    earlier: Counters,
    totals: Arc<Totals>,
    // Counts that are not yet in `totals`.
    generated: u64,
    expanded: u64,
    interval: u64,
    checked: Duration,
    held: u64,
}

impl<'a> Meter<'a> {
    /// Starts the clock, and counts the root as generated.
    pub fn start(control: &'a Control) -> Self {
        let totals = Totals { generated: 1.into(), ..Totals::default() };
        Self::sharing(control, Stopwatch::start(), Counters::default(), Arc::new(totals))
    }

    /// A meter for a search that goes on after a pause. Its counters include the `earlier` ones,
    /// but the limits on time and nodes count from now. With no earlier work it is a new meter.
    pub fn resume(control: &'a Control, earlier: Counters) -> Self {
        if earlier.generated == 0 {
            return Self::start(control);
        }
        Self::sharing(control, Stopwatch::start(), earlier, Arc::default())
    }

    /// A meter for another thread of the same search. Drop it before reading the counters.
    #[must_use]
    pub fn fork(&self) -> Self {
        Self::sharing(self.control, self.stopwatch, self.earlier, self.totals.clone())
    }

    fn sharing(
        control: &'a Control,
        stopwatch: Stopwatch,
        earlier: Counters,
        totals: Arc<Totals>,
    ) -> Self {
        Self {
            control,
            stopwatch,
            earlier,
            totals,
            generated: 0,
            expanded: 0,
            interval: 0,
            checked: Duration::ZERO,
            held: 0,
        }
    }

    /// Counts nodes, and says if a limit has been reached. It is cheap enough for every node.
    #[inline]
    pub fn count(&mut self, expanded: u64, generated: u64) -> Result<(), Stop> {
        self.expanded = self.expanded.wrapping_add(expanded);
        self.generated = self.generated.wrapping_add(generated);
        if self.generated.wrapping_add(self.expanded) < self.interval {
            Ok(())
        } else {
            self.check()
        }
    }

    /// Says if a limit has been reached, reading the clock now.
    #[inline(never)]
    pub fn check(&mut self) -> Result<(), Stop> {
        // A check that comes early, from work other than nodes, does not show that nodes are fast.
        let is_due = self.generated.wrapping_add(self.expanded) >= self.interval;
        self.flush();
        let now = self.stopwatch.elapsed();
        let generated = self.totals.generated.load(Relaxed);
        let nodes_left = self.control.node_limit().unwrap_or(u64::MAX).saturating_sub(generated);
        let on_time = now.saturating_sub(self.checked) < CHECK_PERIOD;
        let interval = match (on_time, is_due) {
            (true, true) => self.interval * 2,
            (true, false) => self.interval,
            (false, _) => self.interval / 2,
        };
        self.interval = interval.clamp(1, LONGEST_INTERVAL).min(nodes_left);
        self.checked = now;
        let now_ms = now.as_millis() as u64;
        if now_ms >= self.totals.reported_ms.load(Relaxed) + REPORT_PERIOD_MS {
            self.totals.reported_ms.store(now_ms, Relaxed);
            self.report();
        }
        if let Some(stop) = self.control.interruption() {
            Err(stop)
        } else if nodes_left == 0 {
            Err(Stop::Nodes)
        } else if self.control.time_limit().is_some_and(|limit| now >= limit) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// Notes that this thread holds `bytes` in all, and says if that is too much: more than the
    /// limit, or than the machine can spare.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes as u64 <= self.held { Ok(()) } else { self.grow(bytes as u64 - self.held) }
    }

    #[inline(never)]
    fn grow(&mut self, growth: u64) -> Result<(), Stop> {
        self.held += growth;
        let before = self.totals.memory.fetch_add(growth, Relaxed);
        let total = before.saturating_add(growth);
        self.totals.peak_memory.fetch_max(total, Relaxed);
        let limit = self.control.memory_limit();
        // A search that goes on after a pause holds its earlier memory already.
        let new = growth.min(total.saturating_sub(self.earlier.memory));
        let is_time_to_ask = new > 0 && before / memory::STRIDE != total / memory::STRIDE;
        let is_too_much = limit.is_some_and(|limit| total > limit)
            || (is_time_to_ask && !memory::search_may_grow(total, new, limit.is_some()));
        if is_too_much { Err(Stop::Memory) } else { Ok(()) }
    }

    /// Sets the bound that progress reports show.
    #[inline]
    pub fn set_bound(&mut self, bound: Cost) {
        if self.totals.bound.load(Relaxed) != bound {
            self.totals.bound.store(bound, Relaxed);
            self.report();
        }
    }

    /// The work so far.
    pub fn counters(&self) -> Counters {
        let mut counters = self.earlier;
        counters += Counters {
            generated: self.totals.generated.load(Relaxed).saturating_add(self.generated),
            expanded: self.totals.expanded.load(Relaxed).saturating_add(self.expanded),
            memory: self.totals.peak_memory.load(Relaxed),
            elapsed: clock::measured(self.stopwatch.elapsed()),
        };
        counters
    }

    fn report(&self) {
        let Counters { generated, elapsed, .. } = self.counters();
        let bound = self.totals.bound.load(Relaxed);
        self.control.report(Progress::Search { bound, generated, elapsed });
    }

    fn flush(&mut self) {
        clock::reckon(self.generated);
        self.totals.generated.fetch_add(std::mem::take(&mut self.generated), Relaxed);
        self.totals.expanded.fetch_add(std::mem::take(&mut self.expanded), Relaxed);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.flush();
        self.totals.memory.fetch_sub(self.held, Relaxed);
    }
}
