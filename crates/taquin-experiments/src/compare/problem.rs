//! What is to be solved.

use std::any::Any;
use std::sync::Arc;

use taquin_core::{Cost, StateSpace};
use twox_hash::XxHash3_64;

/// A start state with its rules, and what is known of it.
#[derive(Clone, Debug)]
pub struct Problem<P: StateSpace> {
    pub(super) id: String,
    pub(super) space: P,
    pub(super) start: P::State,
    /// A state space can test for a goal, but need not name one.
    pub(super) goal: Option<P::State>,
    pub(super) optimum: Option<Cost>,
    pub(super) inversions: Option<u64>,
    pub(super) fingerprint: Option<String>,
    pub(super) other_rules: Option<Arc<dyn Any + Send + Sync>>,
}

impl<P: StateSpace> Problem<P> {
    /// The problem of solving `start` in `space`.
    pub fn new(id: impl Into<String>, space: P, start: P::State) -> Self {
        Self {
            id: id.into(),
            space,
            start,
            goal: None,
            optimum: None,
            inversions: None,
            fingerprint: None,
            other_rules: None,
        }
    }

    /// The known optimal cost. Outcomes that contradict it are flagged.
    #[must_use]
    pub fn with_optimum(self, optimum: Cost) -> Self {
        Self { optimum: Some(optimum), ..self }
    }

    /// A goal, at which each heuristic is checked to be 0 before its search.
    #[must_use]
    pub fn with_goal(self, goal: P::State) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// The start's pairs of pieces that are out of order, for its rows.
    #[must_use]
    pub fn with_inversions(self, inversions: u64) -> Self {
        Self { inversions: Some(inversions), ..self }
    }

    /// A `text` that names the start and the rules. Rows hold its hash, so that those of another problem
    /// with the same id are refused.
    #[must_use]
    pub fn with_description(self, text: &str) -> Self {
        // The letter keeps it text in a spreadsheet.
        Self {
            fingerprint: Some(format!("h{:016x}", XxHash3_64::oneshot(text.as_bytes()))),
            ..self
        }
    }

    /// Rules that the space does not express. Only solvers may then take part, since an algorithm would
    /// solve another problem.
    #[must_use]
    pub fn with_other_rules(self, rules: impl Any + Send + Sync) -> Self {
        Self { other_rules: Some(Arc::new(rules)), ..self }
    }

    /// Its state space.
    pub fn space(&self) -> &P {
        &self.space
    }

    /// Its start.
    pub fn start(&self) -> &P::State {
        &self.start
    }

    /// Its [other rules](Self::with_other_rules), if it has some of this type.
    pub fn other_rules<R: Any>(&self) -> Option<&R> {
        self.other_rules.as_ref()?.downcast_ref()
    }
}
