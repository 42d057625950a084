//! What the tables gain in their next step of growth.

use std::sync::Arc;

use taquin_tables::Distribution;
use taquin_tables::store::Table;

use super::filter::total_bytes;
use super::projection::{Projection, ProjectionTable};
use super::worth::{LOOKUP_WORK, ScaledDistribution, Tree};
use crate::puzzle::Puzzle;
use crate::ranking::{Arrangements, Tracked};

/// Each step takes at least this many times the work of the one before, so that there are few.
const GROWTH: f64 = 3.0;
/// The work of the first step, which is not worth waiting for.
const FIRST_WORK: f64 = 500.0;
/// With this many bits for each position, under 1% of other positions get through a filter.
const WANTED_BITS: f64 = 16.0;
/// With this many, a quarter do. That still beats the filter before.
const FEWEST_BITS: f64 = 3.0;
/// A filter is not built once its sequences outnumber all the positions by so much.
const MOST_REPEATS: f64 = 64.0;
const DEEPEST_FILTER: usize = 250;

pub(super) const MOST_PROJECTIONS: usize = 4;
/// The first projection is a small sample, whose values say what a larger one would give.
const SAMPLE_ENTRIES: u64 = 4096;
/// Projections are tried again once they can be this many times as large.
const PROJECTION_GROWTH: u64 = 16;

/// Work is counted in nodes of the search, which cost about what a sequence costs a build.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    /// The bytes of each new filter.
    pub(super) filters: Vec<u64>,
    /// The most entries that each new projection has, if any are to be tried.
    pub(super) projection_entries: Option<u64>,
    pub(super) work: f64,
}

/// The limits on growth, and what the steps so far have shown.
#[derive(Clone, Debug)]
pub(super) struct Planner {
    puzzle: Puzzle,
    most_bytes: u64,
    /// The number of ways to arrange the pieces, if it is small enough to matter.
    arrangements: Option<u64>,
    pub(super) last_filter_work: f64,
    /// The limit on the entries of the last projections that were tried.
    pub(super) tried_entries: u64,
    /// The size and values of the first of those.
    pub(super) sample: Option<(u64, Distribution)>,
}

impl Planner {
    pub(super) fn new(puzzle: &Puzzle, most_bytes: u64) -> Self {
        Self {
            puzzle: puzzle.clone(),
            most_bytes,
            arrangements: Arrangements::new(&puzzle.rules, &Tracked::all(&puzzle.rules))
                .map(|all| all.size),
            last_filter_work: 0.0,
            tried_entries: 0,
            sample: None,
        }
    }

    /// `None` if the tables are as good as their memory allows.
    pub(super) fn plan(
        &self,
        filters: &[Arc<Table>],
        projections: &[ProjectionTable],
    ) -> Option<Plan> {
        if projections.iter().any(|table| table.projection.is_whole) {
            return None;
        }
        // Projections that pay get half of the memory.
        let share = if projections.is_empty() { self.most_bytes } else { self.most_bytes / 2 };
        let used = total_bytes(filters);
        let mut plan = self.plan_filters(filters.len(), share.saturating_sub(used));
        let free = self.most_bytes.saturating_sub(used + plan.filters.iter().sum::<u64>());
        let work_per_entry = self.puzzle.rules.actions.len() as f64 * LOOKUP_WORK;
        let next_size = (self.tried_entries * PROJECTION_GROWTH).max(SAMPLE_ENTRIES);
        let affordable = match plan.filters.is_empty() {
            true => u64::MAX,
            false => (plan.work / work_per_entry) as u64,
        };
        // The old projections stay in memory beside the new ones.
        let most = affordable.min(free / (MOST_PROJECTIONS as u64 + 1));
        let tree = Tree::new(&self.puzzle, filters.len() + plan.filters.len() - 1);
        let sizes = std::iter::successors(Some(next_size), |size| size.checked_mul(2));
        let mut promising =
            sizes.take_while(|&size| size <= most).filter(|&it| self.promises(it, tree));
        // Beside a filter, its work sets the size. A sample, or a step of projections alone, has no
        // such measure, and takes the smallest size that promises anything.
        plan.projection_entries = match self.sample.is_none() || plan.filters.is_empty() {
            true => promising.next(),
            false => promising.last(),
        };
        plan.work += plan.projection_entries.map_or(0.0, |entries| entries as f64 * work_per_entry);
        (plan.work > 0.0).then_some(plan)
    }

    fn plan_filters(&self, first_depth: usize, mut free: u64) -> Plan {
        let positions = self.arrangements.map_or(f64::INFINITY, |count| count as f64);
        let mut plan = Plan::default();
        for sequences in self.puzzle.canonical_sequences().take(DEEPEST_FILTER).skip(first_depth) {
            let entries = sequences.min(positions);
            let words = ((entries * WANTED_BITS / 64.0).ceil() as u64).min(free / 8);
            if words as f64 * 64.0 < entries * FEWEST_BITS || sequences > MOST_REPEATS * positions {
                break;
            }
            plan.filters.push(8 * words);
            plan.work += sequences;
            free -= 8 * words;
            if plan.work >= (GROWTH * self.last_filter_work).max(FIRST_WORK) {
                break;
            }
        }
        plan
    }

    /// Whether projections of `entries` are likely to pay. Distances grow about as the logarithm of
    /// a table's size, which turns the values of the sample into theirs.
    fn promises(&self, entries: u64, tree: Tree) -> bool {
        let Some(first) = Projection::cover(&self.puzzle, entries).next() else { return false };
        let Some((sample_entries, distribution)) = self.sample.as_ref().filter(|_| !first.is_whole)
        else {
            return true;
        };
        let scale = (first.entries() as f64).ln() / (*sample_entries as f64).max(2.0).ln();
        first.entries() > *sample_entries
            && tree.best_count(&[ScaledDistribution { distribution, scale }; MOST_PROJECTIONS]) > 0
    }
}
