//! Q* search (Agostinelli, Shmakov, McAleer, Fox and Baldi 2021).
//!
//! The open list holds moves, not nodes. A child is made only when its move is taken, and one evaluation of it
//! ranks all its own moves. So the work grows far more slowly with the number of moves than A*'s does.

use taquin_core::{Batching, Control, Evaluations, Heuristic, StateSpace, Stop};

use super::steps::{self, LOOKED_UP_TOGETHER, StepRules, Steps, WaitingChild};
use crate::algorithm::Algorithm;
use crate::graph::node::{Id, START};
use crate::graph::perimeter::{Perimeter, Target, WithPerimeter};
use crate::outcome::Outcome;

/// Q*. A step makes the children of the best open moves, and evaluates the moves of the new ones in one call.
///
/// It is meant for [`MoveValues`](taquin_core::MoveValues). Any other heuristic evaluates the children of those
/// moves. Its guarantee is that of [`BatchAStar`](super::BatchAStar). A goal or a perimeter is noticed only when
/// the move into it is taken.
#[derive(Clone, Copy, Debug)]
pub struct QStar(StepRules);

impl QStar {
    /// The search that takes `batch_size` moves a step, or `None` unless that is at least 1 and the `weight` is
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

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for QStar {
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

impl<P: StateSpace + PartialEq, H: Heuristic<P>> Algorithm<P, H> for WithPerimeter<'_, QStar, P> {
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

/// An open entry is a node, and one of its moves.
type Search<'a, P, H> = Steps<'a, P, H, (Id, <P as StateSpace>::Move)>;

/// The nodes that a step has reached, with their states side by side for the heuristic.
struct Reached<S> {
    ids: Vec<Id>,
    states: Vec<S>,
}

fn run<P: StateSpace, H: Heuristic<P>>(search: &mut Search<'_, P, H>) -> Result<(), Stop> {
    let mut reached = Reached { ids: vec![START], states: vec![search.store.state(START).clone()] };
    loop {
        open_moves(search, &mut reached)?;
        if !search.begin_step()? {
            return Ok(());
        }
        take_moves(search, &mut reached)?;
    }
}

/// Evaluates and opens the moves of `reached`, which it empties.
fn open_moves<P: StateSpace, H: Heuristic<P>>(
    search: &mut Search<'_, P, H>,
    Reached { ids, states }: &mut Reached<P::State>,
) -> Result<(), Stop> {
    let Steps { space, heuristic, .. } = *search;
    if states.is_empty() {
        return Ok(());
    }
    let estimates = if heuristic.batching() == Batching::Moves {
        Evaluations::count(states.len(), || heuristic.evaluate_moves(space, states))?
    } else {
        // The children are made here, so that they count as the states evaluated, and their making does not.
        let of_parent = |state| space.moves(state).map(move |mv| space.child(state, mv));
        let children = Vec::from_iter(states.iter().flat_map(of_parent));
        Evaluations::count(children.len(), || heuristic.evaluate_batch(space, &children))?
    };
    let mut estimates = estimates.into_iter();
    let expanded = ids.len() as u64;
    for (id, state) in ids.drain(..).zip(states.drain(..)) {
        let (cost, (_, last)) = (search.store.cost(id), search.store.last_step(id));
        for mv in space.moves(&state) {
            let estimate =
                estimates.next().expect("evaluate_moves gives an estimate for each move");
            if last.is_none_or(|last| !space.undoes(last, mv)) {
                search.push((id, mv), cost.saturating_add(space.cost(&state, mv)), estimate, 0);
            }
        }
    }
    // The next step checks the limits, once it has raised the bound.
    let _ = search.meter.count(expanded, 0);
    Ok(())
}

/// Makes the children of the best open moves, and puts those that are to be opened in `reached`.
fn take_moves<P: StateSpace, H: Heuristic<P>>(
    search: &mut Search<'_, P, H>,
    Reached { ids, states }: &mut Reached<P::State>,
) -> Result<(), Stop> {
    let space = search.space;
    let mut left = search.settings.batch_size;
    let mut group = Vec::new();
    loop {
        while group.len() < LOOKED_UP_TOGETHER.min(left)
            && let Some(((parent, mv), _)) = search.pop()
        {
            search.store.prefetch_node(parent);
            group.push((parent, mv));
        }
        if group.is_empty() {
            return Ok(());
        }
        left -= group.len();
        search.meter.count(0, group.len() as u64)?;
        for (parent, mv) in group.drain(..) {
            let state = search.store.state(parent);
            let cost = search.store.cost(parent).saturating_add(space.cost(state, mv));
            search.waiting.push(WaitingChild::new(parent, (mv, space.child(state, mv), cost)));
        }
        search.look_up(|_, id, child| {
            ids.push(id);
            states.push(child.state);
        });
        let heap = states.first().map_or(0, |state| space.heap_bytes(state));
        search.hold(size_of_val(&ids[..]) + size_of_val(&states[..]) + states.len() * heap)?;
    }
}
