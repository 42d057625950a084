//! A depth-first pass within a bound, one child at a time.

use std::ops::ControlFlow::{self, Break, Continue};

use taquin_core::{Cost, DEAD_END, Estimate, Heuristic, Meter, StateSpace, Stop};

use crate::driver::Findings;
use crate::graph::cost_back;

/// Recursion is the fastest way to walk a tree, but may use only this much of the call stack.
/// Deeper subtrees are walked on the heap.
const STACK_BYTES: usize = 64 << 10;
const FRAME_OVERHEAD: usize = 256;

/// A node on the path of a walk on the heap.
struct Frame<P: StateSpace, Memo> {
    state: P::State,
    last: Option<P::Move>,
    cost: Cost,
    estimate: Estimate<Memo>,
    /// The estimate, as pathmax has raised it.
    value: Cost,
    /// Where its untried moves begin, in the list of those of the whole path.
    first_move: usize,
}

pub(super) struct DepthFirst<'a, 'm, P: StateSpace, H> {
    space: &'a P,
    heuristic: &'a H,
    meter: &'a mut Meter<'m>,
    bound: Cost,
    /// Whether to collect every solution within the bound.
    pub(super) all: bool,
    /// Otherwise it looks for ever cheaper ones, until one costs at most this.
    pub(super) enough: Cost,
    /// The move made at each depth, as far as recursion may go and then as far as the search has.
    moves: Vec<Option<P::Move>>,
    /// Children that the meter has not yet counted.
    generated: u64,
    pub(super) found: Findings<P::Move>,
    // Only the walk on the heap heeds the rest.
    pub(super) uses_pathmax: bool,
    /// The nodes that it may still expand.
    pub(super) budget: u64,
    /// The greatest cost plus estimate of a node that was due to be expanded.
    pub(super) greatest_total: Cost,
}

impl<'a, 'm, P: StateSpace, H: Heuristic<P>> DepthFirst<'a, 'm, P, H> {
    /// A pass that ends at the first solution.
    pub(super) fn new(
        space: &'a P,
        heuristic: &'a H,
        bound: Cost,
        meter: &'a mut Meter<'m>,
    ) -> Self {
        Self {
            space,
            heuristic,
            meter,
            bound: bound.min(DEAD_END - 1),
            all: false,
            enough: DEAD_END,
            moves: Vec::new(),
            generated: 0,
            found: Findings::default(),
            uses_pathmax: false,
            budget: u64::MAX,
            greatest_total: 0,
        }
    }

    /// Searches as fast as it can, with no pathmax and no budget.
    pub(super) fn run_recursively(mut self, start: &P::State) -> Findings<P::Move> {
        let frame_bytes = FRAME_OVERHEAD + 4 * size_of::<(P::State, Estimate<H::Memo>)>();
        self.moves = vec![None; STACK_BYTES / frame_bytes];
        let estimate = self.heuristic.evaluate(self.space, start);
        if self.admits(0, estimate.cost) && self.hold(size_of_val(&self.moves[..])).is_continue() {
            let _ = self.recurse(start, 0, estimate, None, 0);
        }
        // The pass is over, so a limit can wait for the next one.
        let _ = self.meter.count(0, self.generated);
        self.found
    }

    /// Searches on the heap. Returns whether it covered the whole tree within the bound.
    pub(super) fn run(&mut self, start: &P::State) -> bool {
        self.iterate(start, 0, self.heuristic.evaluate(self.space, start), None).is_continue()
    }

    #[inline(always)]
    fn admits(&mut self, cost: Cost, estimate: Cost) -> bool {
        let total = cost.saturating_add(estimate);
        if total > self.bound {
            self.found.next_bound = self.found.next_bound.min(total);
            return false;
        }
        true
    }

    #[inline(always)]
    fn count(&mut self, expanded: u64, generated: u64) -> ControlFlow<()> {
        let counted = self.meter.count(expanded, generated);
        self.obey(self.heuristic.check_evaluations().map_err(Stop::from).and(counted))
    }

    fn hold(&mut self, bytes: usize) -> ControlFlow<()> {
        let held = self.meter.hold(bytes + self.found.bytes);
        self.obey(held)
    }

    #[inline(always)]
    fn obey(&mut self, limits: Result<(), Stop>) -> ControlFlow<()> {
        let Err(stop) = limits else { return Continue(()) };
        self.found.stop = Some(stop);
        Break(())
    }

    #[cold]
    fn record(&mut self, depth: usize, deeper: &[P::Move], cost: Cost) -> ControlFlow<()> {
        if !self.all {
            self.found.solutions.clear();
            self.found.bytes = 0;
            self.bound = cost.saturating_sub(1);
        }
        self.found.add(self.moves[..depth].iter().flatten().chain(deeper).copied().collect(), cost);
        if !self.all && cost <= self.enough { Break(()) } else { self.hold(0) }
    }

    fn recurse(
        &mut self,
        state: &P::State,
        cost: Cost,
        estimate: Estimate<H::Memo>,
        last: Option<P::Move>,
        depth: usize,
    ) -> ControlFlow<()> {
        let Self { space, heuristic, .. } = *self;
        if space.is_goal(state) {
            return self.record(depth, &[], cost);
        }
        if depth >= self.moves.len() {
            return self.iterate(state, cost, estimate, last);
        }
        let generated = std::mem::take(&mut self.generated);
        self.count(1, generated)?;
        for mv in space.moves_after(state, last) {
            let child = space.child(state, mv);
            let child_estimate = heuristic.update(space, state, estimate, mv, &child);
            let child_cost = cost.saturating_add(space.cost(state, mv));
            self.generated += 1;
            if self.admits(child_cost, child_estimate.cost) {
                self.moves[depth] = Some(mv);
                self.recurse(&child, child_cost, child_estimate, Some(mv), depth + 1)?;
            }
        }
        Continue(())
    }

    /// The same walk as [`recurse`](Self::recurse), on the heap.
    #[cold]
    fn iterate(
        &mut self,
        state: &P::State,
        cost: Cost,
        estimate: Estimate<H::Memo>,
        last: Option<P::Move>,
    ) -> ControlFlow<()> {
        let value = estimate.cost;
        let root = Frame { state: state.clone(), last, cost, estimate, value, first_move: 0 };
        let frame_bytes = size_of_val(&root) + self.space.heap_bytes(state);
        let mut path: Vec<Frame<P, H::Memo>> = vec![root];
        let mut untried = Vec::new();
        let mut is_new = true;
        while let Some(frame) = path.last() {
            // A node is tested again after each child, which may have raised its value or lowered the bound.
            if !self.admits(frame.cost, frame.value) {
                untried.truncate(frame.first_move);
            } else if is_new && self.space.is_goal(&frame.state) {
                let moves = Vec::from_iter(path[1..].iter().filter_map(|frame| frame.last));
                self.record(self.moves.len(), &moves, frame.cost)?;
            } else if is_new {
                self.greatest_total = self.greatest_total.max(frame.cost + frame.value);
                self.budget = self.budget.checked_sub(1).map_or(Break(()), Continue)?;
                untried.extend(self.space.moves_after(&frame.state, frame.last));
                untried[frame.first_move..].reverse();
                self.count(1, 0)?;
                self.hold(path.len() * frame_bytes + size_of_val(&untried[..]))?;
            }
            is_new = untried.len() > frame.first_move;
            match is_new.then(|| untried.pop()).flatten() {
                Some(mv) => {
                    self.count(0, 1)?;
                    path.push(self.child(frame, mv, untried.len()));
                }
                None => self.leave(&mut path),
            }
        }
        Continue(())
    }

    fn child(
        &self,
        parent: &Frame<P, H::Memo>,
        mv: P::Move,
        first_move: usize,
    ) -> Frame<P, H::Memo> {
        let state = self.space.child(&parent.state, mv);
        let step = self.space.cost(&parent.state, mv);
        let estimate =
            self.heuristic.update(self.space, &parent.state, parent.estimate, mv, &state);
        let inherited = if self.uses_pathmax { parent.value.saturating_sub(step) } else { 0 };
        let cost = parent.cost.saturating_add(step);
        let value = estimate.cost.max(inherited);
        Frame { state, last: Some(mv), cost, estimate, value, first_move }
    }

    /// Takes the last node off `path`. Its value may show that its parent is beyond the bound too.
    fn leave(&self, path: &mut Vec<Frame<P, H::Memo>>) {
        if let Some((child, parent)) = path.pop().zip(path.last_mut())
            && let Some(mv) = child.last.filter(|_| self.uses_pathmax && child.value > parent.value)
            && let Some(back) = cost_back(self.space, mv, &child.state)
        {
            parent.value = parent.value.max(child.value.saturating_sub(back));
        }
    }
}
