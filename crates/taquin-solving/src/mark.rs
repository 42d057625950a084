//! Telling which guide another process searched with.
//!
//! A description names a heuristic, but `auto` stands for several, and a name can outlive a change to
//! the code. So a guide is known by what it does: the sizes of the first few iterations, which depend
//! on neither the threads nor the processor.

use serde::{Deserialize, Serialize};
use taquin_core::{Control, Cost};
use taquin_search::Ida;

use crate::policy::Task;
use crate::solvable::Solvable;
use crate::stock::Stage;
use crate::trials::Selection;

/// The most nodes in the iterations of a mark.
const MARKED_NODES: u64 = 60_000;

/// Its fields' names are part of the checkpoint format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mark {
    /// `None` if it is a stage's guide as it stands.
    pub(crate) selection: Option<Selection>,
    /// The bound and the nodes of each.
    iterations: Vec<(Cost, u64)>,
}

/// A stage's guide, or a selection from it.
pub(crate) struct Found<'a, G> {
    pub(crate) stage: &'a Stage<G>,
    pub(crate) selected: Option<G>,
}

impl<G> Found<'_, G> {
    pub(crate) fn guide(&self) -> &G {
        self.selected.as_ref().unwrap_or(&self.stage.guide)
    }
}

impl<P: Solvable> Task<P> {
    /// The mark of `guide`, which `selection` has made.
    pub(crate) fn mark(&self, guide: &P::Guide, selection: Option<Selection>) -> Mark {
        let ida = Ida::new().without_dives().with_all_solutions(self.options.all).parallel(1);
        // Where a limit stops a search depends on its batches, so it is set well beyond the mark.
        let control = Control::new().with_node_limit(2 * MARKED_NODES);
        let outcome = self.stock.puzzle.proof(guide, &self.start, ida).advance(&control);
        let mut nodes = 0;
        let early = outcome.iterations().iter().take_while(|iteration| {
            nodes += iteration.generated;
            iteration.is_complete && nodes <= MARKED_NODES
        });
        Mark { selection, iterations: early.map(|it| (it.bound, it.generated)).collect() }
    }

    /// The first guide that has `mark` and `suits`. It gets whatever tables that takes.
    pub(crate) fn find(
        &self,
        mark: &Mark,
        control: &Control,
        suits: impl Fn(&P::Guide) -> bool,
    ) -> Result<Option<Found<'_, P::Guide>>, P::Error> {
        let puzzle = &self.stock.puzzle;
        let cache = &self.options.cache;
        let mut stage = self.stock.first(cache, control)?;
        loop {
            let found = match &mark.selection {
                None => Some(Found { stage, selected: None }),
                Some(selection) => selection
                    .of(puzzle, &stage.guide, &self.start)
                    .map(|guide| Found { stage, selected: Some(guide) }),
            };
            let found = found.filter(|it| {
                self.mark(it.guide(), mark.selection.clone()) == *mark && suits(it.guide())
            });
            if found.is_some() || puzzle.price(&stage.guide).is_none() {
                return Ok(found);
            }
            stage = self.stock.next(stage, &cache.unasked(), control, true)?;
        }
    }
}
