//! A sum that keeps the guarantees of its parts.

use crate::children::Children;
use crate::combinators::estimates_of_inner;
use crate::{Batching, Control, Estimate, EvaluationError, Heuristic, StateSpace, Sum, SumOf};

/// A [`Sum`] or a [`SumOf`] whose author vouches that each move belongs to at most one part: no other part counts
/// its cost, and no other part's estimate changes with it. Tables of different pieces are like that, if each
/// move is one piece's.
///
/// The parts then bound different shares of a solution's cost, and a move changes the sum only as it changes
/// one part. So the sum is admissible, consistent or consistent backwards wherever all of its parts are, and
/// a table for another goal still proves nothing.
///
/// A part that is itself a sum needs its own `Additive`.
#[derive(Clone, Copy, Debug)]
pub struct Additive<S>(pub S);

impl<P: StateSpace, A: Heuristic<P>, B: Heuristic<P>> Heuristic<P> for Additive<Sum<A, B>> {
    estimates_of_inner!(Sum<A, B>);

    fn is_admissible(&self, space: &P) -> bool {
        let Self(Sum(first, second)) = self;
        first.is_admissible(space) && second.is_admissible(space)
    }

    fn is_consistent(&self, space: &P) -> bool {
        let Self(Sum(first, second)) = self;
        first.is_consistent(space) && second.is_consistent(space)
    }

    fn is_consistent_backwards(&self, space: &P, control: &Control) -> bool {
        let Self(Sum(first, second)) = self;
        first.is_consistent_backwards(space, control)
            && second.is_consistent_backwards(space, control)
    }
}

impl<P: StateSpace, H: Heuristic<P>, const N: usize> Heuristic<P> for Additive<SumOf<H, N>> {
    estimates_of_inner!(SumOf<H, N>);

    fn is_admissible(&self, space: &P) -> bool {
        let Self(SumOf(parts)) = self;
        parts.iter().all(|part| part.is_admissible(space))
    }

    fn is_consistent(&self, space: &P) -> bool {
        let Self(SumOf(parts)) = self;
        parts.iter().all(|part| part.is_consistent(space))
    }

    fn is_consistent_backwards(&self, space: &P, control: &Control) -> bool {
        let Self(SumOf(parts)) = self;
        parts.iter().all(|part| part.is_consistent_backwards(space, control))
    }
}
