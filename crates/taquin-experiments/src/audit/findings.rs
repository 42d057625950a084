//! The breaches of a rule.

use taquin_core::Cost;

const MOST_EXAMPLES: usize = 100;

/// A state where a heuristic breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample<S, M> {
    /// The state.
    pub state: S,
    /// The move from it, if the rule is about a move.
    pub mv: Option<M>,
    /// What the heuristic gave.
    pub found: Cost,
    /// The most that it may give or, for an update, what it must.
    pub allowed: Cost,
}

/// The breaches of one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings<S, M> {
    /// How many there are.
    pub count: u64,
    /// The first hundred.
    pub examples: Vec<Counterexample<S, M>>,
}

impl<S: Clone, M> Findings<S, M> {
    pub(super) fn none() -> Self {
        Self { count: 0, examples: Vec::new() }
    }

    pub(super) fn note(
        &mut self,
        is_breach: bool,
        state: &S,
        mv: Option<M>,
        found: Cost,
        allowed: Cost,
    ) {
        self.count += u64::from(is_breach);
        if is_breach && self.examples.len() < MOST_EXAMPLES {
            self.examples.push(Counterexample { state: state.clone(), mv, found, allowed });
        }
    }
}
