//! Lookahead from many states at once, for a heuristic whose calls cost much.
//!
//! Only the ends of the walks need a value. So they are gathered, across states and lookaheads, and each
//! state among them is evaluated once. The choices are those of [`Lookahead::best_moves`], but that
//! fractions count.

use std::collections::HashMap;

use taquin_core::{Control, Cost, Heuristic, Meter, StateSpace};
use taquin_search::Lookahead;

use crate::PathologyError;

/// The walks whose ends are evaluated together.
const WALKS_IN_BATCH: usize = 1 << 14;

/// For each of `states`, and for each of `lookaheads` in turn, the moves that share the least value.
pub(crate) fn best_moves<P: StateSpace, H: Heuristic<P>>(
    space: &P,
    heuristic: &H,
    lookaheads: &[Lookahead],
    states: &[P::State],
    control: &Control,
) -> Result<Vec<Vec<P::Move>>, PathologyError> {
    let choices = || states.iter().flat_map(|state| lookaheads.iter().map(move |it| (state, it)));
    let mut walks = LookaheadWalks {
        space,
        heuristic,
        of_moves: Vec::new(),
        waiting: Vec::new(),
        ends: Vec::new(),
        places: HashMap::new(),
    };
    for (state, lookahead) in choices() {
        let mut meter = Meter::start(control);
        for mv in space.moves(state) {
            walks.add_move(lookahead, state, mv, &mut meter)?;
        }
    }
    walks.evaluate()?;
    let mut of_moves = walks.of_moves.into_iter();
    let best = |(state, _)| {
        let moves = Vec::from_iter(space.moves(state).zip(&mut of_moves));
        let least = moves.iter().map(|&(_, value)| value).fold(f64::INFINITY, f64::min);
        moves.into_iter().filter(|&(_, value)| value == least).map(|(mv, _)| mv).collect()
    };
    Ok(choices().map(best).collect())
}

struct LookaheadWalks<'a, P: StateSpace, H> {
    space: &'a P,
    heuristic: &'a H,
    /// For each move that was added, the least value of its walks so far.
    of_moves: Vec<f64>,
    waiting: Vec<LookaheadWalk>,
    /// The states where the waiting walks end, and the place of each in that list.
    ends: Vec<P::State>,
    places: HashMap<P::State, usize>,
}

/// A walk whose end has no value yet.
struct LookaheadWalk {
    first_move: usize,
    cost: Cost,
    end: usize,
}

impl<P: StateSpace, H: Heuristic<P>> LookaheadWalks<'_, P, H> {
    /// Makes every walk that begins with `first` in `from`.
    fn add_move(
        &mut self,
        lookahead: &Lookahead,
        from: &P::State,
        first: P::Move,
        meter: &mut Meter<'_>,
    ) -> Result<(), PathologyError> {
        let space = self.space;
        let first_move = self.of_moves.len();
        self.of_moves.push(f64::INFINITY);
        let mut pending = vec![(1, first, space.child(from, first), space.cost(from, first))];
        let frame_bytes = size_of_val(&pending[0]) + space.heap_bytes(from);
        while let Some((depth, last, state, cost)) = pending.pop() {
            let pending_before = pending.len();
            if lookahead.stops_at_goal() && space.is_goal(&state) {
                self.of_moves[first_move] = self.of_moves[first_move].min(cost as f64);
            } else if depth == lookahead.depth() {
                let end = *self.places.entry(state).or_insert_with_key(|state| {
                    self.ends.push(state.clone());
                    self.ends.len() - 1
                });
                self.waiting.push(LookaheadWalk { first_move, cost, end });
            } else {
                let onward =
                    space.moves(&state).filter(|&mv| lookahead.undo() || !space.undoes(last, mv));
                pending.extend(onward.map(|mv| {
                    let cost = cost.saturating_add(space.cost(&state, mv));
                    (depth + 1, mv, space.child(&state, mv), cost)
                }));
            }
            if self.waiting.len() == WALKS_IN_BATCH {
                self.evaluate()?;
            }
            let counted = meter.count(u64::from(pending.len() > pending_before), 1);
            counted
                .and_then(|()| meter.hold(pending.len() * frame_bytes))
                .map_err(PathologyError::Stopped)?;
        }
        Ok(())
    }

    fn evaluate(&mut self) -> Result<(), PathologyError> {
        let estimates = self.heuristic.evaluate_batch(self.space, &self.ends)?;
        for LookaheadWalk { first_move, cost, end } in self.waiting.drain(..) {
            let total = cost as f64 + self.heuristic.real_value(estimates[end]);
            self.of_moves[first_move] = self.of_moves[first_move].min(total);
        }
        self.ends.clear();
        self.places.clear();
        Ok(())
    }
}
