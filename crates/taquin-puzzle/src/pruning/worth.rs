//! Whether exact tables of projections repay their lookups, judged by their measured values.
//!
//! A search expands every node that is more moves from its bound than the filters reach. A
//! projection drops those whose entry is too high, but ranking a position costs many times what
//! hashing it does. As in Korf, Reid and Edelkamp's formula, the share of the nodes that survive
//! with `m` moves left is taken to be the share of the entries up to `m`.

use taquin_tables::Distribution;

use crate::puzzle::Puzzle;

/// A lookup in a projection takes about as long as this many in a filter.
pub(super) const LOOKUP_WORK: f64 = 12.0;
/// The levels of the tree above the filters that are counted.
const LEVELS: usize = 128;

/// How a table's values are spread, or are expected to be.
#[derive(Clone, Copy)]
pub(super) struct Spread<'a> {
    pub(super) distribution: &'a Distribution,
    /// What each value is multiplied by.
    pub(super) scale: f64,
}

impl Spread<'_> {
    fn share_up_to(self, moves: usize) -> f64 {
        let values = (moves as f64 / self.scale).round() as usize + 1;
        let within: u64 = self.distribution.counts().iter().take(values).sum();
        within as f64 / self.distribution.total() as f64
    }
}

/// The part of a search that the filters leave.
#[derive(Clone, Copy)]
pub(super) struct Tree {
    /// The depth of the deepest filter.
    radius: usize,
    branching: f64,
}

impl Tree {
    /// The tree that is left above filters up to `radius`.
    pub(super) fn new(puzzle: &Puzzle, radius: usize) -> Self {
        // Over two moves, since the counts of a puzzle with two generators may go up in pairs.
        let counts: Vec<f64> = puzzle.canonical_sequences().skip(radius + 1).take(3).collect();
        let branching = match counts[..] {
            [first, _, third] => (third / first).sqrt().max(1.0),
            _ => 1.0,
        };
        Self { radius, branching }
    }

    /// The work of an iteration with `tables`, for each node that the deepest filter would see.
    pub(super) fn work(self, tables: &[Spread<'_>]) -> f64 {
        let surviving = |moves| tables.iter().map(|it| it.share_up_to(moves)).product::<f64>();
        let level = |above: usize| {
            let moves_left = self.radius + above;
            let looked_up = surviving(moves_left + 1) * LOOKUP_WORK * tables.len() as f64;
            let generated = surviving(moves_left) * self.branching;
            (looked_up + generated) / self.branching.powi(above as i32)
        };
        (1..=LEVELS).map(level).sum()
    }

    /// How many of `tables`, from the first, make the least work.
    pub(super) fn best_count(self, tables: &[Spread<'_>]) -> usize {
        let work = |&count: &usize| self.work(&tables[..count]);
        (0..=tables.len()).min_by(|one, other| work(one).total_cmp(&work(other))).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_pays_only_while_its_values_lie_beyond_the_filters() {
        let distribution = Distribution::new(vec![1, 10, 100, 1_000, 10_000, 100_000, 50_000]);
        let table = [Spread { distribution: &distribution, scale: 1.0 }];
        let count = |radius| Tree { radius, branching: 10.0 }.best_count(&table);
        assert_eq!([1, 2, 5, 6].map(count), [1, 1, 0, 0]);
    }
}
