//! Batch weighted A* (Agostinelli, McAleer, Shmakov and Baldi 2019).

use taquin_core::{Batch, Control, Estimate, Evaluations, Heuristic, StateSpace, Stop};

use super::steps::{self, LOOKED_UP_TOGETHER, StepRules, Steps, WaitingChild};
use crate::algorithm::Algorithm;
use crate::graph::node::{Id, START};
use crate::graph::perimeter::{Perimeter, Target, WithPerimeter};
use crate::outcome::Outcome;

/// Batch weighted A*. A step expands the best open nodes, and evaluates their new children in one call.
///
/// With an admissible heuristic, its solution costs at most the weight times the outcome's
/// [`lower_bound`](Outcome::lower_bound), at any batch size. The weight multiplies the estimate, so it is 1/λ
/// for DeepCubeA's λ.
#[derive(Clone, Copy, Debug)]
pub struct BatchAStar(StepRules);

impl BatchAStar {
    /// The search that expands `batch_size` nodes a step, or `None` unless that is at least 1 and the `weight` is
    /// from 1 to a million.
    pub fn new(weight: f64, batch_size: usize) -> Option<Self> {
        StepRules::new(weight, batch_size).map(Self)
    }

    /// The same search, which ends in `perimeter`.
    pub fn with_perimeter<P: StateSpace>(
        self,
        perimeter: &Perimeter<P>,
    ) -> WithPerimeter<'_, Self, P> {
        WithPerimeter { algorithm: self, perimeter }
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for BatchAStar {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        steps::search((space, heuristic, start), (self.0, Target::GOAL), control, run)
    }
}

impl<P: StateSpace + PartialEq, H: Heuristic<P>> Algorithm<P, H>
    for WithPerimeter<'_, BatchAStar, P>
{
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        let settings = (self.algorithm.0, self.target(space, control));
        steps::search((space, heuristic, start), settings, control, run)
    }
}

/// An open entry is a node, with its memo.
type Search<'a, P, H> = Steps<'a, P, H, (Id, <H as Heuristic<P>>::Memo)>;

fn run<P: StateSpace, H: Heuristic<P>>(search: &mut Search<'_, P, H>) -> Result<(), Stop> {
    let Steps { space, heuristic, .. } = *search;
    let least = search.target.least_beyond();
    let first = Evaluations::count(1, || heuristic.evaluate(space, search.store.state(START)));
    heuristic.check_evaluations()?;
    search.push((START, first.memo), 0, first, least);

    let mut parents = Vec::new();
    let mut batch = Batch::new();
    // The node of each child in the batch.
    let mut ids = Vec::new();
    while search.begin_step()? {
        take_parents(search, &mut parents);
        expand(search, &parents, &mut batch, &mut ids)?;
        Evaluations::count(batch.len(), || batch.evaluate(space, heuristic))?;
        for (id, child) in ids.drain(..).zip(batch.drain()) {
            search.push((id, child.estimate.memo), child.cost, child.estimate, least);
        }
    }
    Ok(())
}

/// Closes the best open nodes, and lists them.
fn take_parents<P: StateSpace, H: Heuristic<P>>(
    search: &mut Search<'_, P, H>,
    parents: &mut Vec<(Id, Estimate<H::Memo>)>,
) {
    parents.clear();
    loop {
        let closed = parents.len();
        while parents.len() < search.settings.batch_size
            && let Some(((id, memo), cost)) = search.pop()
        {
            search.store.prefetch_node(id);
            parents.push((id, Estimate { cost, memo }));
        }
        if parents.len() == closed {
            return;
        }
        // A node that was reached again more cheaply has left a stale entry behind.
        parents.extract_if(closed.., |&mut (id, _)| !search.store.close(id)).for_each(drop);
    }
}

/// Puts the children of `parents` that are to be opened in `batch`, and their nodes in `ids`.
fn expand<P: StateSpace, H: Heuristic<P>>(
    search: &mut Search<'_, P, H>,
    parents: &[(Id, Estimate<H::Memo>)],
    batch: &mut Batch<P, H::Memo>,
    ids: &mut Vec<Id>,
) -> Result<(), Stop> {
    let space = search.space;
    // Children leave the lookup in their parents' order, so each parent is added with its first.
    let mut unadded = parents.iter();
    let mut last_added = None;
    for (place, &(id, _)) in parents.iter().enumerate() {
        let before = search.waiting.len();
        search
            .waiting
            .extend(search.store.children(space, id).map(|child| WaitingChild::new(id, child)));
        search.meter.count(1, (search.waiting.len() - before) as u64)?;
        if search.waiting.len() >= LOOKED_UP_TOGETHER || place + 1 == parents.len() {
            search.look_up(|store, id, WaitingChild { state, parent, mv, cost, .. }| {
                if last_added.replace(parent) != Some(parent)
                    && let Some(&(_, estimate)) = unadded.find(|it| it.0 == parent)
                {
                    batch.add_parent(store.state(parent).clone(), estimate);
                }
                batch.add_child(mv, state, cost);
                ids.push(id);
            });
            search.hold(batch.bytes(space) + size_of_val(parents) + size_of_val(&ids[..]))?;
        }
    }
    Ok(())
}
