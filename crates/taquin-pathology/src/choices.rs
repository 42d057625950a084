//! The moves that a lookahead picks, and how often they are wrong.

use taquin_core::{Cost, Ranked};

use crate::Landscape;

/// The backed-up value of every move; see [`Values::choices`](crate::Values::choices).
#[derive(Debug)]
pub struct Choices<'a, P: Ranked> {
    pub(crate) landscape: &'a Landscape<P>,
    pub(crate) of_moves: Vec<Cost>,
    /// Whether the heuristic failed, so that there is nothing to choose by.
    pub(crate) has_failed: bool,
}

/// The share of the moves with the least value that are not optimal; 0 if there are no moves.
#[inline]
pub(crate) fn wrong_share(moves: impl Iterator<Item = (Cost, bool)> + Clone) -> f64 {
    let least = moves.clone().fold(Cost::MAX, |least, (value, _)| least.min(value));
    let (chosen, wrong) = moves.fold((0, 0), |(chosen, wrong), (value, is_optimal)| {
        let is_chosen = value == least;
        (chosen + u32::from(is_chosen), wrong + u32::from(is_chosen & !is_optimal))
    });
    f64::from(wrong) / f64::from(chosen.max(1))
}

impl<P: Ranked> Choices<'_, P> {
    #[inline]
    pub(crate) fn wrong_at(&self, rank: usize) -> f64 {
        if self.has_failed {
            return f64::NAN;
        }
        let edges = self.landscape.edges_of(rank);
        let moves = self.of_moves[edges.clone()].iter().zip(&self.landscape.edges[edges]);
        wrong_share(moves.map(|(&value, edge)| (value, edge.is_optimal)))
    }

    fn solvable_rank(&self, state: &P::State) -> Option<usize> {
        let rank = self.landscape.table().space().rank(state)?;
        self.landscape.table().distance_at(rank).map(|_| rank as usize)
    }

    /// The moves of a solvable state that share the least value; `None` if the heuristic failed.
    pub fn best_moves(&self, state: &P::State) -> Option<Vec<P::Move>> {
        let edges =
            self.landscape.edges_of(self.solvable_rank(state).filter(|_| !self.has_failed)?);
        let least = self.of_moves[edges.clone()].iter().min();
        let best = edges.filter(|&edge| Some(&self.of_moves[edge]) == least);
        Some(best.map(|edge| self.landscape.edges[edge].mv).collect())
    }

    /// The chance of a move that is not optimal in a solvable state, if ties are split evenly.
    pub fn wrong(&self, state: &P::State) -> Option<f64> {
        self.solvable_rank(state).map(|rank| self.wrong_at(rank))
    }

    /// The mean of [`wrong`](Self::wrong) over all solvable states.
    pub fn mean_wrong(&self) -> f64 {
        self.landscape.solvable().map(|rank| self.wrong_at(rank)).sum::<f64>()
            / self.landscape.table().distribution().total() as f64
    }
}

/// A deep lookahead against a shallow one: as numbers or, over several seeds, as
/// [`Interval`](crate::Interval)s.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pathology<T = f64> {
    /// The mean chance of a wrong move with the shallow lookahead.
    pub wrong_shallow: T,
    /// The same with the deep one.
    pub wrong_deep: T,
    /// Deep over shallow: above 1 is pathological. It is not finite if the shallow one never errs.
    pub ratio: T,
    /// The share of states where the deep one is more likely to be wrong.
    pub worse: T,
    /// The share where it is less likely.
    pub better: T,
}
