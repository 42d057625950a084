//! The searches that prove one state's labels.
//!
//! One optimal solution gives the distance `d`, and its first move is optimal. Another move, of cost `c`, is
//! optimal exactly if its child has a solution of cost `d - c`, since none can be cheaper. So the child's
//! search ends at that bound, and seldom has to find the child's own distance.

use taquin_core::{Control, Cost, Error, StateSpace, Stop};
use taquin_search::{Outcome, Solution, Status};
use taquin_solving::{Engine, Solvable, Solve};

use super::{Labelled, MoveCosts, NoLabel};

/// A label, or why there is none. The error is a mistake of the caller's, or a failure of the tables.
pub(super) type Proved<T> = Result<Result<T, NoLabel>, Error>;

/// A solver's engine, with its tables, and the limits of each search.
pub(super) struct Prover<P: Solvable> {
    engine: Engine<P>,
    control: Control,
}

impl<P: Solvable> Prover<P> {
    pub(super) fn new(engine: &Engine<P>, control: &Control) -> Result<Self, Error> {
        let engine = engine.clone().with_all_solutions(false).with_repeatable_counts(false);
        Solve::check(&engine)?;
        let has_fallback = engine.options().fallback;
        let control = if has_fallback { engine.puzzle().limited(control) } else { control.clone() };
        Ok(Self { engine, control })
    }

    /// An optimal solution. If the `known` one is optimal, it spares the last and largest iteration.
    pub(super) fn solution(
        &self,
        state: &P::Start,
        known: Option<&[P::Move]>,
    ) -> Proved<Solution<P::Move>> {
        let mut search = self.engine.begin(state.clone());
        known.into_iter().try_for_each(|moves| search.offer(moves)).map_err(|cause| {
            Error::Mismatch(format!(
                "the walks have another goal or other moves than the solver; going back along one: {cause}"
            ))
        })?;
        let outcome = search.advance(&self.control)?;
        refuse_contradiction(&outcome)?;
        Ok(match outcome.solution() {
            Some(solution) if outcome.is_optimal() => Ok(solution.clone()),
            _ if outcome.status() == Status::Exhausted => Err(NoLabel::Unsolvable),
            _ => Err(unproved(&outcome)),
        })
    }

    /// Whether `state`, which is known to have no cheaper solution, has one of this `cost`.
    fn has_distance(&self, state: P::Start, cost: Cost) -> Proved<bool> {
        let mut search = self.engine.begin(state).with_upper_bound(cost.saturating_add(1));
        let outcome = search.advance(&self.control)?;
        refuse_contradiction(&outcome)?;
        match outcome.cost() {
            Some(found) if found < cost => Err(overestimate()),
            Some(found) if found == cost => Ok(Ok(true)),
            _ if outcome.lower_bound() > cost => Ok(Ok(false)),
            _ => Ok(Err(unproved(&outcome))),
        }
    }
}

impl<P: MoveCosts> Prover<P> {
    pub(super) fn labelled(
        &self,
        state: &P::Start,
        known: Option<&[P::Move]>,
    ) -> Proved<Labelled<P::Start, P::Move>> {
        let solution = match self.solution(state, known)? {
            Ok(solution) => solution,
            Err(reason) => return Ok(Err(reason)),
        };
        let distance = solution.cost();
        let (puzzle, mut optimal_moves) = (self.engine.puzzle(), Vec::new());
        // Where moves may cost nothing, a goal could be offered a solution that is not empty.
        let is_goal = distance == 0 && puzzle.replay(state, &[]).is_ok();
        for mv in puzzle.space().moves(state).filter(|_| !is_goal) {
            let rest = puzzle.move_cost(state, mv).and_then(|cost| distance.checked_sub(cost));
            let is_optimal = match rest {
                _ if solution.moves().first() == Some(&mv) => Ok(true),
                Some(rest) => self.has_distance(puzzle.space().child(state, mv), rest)?,
                None => Ok(false),
            };
            match is_optimal {
                Ok(is_optimal) => optimal_moves.extend(is_optimal.then_some(mv)),
                Err(reason) => return Ok(Err(reason)),
            }
        }
        Ok(Ok(Labelled::new(state.clone(), distance, optimal_moves)))
    }
}

fn unproved<M>(outcome: &Outcome<M>) -> NoLabel {
    NoLabel::Stopped(outcome.stop().unwrap_or(Stop::GaveUp))
}

fn refuse_contradiction<M>(outcome: &Outcome<M>) -> Result<(), Error> {
    outcome.contradiction().map_or(Ok(()), |_| Err(overestimate()))
}

fn overestimate() -> Error {
    let conflict = "a solution is cheaper than was proved possible, so no label can be trusted; \
                    the heuristic is probably not admissible";
    Error::Conflict(conflict.into())
}
