//! The work of each iteration. It is read off the counters between passes, so nodes pay nothing.

use taquin_core::{Cost, Counters};

use crate::outcome::Iteration;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct History {
    complete: Vec<Iteration>,
    /// What the passes under the current bound have done, the one under way aside.
    pub(super) current: Iteration,
    generated_before_pass: u64,
    expanded_before_pass: u64,
}

impl History {
    pub(super) fn new() -> Self {
        // The start is counted once for the whole search.
        Self { generated_before_pass: 1, ..Self::default() }
    }

    /// Notes a pass that ended at `counters`, and returns the nodes that it generated.
    pub(super) fn end_pass(&mut self, is_dive: bool, counters: Counters) -> u64 {
        let generated = counters.generated.saturating_sub(self.generated_before_pass);
        if is_dive {
            self.current.generated_in_dives += generated;
        } else {
            self.current.generated = generated;
            self.current.expanded = counters.expanded.saturating_sub(self.expanded_before_pass);
        }
        self.generated_before_pass = counters.generated;
        self.expanded_before_pass = counters.expanded;
        generated
    }

    /// Closes the current iteration, and opens the one under `bound`.
    pub(super) fn raise_bound(&mut self, bound: Cost) {
        let ended = std::mem::replace(&mut self.current, Iteration { bound, ..Default::default() });
        // A first pass that cuts off the start only reveals its estimate.
        if ended.expanded > 0 {
            self.complete.push(Iteration { is_complete: true, ..ended });
        }
    }

    /// Every iteration that did any work. The current one `is_complete`, or was cut short.
    pub(super) fn into_iterations(mut self, is_complete: bool) -> Vec<Iteration> {
        if self.current.expanded > 0 || self.current.generated_in_dives > 0 {
            self.complete.push(Iteration { is_complete, ..self.current });
        }
        self.complete
    }
}
