//! Depth-first search, one child at a time.

use std::ops::ControlFlow::{self, Break, Continue};

use taquin_core::{Control, Cost, DEAD_END, Estimate, Heuristic, Meter, StateSpace};

use crate::driver::{Findings, Options, Pass, Schedule};
use crate::outcome::Outcome;

/// Recursion is the fastest way to walk a tree, but may use only this much of the call stack.
/// Deeper subtrees are walked on the heap.
const STACK_BYTES: usize = 64 << 10;
const FRAME_OVERHEAD: usize = 256;

struct Sweep<'a, 'm, P: StateSpace, H> {
    space: &'a P,
    heuristic: &'a H,
    meter: &'a mut Meter<'m>,
    bound: Cost,
    all: bool,
    /// The move made at each depth, as far as recursion may go and then as far as the search has.
    moves: Vec<Option<P::Move>>,
    /// Children that the meter has not yet counted.
    generated: u64,
    found: Findings<P::Move>,
}

pub(super) fn search<P: StateSpace, H: Heuristic<P>>(
    space: &P,
    heuristic: &H,
    start: &P::State,
    options: Options,
    control: &Control,
) -> Outcome<P::Move> {
    let mut schedule = Schedule::new(options, heuristic.is_admissible(space));
    let mut meter = Meter::start(control);
    while let Some(pass) = schedule.pass() {
        meter.set_bound(pass.bound);
        let found = sweep(space, heuristic, start, &pass, &mut meter);
        if found.stop.is_some() || !found.solutions.is_empty() {
            return schedule.outcome(found, None, meter.counters());
        }
        schedule.advance(found.next_bound, meter.counters());
    }
    schedule.outcome(Findings::default(), None, meter.counters())
}

fn sweep<P: StateSpace, H: Heuristic<P>>(
    space: &P,
    heuristic: &H,
    start: &P::State,
    pass: &Pass,
    meter: &mut Meter<'_>,
) -> Findings<P::Move> {
    let frame_bytes = FRAME_OVERHEAD + 4 * size_of::<(P::State, Estimate<H::Memo>)>();
    let mut sweep = Sweep {
        space,
        heuristic,
        meter,
        bound: pass.bound.min(DEAD_END - 1),
        all: pass.all,
        moves: vec![None; STACK_BYTES / frame_bytes],
        generated: 0,
        found: Findings::default(),
    };
    let estimate = heuristic.evaluate(space, start);
    if sweep.admits(0, estimate.cost) && sweep.hold(size_of_val(&sweep.moves[..])).is_continue() {
        let _ = sweep.recurse(start, 0, estimate, None, 0);
    }
    // The sweep is over, so a limit can wait for the next one.
    let _ = sweep.meter.count(0, sweep.generated);
    sweep.found
}

impl<P: StateSpace, H: Heuristic<P>> Sweep<'_, '_, P, H> {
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
    fn count_expansion(&mut self) -> ControlFlow<()> {
        match self.meter.count(1, std::mem::take(&mut self.generated)) {
            Ok(()) => Continue(()),
            Err(stop) => {
                self.found.stop = Some(stop);
                Break(())
            }
        }
    }

    fn hold(&mut self, bytes: usize) -> ControlFlow<()> {
        self.found.stop = self.meter.hold(bytes + self.found.bytes).err();
        if self.found.stop.is_some() { Break(()) } else { Continue(()) }
    }

    #[cold]
    fn record(&mut self, depth: usize, deeper: &[P::Move], cost: Cost) -> ControlFlow<()> {
        self.found.add(self.moves[..depth].iter().flatten().chain(deeper).copied().collect(), cost);
        if self.all { self.hold(0) } else { Break(()) }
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
        self.count_expansion()?;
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

    /// The same walk as [`recurse`](Self::recurse), from a state that is no goal.
    #[cold]
    fn iterate(
        &mut self,
        state: &P::State,
        cost: Cost,
        estimate: Estimate<H::Memo>,
        last: Option<P::Move>,
    ) -> ControlFlow<()> {
        let Self { space, heuristic, .. } = *self;
        let mut path = Vec::new();
        let mut moves = Vec::new();
        let mut pending = Vec::new();
        let mut next = Some((state.clone(), cost, estimate));
        let frame_bytes = 2 * size_of_val(&next) + space.heap_bytes(state);
        loop {
            if let Some(node) = next.take() {
                let first = pending.len();
                pending.extend(
                    space
                        .moves_after(&node.0, moves.last().copied().or(last))
                        .map(|mv| (path.len(), mv)),
                );
                pending[first..].reverse();
                path.push(node);
                self.count_expansion()?;
                self.hold(path.len() * frame_bytes + size_of_val(&pending[..]))?;
            }
            let Some((depth, mv)) = pending.pop() else { return Continue(()) };
            path.truncate(depth + 1);
            moves.truncate(depth);
            moves.push(mv);
            let (parent, cost, estimate) = &path[depth];
            let child = space.child(parent, mv);
            let estimate = heuristic.update(space, parent, *estimate, mv, &child);
            let cost = cost.saturating_add(space.cost(parent, mv));
            self.generated += 1;
            match self.admits(cost, estimate.cost) {
                true if space.is_goal(&child) => self.record(self.moves.len(), &moves, cost)?,
                true => next = Some((child, cost, estimate)),
                false => {}
            }
        }
    }
}
