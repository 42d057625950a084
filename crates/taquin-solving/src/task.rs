//! One start, and all that it is solved with.

use std::sync::Arc;

use taquin_core::{Control, Cost, Error, ReplayError, Stop};
use taquin_search::{Ida, Solution};

use crate::fingerprint::{Fingerprint, Selection};
use crate::long::{FoundProof, Proofs};
use crate::numbering::{moves_of, numbers_of};
use crate::options::Options;
use crate::solvable::{Running, Solvable};
use crate::stages::{SharedTables, Stage};
use crate::state::SearchState;

pub(crate) struct Task<P: Solvable> {
    pub(crate) shared: Arc<SharedTables<P>>,
    pub(crate) options: Options,
    pub(crate) start: P::Start,
}

/// A stage's heuristic, or a selection from it.
pub(crate) struct Found<'a, P: Solvable> {
    task: &'a Task<P>,
    pub(crate) stage: &'a Stage<P::Heuristic>,
    pub(crate) selected: Option<P::Heuristic>,
    /// Whether its tree is the one that was looked for, and not what a later release has made of that.
    pub(crate) has_its_tree: bool,
}

impl<P: Solvable> Found<'_, P> {
    fn heuristic(&self) -> &P::Heuristic {
        self.selected.as_ref().unwrap_or(&self.stage.heuristic)
    }
}

impl<P: Solvable> Task<P> {
    pub(crate) fn puzzle(&self) -> &P {
        &self.shared.puzzle
    }

    /// IDA* with `heuristic`, in this process alone.
    pub(crate) fn proof<'a>(&'a self, heuristic: &'a P::Heuristic) -> Running<'a, P::Move> {
        let ida = Ida::new().with_all_solutions(self.options.all_solutions);
        self.ida(heuristic, ida, self.options.threads)
    }

    pub(crate) fn ida<'a>(
        &'a self,
        heuristic: &'a P::Heuristic,
        ida: Ida,
        threads: usize,
    ) -> Running<'a, P::Move> {
        self.puzzle().proof(heuristic, &self.start, ida.parallel(threads), &self.options)
    }

    /// That of `heuristic`, which `selection` has made.
    pub(crate) fn fingerprint(
        &self,
        heuristic: &P::Heuristic,
        selection: Option<Selection>,
    ) -> Fingerprint {
        let ida = Ida::new().without_dives().with_all_solutions(self.options.all_solutions);
        Fingerprint::of(self.ida(heuristic, ida, 1), selection)
    }

    /// The first heuristic that has `fingerprint` and `suits`, or that had it in an earlier release. It gets
    /// whatever tables that takes.
    pub(crate) fn find_heuristic(
        &self,
        fingerprint: &Fingerprint,
        control: &Control,
        suits: &dyn Fn(&P::Heuristic) -> bool,
    ) -> Result<Option<Found<'_, P>>, Error> {
        let Self { shared, options, start } = self;
        let mut stage = shared.first(options, control)?;
        loop {
            let selected = match &fingerprint.selection {
                None => Some(None),
                Some(selection) => selection.of(self.puzzle(), &stage.heuristic, start).map(Some),
            };
            let found = selected.and_then(|selected| {
                let heuristic = selected.as_ref().unwrap_or(&stage.heuristic);
                let own = self.fingerprint(heuristic, fingerprint.selection.clone());
                let has_its_tree = own.has_tree_of(fingerprint) && suits(heuristic);
                let has_changed = fingerprint.is_earlier() && own.has_estimate_of(fingerprint);
                (has_its_tree || has_changed).then_some(Found {
                    task: self,
                    stage,
                    selected,
                    has_its_tree,
                })
            });
            if found.is_some() || self.puzzle().price(&stage.heuristic, options).is_none() {
                return Ok(found);
            }
            stage = shared.next(stage, &options.cache().unasked(), options, control)?;
        }
    }

    /// Takes the best solution of the search's checkpoint.
    pub(crate) fn recall_best(&self, state: &mut SearchState<P::Move>) {
        let numbers = state.store.as_ref().and_then(|store| store.best());
        let moves = numbers.and_then(|it| moves_of(self.puzzle().space(), &self.start, &it));
        if let Some((Ok(cost), moves)) = moves.map(|moves| (self.replay(&moves), moves)) {
            state.learn_solution(Solution::new(moves, cost), 0);
        }
    }
}

/// What a [`Search`](crate::Search) needs of its task, without the puzzle's type.
pub(crate) trait AnyTask<M>: Proofs<M> + Send + Sync {
    fn replay(&self, moves: &[M]) -> Result<Cost, ReplayError>;

    fn description(&self) -> Option<String>;

    fn recognises(&self, description: &str) -> bool;

    /// The error of an evaluation that has failed, in a search that paused with this `stop`.
    fn check_evaluations(&self, stop: Option<Stop>) -> Result<(), Error>;

    /// Adds the puzzle's own quick solution, once.
    fn construct(&self, state: &mut SearchState<M>);

    /// Gives the search's checkpoint the best solution, for its next write.
    fn save_best(&self, state: &SearchState<M>);
}

/// What ends the description of a search for all solutions.
fn wanted(options: &Options) -> &'static str {
    if options.all_solutions { "; all solutions" } else { "" }
}

impl<P: Solvable> AnyTask<P::Move> for Task<P> {
    fn replay(&self, moves: &[P::Move]) -> Result<Cost, ReplayError> {
        self.puzzle().replay(&self.start, moves)
    }

    fn description(&self) -> Option<String> {
        Some(self.puzzle().describe(&self.start)? + wanted(&self.options))
    }

    fn recognises(&self, description: &str) -> bool {
        let of_puzzle = description.strip_suffix(wanted(&self.options));
        of_puzzle.is_some_and(|it| self.puzzle().recognises(&self.start, it))
    }

    fn check_evaluations(&self, stop: Option<Stop>) -> Result<(), Error> {
        for stage in self.shared.in_hand() {
            self.puzzle().check_evaluations(&stage.heuristic)?;
        }
        // The puzzle may not tell what went wrong.
        if stop == Some(Stop::Failed) { Err(Error::Stopped(Stop::Failed)) } else { Ok(()) }
    }

    fn construct(&self, state: &mut SearchState<P::Move>) {
        if !self.options.fallback || state.has_constructed {
            return;
        }
        let control = state.budget.control().for_construction();
        let outcome = self.puzzle().construct(&self.start, &control);
        state.has_constructed = outcome.as_ref().is_none_or(|outcome| outcome.stop().is_none());
        outcome.iter().for_each(|outcome| state.learn(outcome));
    }

    fn save_best(&self, state: &SearchState<P::Move>) {
        if let Some((store, best)) = state.store.as_ref().zip(state.solutions.first()) {
            store.offer(best.cost(), &|| {
                numbers_of(self.puzzle().space(), &self.start, best.moves())
            });
        }
    }
}

impl<P: Solvable> Proofs<P::Move> for Task<P> {
    fn find(
        &self,
        fingerprint: &Fingerprint,
        control: &Control,
    ) -> Result<Option<Box<dyn FoundProof<P::Move> + '_>>, Error> {
        let found = self.find_heuristic(fingerprint, control, &|_| true)?;
        Ok(found.filter(|it| it.has_its_tree).map(|it| Box::new(it) as _))
    }
}

impl<P: Solvable> FoundProof<P::Move> for Found<'_, P> {
    fn begin(&self) -> Running<'_, P::Move> {
        self.task.proof(self.heuristic())
    }
}
