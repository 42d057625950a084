//! What the caller says to a running search, and what it hears back.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::Cost;
use crate::clock::Stopwatch;

/// Why a search ended before it had finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Stop {
    /// The time limit.
    #[cfg_attr(feature = "serde", serde(rename = "time limit"))]
    Time,
    /// The limit on generated nodes.
    #[cfg_attr(feature = "serde", serde(rename = "node limit"))]
    Nodes,
    /// The memory limit, or the machine was about to run out.
    #[cfg_attr(feature = "serde", serde(rename = "memory limit"))]
    Memory,
    /// [`Cancel::cancel`] was called.
    #[cfg_attr(feature = "serde", serde(rename = "cancelled"))]
    Cancelled,
    /// The search had nothing left to try, which does not prove that there is no solution.
    #[cfg_attr(feature = "serde", serde(rename = "gave up"))]
    GaveUp,
    /// The [deadline](Control::with_deadline).
    #[cfg_attr(feature = "serde", serde(rename = "deadline"))]
    Deadline,
    /// The start is not a state of the puzzle, such as a board of another shape.
    #[cfg_attr(feature = "serde", serde(rename = "foreign start"))]
    ForeignStart,
    /// An evaluation [failed](crate::Heuristic::check_evaluations). An algorithm's `try_search` gives the error.
    #[cfg_attr(feature = "serde", serde(rename = "evaluation failed"))]
    Failed,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "time limit",
            Self::Nodes => "node limit",
            Self::Memory => "memory limit",
            Self::Cancelled => "cancelled",
            Self::GaveUp => "gave up",
            Self::Deadline => "deadline",
            Self::ForeignStart => "the start is not a state of this puzzle",
            Self::Failed => "evaluation failed",
        })
    }
}

/// A flag that stops searches and table builds from another thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the flag for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The same flag, for code that sets it by itself, as a signal handler does.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// A report on work under way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// Sent when a search's bound changes, and about ten times a second.
    #[non_exhaustive]
    Search {
        /// The cost that the search has reached.
        bound: Cost,
        /// Nodes generated so far.
        generated: u64,
        /// Time since the search began.
        elapsed: Duration,
    },
    /// A table is being built.
    #[non_exhaustive]
    Table {
        /// What the table is for.
        name: &'a str,
        /// Work done.
        done: u64,
        /// All the work, at most.
        total: u64,
    },
    /// An anytime search has a better solution, and goes on.
    #[non_exhaustive]
    Solution {
        /// What it costs.
        cost: Cost,
        /// No solution costs less than this.
        lower_bound: Cost,
    },
    /// A census has counted the states at one more depth.
    #[non_exhaustive]
    Depth {
        /// Their distance from the goal.
        depth: u64,
        /// Their number.
        states: u64,
    },
    /// One more of many searches has ended, as when states are labelled.
    #[non_exhaustive]
    Searches {
        /// Those that have.
        done: u64,
        /// All of them.
        total: u64,
    },
    /// Something that the user should know, such as that a damaged table is being rebuilt.
    Notice(&'a str),
}

type Listener = dyn Fn(Progress<'_>) + Send + Sync;

/// Limits, cancellation and a progress callback. The default has none of them.
///
/// Limits apply to each search on its own. Building or loading tables obeys only the cancel flag
/// and the deadline.
#[derive(Clone, Default)]
pub struct Control {
    time: Option<Duration>,
    nodes: Option<u64>,
    memory: Option<u64>,
    deadline: Option<(Stopwatch, Duration)>,
    cancel: Option<Cancel>,
    cancel_aborts: bool,
    listener: Option<Arc<Listener>>,
}

impl Control {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops a search after this much wall time. In a browser, turn on the feature `web`: without
    /// it or WASI, WebAssembly has no clock, and this allows ten million nodes for each second.
    #[must_use]
    pub fn with_time_limit(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops a search once it has generated this many nodes. It first finishes its batch.
    #[must_use]
    pub fn with_node_limit(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops a search that holds more bytes than this, tables aside.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Stops everything once `from_now` has passed: searches, table builds, loads and waits.
    ///
    /// The clock starts in this call, and all that is done under this control or its clones
    /// shares it. The [time limit](Self::with_time_limit) starts anew with each search, and
    /// leaves tables out.
    #[must_use]
    pub fn with_deadline(self, from_now: Duration) -> Self {
        Self { deadline: Some((Stopwatch::start(), from_now)), ..self }
    }

    /// Stops work when `cancel` is set.
    #[must_use]
    pub fn with_cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), cancel_aborts: false, ..self }
    }

    /// As [`with_cancel`](Self::with_cancel), for a caller who then wants no answer. So a solver does not go on to
    /// construct a solution, which can take seconds.
    #[must_use]
    pub fn with_abort(self, cancel: &Cancel) -> Self {
        Self { cancel_aborts: true, ..self.with_cancel(cancel) }
    }

    /// Only what ends the construction of a solution: the deadline, and an [abort](Self::with_abort).
    #[must_use]
    pub fn for_construction(&self) -> Self {
        let cancel = self.cancel.clone().filter(|_| self.cancel_aborts);
        Self { deadline: self.deadline, cancel, cancel_aborts: self.cancel_aborts, ..Self::new() }
    }

    /// Sends reports to `listener`, from whichever thread is working.
    #[must_use]
    pub fn with_progress(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// The same without its limits on time, nodes and memory, as a table's build obeys it.
    #[must_use]
    pub fn without_limits(&self) -> Self {
        Self { time: None, nodes: None, memory: None, ..self.clone() }
    }

    /// Whether it has a deadline, or a limit on time, nodes or memory.
    pub fn has_limit(&self) -> bool {
        self.time.is_some() || self.deadline.is_some() || self.nodes.or(self.memory).is_some()
    }

    /// The time limit.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on generated nodes.
    pub fn node_limit(&self) -> Option<u64> {
        self.nodes
    }

    /// The memory limit in bytes.
    pub fn memory_limit(&self) -> Option<u64> {
        self.memory
    }

    /// Whether the cancel flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// The time until the deadline; zero once it has passed.
    pub fn until_deadline(&self) -> Option<Duration> {
        self.deadline.map(|(stopwatch, allowed)| allowed.saturating_sub(stopwatch.elapsed()))
    }

    /// The cancel or the deadline, if one of them says that all work must end.
    pub fn interruption(&self) -> Option<Stop> {
        if self.is_cancelled() {
            Some(Stop::Cancelled)
        } else {
            self.until_deadline().filter(Duration::is_zero).map(|_| Stop::Deadline)
        }
    }

    /// Whether there is an [`interruption`](Self::interruption).
    pub fn is_interrupted(&self) -> bool {
        self.interruption().is_some()
    }

    /// An [`interruption`](Self::interruption) as an error, for work that has no partial answer.
    pub fn check_interruption(&self) -> Result<(), Stop> {
        self.interruption().map_or(Ok(()), Err)
    }

    /// Sends a [`Progress::Table`].
    pub fn report_table(&self, name: &str, done: u64, total: u64) {
        self.report(Progress::Table { name, done, total });
    }

    /// Sends a [`Progress::Solution`].
    pub fn report_solution(&self, cost: Cost, lower_bound: Cost) {
        self.report(Progress::Solution { cost, lower_bound });
    }

    /// Sends a [`Progress::Depth`].
    pub fn report_depth(&self, depth: u64, states: u64) {
        self.report(Progress::Depth { depth, states });
    }

    /// Sends a [`Progress::Searches`].
    pub fn report_searches(&self, done: usize, total: usize) {
        self.report(Progress::Searches { done: done as u64, total: total as u64 });
    }

    /// Sends a [`Progress::Notice`].
    pub fn notify(&self, notice: &str) {
        self.report(Progress::Notice(notice));
    }

    pub(crate) fn report(&self, progress: Progress<'_>) {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("time", &self.time)
            .field("nodes", &self.nodes)
            .field("memory", &self.memory)
            .field("deadline", &self.until_deadline())
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}
