//! A search with no plan at all, as a baseline.

use smallvec::SmallVec;
use taquin_core::{Blind, Control, Cost, Heuristic, Meter, Random, StateSpace, Stop, guard};

use crate::algorithm::{Algorithm, first_bound, refusal};
use crate::outcome::{Outcome, Solution};

/// A walk may step straight back once in this many moves.
const TURNS_BACK_ONE_IN: u64 = 64;

/// Makes random moves until it meets a goal. It steps straight back only where it must, and
/// ignores the heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct RandomWalk {
    seed: u64,
}

impl RandomWalk {
    /// The walk that `seed` fixes.
    pub fn new(seed: u64) -> Self {
        Self { seed }
    }
}

/// A random legal move, which undoes `last` only if no other will do, or now and then: a walk
/// that never turned back could circle for ever in a ring of states.
pub(crate) fn random_move<P: StateSpace>(
    space: &P,
    state: &P::State,
    last: Option<P::Move>,
    random: &mut Random,
) -> Option<P::Move> {
    let mut moves: SmallVec<[P::Move; 8]> = space.moves(state).collect();
    if let Some(last) = last.filter(|_| moves.len() > 1 && random.below(TURNS_BACK_ONE_IN) != 0) {
        moves.retain(|mv| !space.undoes(last, *mv));
    }
    random.choose(&moves).or_else(|| space.moves(state).next())
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for RandomWalk {
    fn search(&self, space: &P, _: &H, start: &P::State, control: &Control) -> Outcome<P::Move> {
        let mut random = Random::new(self.seed);
        walk(space, &Blind, start, control, |state, last, meter| {
            meter.count(1, 1)?;
            random_move(space, state, last, &mut random).map(|mv| (mv, 0)).ok_or(Stop::GaveUp)
        })
    }
}

/// Makes the moves that `choose` picks until a goal. `choose` also tells the bytes that it holds.
/// The `heuristic` gives the lower bound.
pub(crate) fn walk<'a, P: StateSpace>(
    space: &P,
    heuristic: &impl Heuristic<P>,
    start: &P::State,
    control: &'a Control,
    mut choose: impl FnMut(&P::State, Option<P::Move>, &mut Meter<'a>) -> Result<(P::Move, usize), Stop>,
) -> Outcome<P::Move> {
    if let Some(outcome) = refusal(space, heuristic, start) {
        return outcome;
    }
    let mut meter = Meter::start(control);
    let lower_bound = first_bound(space, heuristic, start);
    let mut state = start.clone();
    let mut moves = Vec::new();
    let mut cost: Cost = 0;
    while !space.is_goal(&state) {
        let step = choose(&state, moves.last().copied(), &mut meter)
            .and_then(|(mv, bytes)| meter.hold(bytes + size_of_val(&moves[..])).map(|()| mv));
        let mv = match step {
            Ok(mv) => mv,
            Err(stop) => return Outcome::stopped(stop, lower_bound, meter.counters()),
        };
        cost = cost.saturating_add(space.cost(&state, mv));
        guard::apply(space, &mut state, mv);
        if moves.len() == moves.capacity() {
            // Doubling could overshoot a memory limit by as much again.
            moves.reserve_exact(64 + moves.len() / 16);
        }
        moves.push(mv);
    }
    Outcome::solved(Solution::new(moves, cost), lower_bound, meter.counters())
}
