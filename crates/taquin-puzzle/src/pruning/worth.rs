//! Whether exact tables of projections repay their lookups, judged by their measured values.
//!
//! A projection drops nodes that the filters cannot, but ranking a position costs many times what
//! hashing it does. [`Tree::work`] weighs the two, after Korf, Reid and Edelkamp. Its unit of work is
//! one child, hashed and looked up in a filter.
//!
//! **The tree without projections.** Let the deepest filter hold the positions `r` moves from the
//! goal. It drops nearly every node that has `r` moves left, so only the levels above that matter.
//! Each node has about `b` children. So for each node with `r` moves left, there are `1 / b^k` with
//! `r + k` left. The bound only scales this, which is why one estimate serves every search.
//!
//! **What projections drop.** A node with `m` moves left survives a table if its entry is at most
//! `m`. Deep in a tree the nodes are as good as random, so that happens as often as a random entry
//! is at most `m`. If the tables are taken to be independent, the share `s(m)` that survives them all
//! is the product of those shares.
//!
//! **Ancestors drop nothing more.** A move changes an entry by at most 1. So if a node's entry is at
//! most `m`, its parent's is at most `m + 1`, and the parent survived too. Hence `s(m)` is a share of
//! the *whole* level, and is not multiplied by the shares of the levels above.
//!
//! **The work of a level.** Of the nodes with `m = r + k` moves left, `s(m + 1)` are made, since their
//! parents survived. Each is looked up in `n` tables, for `L` = [`LOOKUP_WORK`] apiece. Then `s(m)`
//! survive, and each makes `b` children:
//!
//! ```text
//! work = the sum over k = 1, 2, ... of  (s(r + k + 1) * n * L  +  s(r + k) * b) / b^k
//! ```
//!
//! With no table, `n` is 0 and `s` is 1, so for `b = 10` the work is 1 + 0.1 + ... = 1.11. A table
//! that drops nothing adds 12 * 0.111 = 1.33. One for which `s(r + 1)`, `s(r + 2)` and `s(r + 3)` are
//! 0.01, 0.1 and 1 makes the terms 0.13, 0.13, 0.022 and so on, or 0.28 in all, and is worth having.

use taquin_tables::Distribution;

use crate::puzzle::Puzzle;

/// A lookup in a projection takes about as long as this many in a filter.
pub(super) const LOOKUP_WORK: f64 = 12.0;
/// The terms of the sum. Where `b` is 1 they do not shrink.
const LEVELS: usize = 128;

/// How a table's values are spread, or are expected to be.
#[derive(Clone, Copy)]
pub(super) struct ScaledDistribution<'a> {
    pub(super) distribution: &'a Distribution,
    /// What each value is multiplied by.
    pub(super) scale: f64,
}

impl ScaledDistribution<'_> {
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

    /// The module's formula: the work of an iteration with `tables`, for each node that the deepest
    /// filter would see without them.
    pub(super) fn work(self, tables: &[ScaledDistribution<'_>]) -> f64 {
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
    pub(super) fn best_count(self, tables: &[ScaledDistribution<'_>]) -> usize {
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
        let table = [ScaledDistribution { distribution: &distribution, scale: 1.0 }];
        let count = |radius| Tree { radius, branching: 10.0 }.best_count(&table);
        assert_eq!([1, 2, 5, 6].map(count), [1, 1, 0, 0]);
    }

    #[test]
    fn the_work_is_that_of_the_worked_example() {
        let distribution = Distribution::new(vec![0, 1, 9, 90]);
        let table = [ScaledDistribution { distribution: &distribution, scale: 1.0 }];
        let percent =
            |radius, tables| (100.0 * Tree { radius, branching: 10.0 }.work(tables)).round();
        assert_eq!([percent(0, &[]), percent(3, &table), percent(0, &table)], [111.0, 244.0, 28.0]);
    }
}
