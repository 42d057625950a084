//! Running beams so that they can pause, and fit the time that they have.
//!
//! The methods are `async` functions of a [coroutine](taquin_core::coroutine): each `await` may return
//! to [`ShortSearch`](crate::search::ShortSearch), which checks the limits.
//!
//! A beam's depth is about that of the one before. So a *paced* beam divides what is left of the
//! budget by the depths that are left, and takes the width that this pays for. It then ends on time
//! even if the machine's speed changes.

use taquin_core::coroutine::Pause;
use taquin_core::parallel;

use crate::beam::{BYTES_PER_STATE, Beam, Expander};
use crate::scramble::Direction;

/// The limits are checked after about this many nodes.
const NODES_BETWEEN_PAUSES: u64 = 2000;
/// A wider beam gains little, and one depth of it takes too long to pause in.
const WIDEST: usize = 1 << 20;
/// A paced round plans to leave this share of the budget.
const RESERVE: f64 = 0.06;
/// A paced round always expects this share of its depths still to come.
const LEAST_LEFT: f64 = 0.04;
/// How much of the measured speed is forgotten at each pause.
const FORGETTING: f64 = 0.1;

/// An amount of work. Either part may be infinite.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub(crate) seconds: f64,
    pub(crate) nodes: f64,
}

impl Effort {
    pub(crate) const ENDLESS: Self = Self { seconds: f64::INFINITY, nodes: f64::INFINITY };

    /// This plus `factor` times `other`.
    pub(crate) fn plus(self, factor: f64, other: Self) -> Self {
        Self {
            seconds: self.seconds + factor * other.seconds,
            nodes: self.nodes + factor * other.nodes,
        }
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        self.plus(-1.0, other)
    }

    /// How often `other` fits in this.
    pub(crate) fn over(self, other: Self) -> f64 {
        (self.seconds / other.seconds.max(1e-12)).min(self.nodes / other.nodes.max(1e-12))
    }
}

/// What goes back and forth between the coroutine and its caller.
#[derive(Debug, Default)]
pub(crate) struct Status {
    /// The states expanded and the children made since the last pause.
    pub(crate) uncounted: (u64, u64),
    pub(crate) bytes: usize,
    pub(crate) best: Option<Vec<Direction>>,
    pub(crate) spent: Effort,
    /// What `spent` is expected to reach in all.
    pub(crate) budget: Effort,
    pub(crate) most_bytes: Option<u64>,
}

#[derive(Debug)]
struct Pace {
    began: Effort,
    expected_depths: f64,
}

#[derive(Debug)]
pub(crate) struct Worker {
    pub(crate) status: Status,
    pause: Pause<Status>,
    threads: usize,
    /// The width of a beam that is not paced, and the least of one that is.
    width: usize,
    /// The depths of this round so far, each counted by its weight.
    pub(crate) depths: f64,
    pace: Option<Pace>,
    /// The recent work, and the states that it expanded.
    recent: (Effort, f64),
}

impl Worker {
    pub(crate) fn new(status: Status, pause: Pause<Status>, threads: usize) -> Self {
        let recent = (Effort::default(), 0.0);
        Self { status, pause, threads, width: 1, depths: 0.0, pace: None, recent }
    }

    /// Keeps a solution if it is the shortest so far. It is replayed before the caller sees it.
    pub(crate) fn offer(&mut self, moves: &[Direction]) {
        let best = &mut self.status.best;
        if best.as_ref().is_none_or(|best| moves.len() < best.len()) {
            *best = Some(moves.into());
        }
    }

    pub(crate) fn spent(&self) -> Effort {
        self.status.spent
    }

    pub(crate) fn widest(&self) -> usize {
        let fitting =
            self.status.most_bytes.map_or(u64::MAX, |bytes| bytes / 2 / BYTES_PER_STATE as u64);
        fitting.clamp(1, WIDEST as u64) as usize
    }

    /// Begins a round of this `width`. With `expected_depths` it is paced to use the whole budget.
    pub(crate) fn begin_round(&mut self, width: usize, expected_depths: Option<f64>) {
        let pace = |expected_depths| Pace { began: self.status.spent, expected_depths };
        self.pace = expected_depths.map(pace);
        self.width = width;
        self.depths = 0.0;
    }

    fn width_for(&self, weight: f64) -> usize {
        let paced = self.pace.as_ref().map_or(0.0, |pace| {
            let for_round = self.status.budget.minus(pace.began);
            let left = pace.began.minus(self.status.spent).plus(1.0 - RESERVE, for_round);
            let depths_left =
                (pace.expected_depths - self.depths).max(LEAST_LEFT * pace.expected_depths);
            let (work, states) = self.recent;
            left.over(work) * states * weight / depths_left
        });
        // Without a limit the pace is infinite, and the width stays as it was asked for.
        let paced = if paced.is_finite() { paced as usize } else { 0 };
        paced.max((self.width as f64 * weight) as usize).min(self.widest()).max(1)
    }

    /// Takes `beam` a move deeper, with `weight` times the round's usual work. Returns false if it
    /// has no move.
    pub(crate) async fn deepen(
        &mut self,
        beam: &mut Beam,
        evaluator: &dyn Expander,
        weight: f64,
    ) -> bool {
        while !beam.is_expanded() {
            let threads =
                if beam.states.len() > 2048 { parallel::thread_count(self.threads) } else { 1 };
            let (expanded, generated) = beam.expand(evaluator, threads);
            self.count(expanded as u64, generated as u64, beam.bytes()).await;
        }
        self.depths += weight;
        beam.select(self.width_for(weight))
    }

    /// Counts some work, and pauses if enough has been done.
    pub(crate) async fn count(&mut self, expanded: u64, generated: u64, bytes: usize) {
        let uncounted = &mut self.status.uncounted;
        *uncounted = (uncounted.0 + expanded, uncounted.1 + generated);
        if uncounted.1 >= NODES_BETWEEN_PAUSES {
            self.status.bytes = bytes;
            self.pause().await;
        }
    }

    /// Returns to the caller, and then notes how fast the work since the last pause was.
    pub(crate) async fn pause(&mut self) {
        let Status { spent: before, uncounted: (expanded, _), .. } = self.status;
        self.pause.pause(&mut self.status).await;
        let (work, states) = self.recent;
        let kept = 1.0 - FORGETTING;
        self.recent =
            (self.spent().minus(before).plus(kept, work), expanded as f64 + kept * states);
    }
}
