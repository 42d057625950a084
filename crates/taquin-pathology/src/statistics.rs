//! The traits of a space.

use taquin_core::{Cost, Ranked};

use crate::Landscape;

/// The traits of a space that the paper sets against its pathology. They count solvable states.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// The states that can reach a goal.
    pub states: u64,
    /// The greatest distance.
    pub radius: Cost,
    /// The mean number of moves.
    pub branching: f64,
    /// The share of states in which every move is optimal.
    pub all_optimal: f64,
    /// The correlation of distance between a state and its children, if it varies in both.
    pub similarity: Option<f64>,
}

impl<P: Ranked> Landscape<P> {
    /// The traits of the space.
    pub fn statistics(&self) -> Statistics {
        let mut moves = 0;
        let mut all_optimal = 0;
        let mut sums = [0u64; 6];
        for rank in self.solvable() {
            let edges = &self.edges[self.edges_of(rank)];
            let own = self.table().distance_at(rank as u64).unwrap_or(0);
            moves += edges.len();
            all_optimal += u64::from(edges.iter().all(|edge| edge.is_optimal));
            for child in edges.iter().filter_map(|it| self.table().distance_at(it.target.into())) {
                let terms = [1, own, child, own * own, child * child, own * child];
                sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
            }
        }
        let [pairs, x, y, xx, yy, xy] = sums.map(|sum| sum as f64);
        let states = self.table().distribution().total();
        let similarity =
            (pairs * xy - x * y) / ((pairs * xx - x * x) * (pairs * yy - y * y)).sqrt();
        Statistics {
            states,
            radius: self.table().distribution().radius(),
            branching: moves as f64 / states as f64,
            all_optimal: all_optimal as f64 / states as f64,
            similarity: similarity.is_finite().then_some(similarity),
        }
    }
}
