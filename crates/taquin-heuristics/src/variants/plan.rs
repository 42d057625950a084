//! Which tables a variant of the rules gets.

use std::sync::Arc;

use taquin_core::{Control, Ranked};
use taquin_moves::{RuledPuzzle, SlideMetric};
use taquin_tables::{Cache, TableError};

use super::heuristic::{Method, RuledHeuristic, Sums};
use super::patterns::{MOST_CELLS, MOST_TILES, VariantPattern, placements};
use crate::error::HeuristicError;
use crate::partition::bands;
use crate::partition::check::check_partition;
use crate::symmetry::Symmetry;

/// How large each table may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum VariantSize {
    Tiny,
    Modest,
    Small,
    Large,
}

impl VariantSize {
    /// From the least.
    pub const ALL: [Self; 4] = [Self::Tiny, Self::Modest, Self::Small, Self::Large];

    /// The most tiles in a pattern, on a board of so many `cells`.
    pub fn tiles(self, cells: usize) -> usize {
        let entries = [600_000, 8_000_000, 64_000_000, 600_000_000][self as usize];
        (1..=MOST_TILES.min(cells - 1))
            .take_while(|&tiles| placements(cells, tiles).count() <= entries)
            .count()
    }
}

/// Tables that have been chosen, but not built.
#[derive(Debug)]
pub struct VariantPlan {
    puzzle: RuledPuzzle,
    partitions: Vec<Vec<VariantPattern>>,
    /// If the tables are also to be shown the board's mirror image.
    mirror: Option<Symmetry>,
}

fn check_cells(puzzle: &RuledPuzzle) -> Result<(), HeuristicError> {
    let shape = puzzle.shape();
    if shape.cells() > MOST_CELLS {
        let (heuristic, limit) = ("a table under these rules", "boards of up to 32 cells");
        return Err(HeuristicError::OtherShape { heuristic, limit, shape });
    }
    Ok(())
}

fn patterns(puzzle: &RuledPuzzle, partition: &[Vec<u16>]) -> Vec<VariantPattern> {
    partition.iter().map(|tiles| VariantPattern::new(puzzle, tiles)).collect()
}

impl VariantPlan {
    /// Good tables of this `size`: a partition along the rows, and one along the columns. Where the
    /// board's reflection in a diagonal is the same puzzle, that is the second and needs no tables.
    pub fn new(puzzle: &RuledPuzzle, size: VariantSize) -> Result<Self, HeuristicError> {
        check_cells(puzzle)?;
        let most = size.tiles(puzzle.shape().cells());
        let are_tiles_equal = !puzzle.has_costs() && !puzzle.has_alike_tiles();
        let mirror = Symmetry::of(puzzle.plain()).find(|it| are_tiles_equal && it.transposes);
        let along = |by_columns| patterns(puzzle, &bands::partition(puzzle, most, by_columns));
        let mut partitions = vec![along(false)];
        if mirror.is_none() {
            let second = along(true);
            if !second.iter().map(|it| &it.tiles).eq(partitions[0].iter().map(|it| &it.tiles)) {
                partitions.push(second);
            }
        }
        Ok(Self { puzzle: puzzle.clone(), partitions, mirror })
    }

    /// The entries of all its tables.
    pub fn entries(&self) -> u64 {
        self.partitions.iter().map(|it| it.iter().filter_map(Ranked::size).sum::<u64>()).sum()
    }

    /// Whether `cache` has them all.
    pub fn is_cached(&self, cache: &Cache) -> bool {
        self.partitions.iter().all(|it| it.iter().all(|pattern| cache.has(&pattern.spec())))
    }

    /// Takes the tables from `cache`, or builds them on all cores and puts them there.
    pub fn build(&self, cache: &Cache, control: &Control) -> Result<RuledHeuristic, TableError> {
        let puzzle = &self.puzzle;
        let mut sums = Vec::new();
        for partition in &self.partitions {
            let mut sum = Vec::new();
            for pattern in partition {
                sum.push(pattern.lookup(cache, control)?);
            }
            sums.push(sum.clone());
            if let Some(mirror) = self.mirror {
                sum.iter_mut().for_each(|lookup| lookup.reflect(puzzle.plain(), mirror));
                sums.push(sum);
            }
        }
        if puzzle.metric() == SlideMetric::Multi {
            sums = sums.concat().chunks(1).map(Vec::from).collect();
        }
        Ok(RuledHeuristic::new(puzzle, Method::Tables(Arc::new(Sums::new(puzzle, sums)))))
    }
}

impl RuledHeuristic {
    /// Tables of up to 64 MB each, which are chosen for the puzzle. They come from `cache`, or are
    /// built on all cores and put there.
    pub fn small_tables(
        puzzle: &RuledPuzzle,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, HeuristicError> {
        Ok(VariantPlan::new(puzzle, VariantSize::Small)?.build(cache, control)?)
    }

    /// The same with up to 600 MB each.
    pub fn large_tables(
        puzzle: &RuledPuzzle,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, HeuristicError> {
        Ok(VariantPlan::new(puzzle, VariantSize::Large)?.build(cache, control)?)
    }

    /// The greatest sum of tables over `partitions`. Each is a list of patterns that share no tile,
    /// and a pattern has up to eight. Slides cannot be added, so there it is the greatest table.
    pub fn of_partitions(
        puzzle: &RuledPuzzle,
        partitions: &[Vec<Vec<u16>>],
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, HeuristicError> {
        check_cells(puzzle)?;
        let mut plan = VariantPlan { puzzle: puzzle.clone(), partitions: Vec::new(), mirror: None };
        for partition in partitions {
            check_partition(puzzle.shape(), partition, MOST_TILES)?;
            plan.partitions.push(patterns(puzzle, partition));
        }
        Ok(plan.build(cache, control)?)
    }
}
