//! A value for each move of each state of a batch.

use std::fmt;

use super::function::{BatchOutput, Function, HeuristicValue, ZERO, fill, shared_methods};
use crate::{Batching, Children, DEAD_END, Estimate, EvaluationError, Heuristic, StateSpace};

/// A function from a slice of states to a value for each of their moves, as a heuristic. So a whole
/// expansion takes one evaluation, as with a deep Q-network.
///
/// A move's value estimates its own cost plus that from its child to a goal. A child's estimate is thus
/// its move's value less the move's cost. A state with no parent has the least of its moves' values.
/// Failures are as in [`Batched`](crate::Batched). So are goals, except in
/// [`evaluate_moves`](Heuristic::evaluate_moves), which makes no children and so sees none.
#[derive(Clone)]
pub struct MoveValues<M, F> {
    moves: Vec<M>,
    function: Function<F>,
}

impl<M: Copy + Eq, F> MoveValues<M, F> {
    /// `function` gives a row for each state, one after another, with a value for each of `moves`. Those must
    /// be all of the puzzle's. The value of a move that is not legal in its state is not read.
    pub fn new<S, V: BatchOutput>(moves: impl IntoIterator<Item = M>, function: F) -> Self
    where
        F: Fn(&[S]) -> V,
    {
        Self { moves: Vec::from_iter(moves), function: Function::new(function) }
    }

    /// Calls the function with `states`.
    fn rows<S, V: BatchOutput>(
        &self,
        states: &[S],
    ) -> Result<Rows<'_, M, F, V::Value>, EvaluationError>
    where
        F: Fn(&[S]) -> V,
    {
        Ok(Rows { of: self, numbers: self.function.call(states, self.moves.len())?, column: 0 })
    }
}

/// What one call returned.
struct Rows<'a, M, F, N> {
    of: &'a MoveValues<M, F>,
    numbers: Vec<N>,
    /// The last one read.
    column: usize,
}

impl<M: Copy + Eq, F, N: HeuristicValue> Rows<'_, M, F, N> {
    fn of_move(&mut self, row: usize, mv: M) -> Result<Estimate<f32>, EvaluationError> {
        let MoveValues { moves, function } = self.of;
        // Moves usually come in the order of the list, so the search goes on from the last.
        let mut columns = (self.column..moves.len()).chain(0..self.column);
        let missing =
            || EvaluationError::new("a legal move is not among those that it has values for");
        self.column =
            columns.find(|&it| moves[it] == mv).ok_or_else(|| function.fail(missing()))?;
        function.estimate(self.numbers[row * moves.len() + self.column], row)
    }

    fn of_child<P: StateSpace<Move = M>>(
        &mut self,
        space: &P,
        (row, parent): (usize, &P::State),
        mv: M,
    ) -> Result<Estimate<f32>, EvaluationError> {
        let value = self.of_move(row, mv)?;
        Ok(match value.cost.checked_sub(space.cost(parent, mv)) {
            _ if value.cost == DEAD_END => value,
            Some(cost) => Estimate { cost, ..value },
            None => ZERO,
        })
    }
}

impl<P: StateSpace, V: BatchOutput, F: Fn(&[P::State]) -> V> Heuristic<P>
    for MoveValues<P::Move, F>
{
    shared_methods!();

    fn evaluate_batch(
        &self,
        space: &P,
        states: &[P::State],
    ) -> Result<Vec<Estimate<f32>>, EvaluationError> {
        let mut rows = self.rows(states)?;
        let least = |(row, state)| {
            let first =
                if space.is_goal(state) { ZERO } else { Estimate { cost: DEAD_END, ..ZERO } };
            space.moves(state).try_fold(first, |least, mv| {
                let value = rows.of_move(row, mv)?;
                Ok(if (value.cost, value.memo) < (least.cost, least.memo) { value } else { least })
            })
        };
        states.iter().enumerate().map(least).collect()
    }

    fn evaluate_moves(
        &self,
        space: &P,
        parents: &[P::State],
    ) -> Result<Vec<Estimate<f32>>, EvaluationError> {
        let mut rows = self.rows(parents)?;
        let mut estimates = Vec::with_capacity(rows.numbers.len());
        for (row, parent) in parents.iter().enumerate() {
            for mv in space.moves(parent) {
                estimates.push(rows.of_child(space, (row, parent), mv)?);
            }
        }
        Ok(estimates)
    }

    fn update_batch(&self, space: &P, children: &Children<'_, P>, estimates: &mut [Estimate<f32>]) {
        let mut parents: Vec<P::State> = Vec::new();
        let mut row_of_child = Vec::with_capacity(estimates.len());
        for child in children.iter() {
            if parents.last() != Some(child.parent) {
                parents.push(child.parent.clone());
            }
            row_of_child.push(parents.len() - 1);
        }
        let of_children = self.rows(&parents).and_then(|mut rows| {
            let of_child =
                |(child, row): (crate::Child<'_, P>, usize)| match space.is_goal(child.state) {
                    true => Ok(ZERO),
                    false => rows.of_child(space, (row, child.parent), child.mv),
                };
            children.iter().zip(row_of_child).map(of_child).collect()
        });
        fill(estimates, of_children);
    }

    #[inline]
    fn batching(&self) -> Batching {
        Batching::Moves
    }
}

impl<M, F> fmt::Debug for MoveValues<M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MoveValues").field("moves", &self.moves.len()).finish_non_exhaustive()
    }
}
