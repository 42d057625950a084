//! Minimin lookahead.

use taquin_core::{Control, Cost, DEAD_END, Estimate, Heuristic, Meter, StateSpace, Stop};

/// How far and how to look ahead.
///
/// A move's value is the least cost plus estimate at the end of any walk of exactly `depth` moves
/// that begins with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lookahead {
    depth: usize,
    undo: bool,
    stop_at_goal: bool,
}

impl Lookahead {
    /// Korf's lookahead to `depth`, or `None` if that is 0. Walks do not step straight back, and
    /// end at a goal.
    pub fn new(depth: usize) -> Option<Self> {
        (depth > 0).then_some(Self { depth, undo: false, stop_at_goal: true })
    }

    /// Whether a walk may step straight back.
    #[must_use]
    pub fn with_undo(self, undo: bool) -> Self {
        Self { undo, ..self }
    }

    /// Whether a walk ends at a goal, whose estimate is then taken as 0.
    #[must_use]
    pub fn with_stop_at_goal(self, stop_at_goal: bool) -> Self {
        Self { stop_at_goal, ..self }
    }

    /// The length of the walks.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Whether a walk may step straight back.
    pub fn undo(&self) -> bool {
        self.undo
    }

    /// Whether a walk ends at a goal.
    pub fn stops_at_goal(&self) -> bool {
        self.stop_at_goal
    }

    /// The moves of `state` that share the least value.
    pub fn best_moves<P: StateSpace, H: Heuristic<P>>(
        &self,
        space: &P,
        heuristic: &H,
        state: &P::State,
        control: &Control,
    ) -> Result<Vec<P::Move>, Stop> {
        if !space.has_state(state) {
            return Err(Stop::ForeignStart);
        }
        let mut meter = Meter::start(control);
        let estimate = heuristic.evaluate(space, state);
        let mut least = DEAD_END;
        let mut best = Vec::new();
        for mv in space.moves(state) {
            let value = self.value(space, heuristic, (state, estimate), mv, &mut meter)?;
            if value < least {
                least = value;
                best.clear();
            }
            best.extend((value == least).then_some(mv));
        }
        Ok(best)
    }

    /// The value of making `first` in `from`.
    pub(super) fn value<P: StateSpace, H: Heuristic<P>>(
        &self,
        space: &P,
        heuristic: &H,
        from: (&P::State, Estimate<H::Memo>),
        first: P::Move,
        meter: &mut Meter<'_>,
    ) -> Result<Cost, Stop> {
        // Alpha pruning: with a consistent heuristic, totals never fall along a walk.
        let prunes = self.depth > 1 && heuristic.is_consistent(space);
        let mut least = DEAD_END;
        let mut path = vec![(from.0.clone(), 0u64, from.1)];
        let frame_bytes = size_of_val(&path[0]) + space.heap_bytes(from.0);
        let mut pending = vec![(0, first)];
        while let Some((depth, mv)) = pending.pop() {
            path.truncate(depth + 1);
            let (parent, cost, estimate) = &path[depth];
            let state = space.child(parent, mv);
            let cost = cost.saturating_add(space.cost(parent, mv));
            // A heuristic need not update from a dead end.
            let estimate = match estimate.cost {
                DEAD_END => heuristic.evaluate(space, &state),
                _ => heuristic.update(space, parent, *estimate, mv, &state),
            };
            heuristic.check_evaluations()?;
            let total = cost.saturating_add(estimate.cost);
            let pending_before = pending.len();
            if self.stop_at_goal && space.is_goal(&state) {
                least = least.min(cost);
            } else if depth + 1 == self.depth {
                least = least.min(total);
            } else if !prunes || total < least {
                let onward =
                    space.moves(&state).filter(|&next| self.undo || !space.undoes(mv, next));
                pending.extend(onward.map(|next| (depth + 1, next)));
                path.push((state, cost, estimate));
                meter.hold(path.len() * frame_bytes + size_of_val(&pending[..]))?;
            }
            meter.count(u64::from(pending.len() > pending_before), 1)?;
        }
        Ok(least)
    }
}
