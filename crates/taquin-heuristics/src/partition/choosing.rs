//! The best few partitions for a memory budget, without building a table.
//!
//! A pattern's value is its tiles' Manhattan distance plus the detours that they force on each other.
//! Here a *sample* stands for a board: in it each pair of tiles is in conflict or not, by chance. A
//! partition gains from the conflicts within its patterns, and several partitions gain the greatest of
//! their gains.
//!
//! The candidates do not depend on the budget, which only cuts their list short. So more memory never
//! gets a choice that the samples think worse.

use taquin_core::Random;
use taquin_moves::SlidingPuzzle;

use super::covers::{self, Partition, TableId, TableIds};
use crate::blocks::{Cells, Grid, each};

/// Samples come in words, a bit each.
const WORDS: usize = 32;
const SAMPLES: usize = 64 * WORDS;
/// A candidate must gain this much more than the one before, which saves about a fifth of the nodes. Closer
/// ones could turn out either way.
const CLEARLY_MORE: u32 = SAMPLES as u32 / 7;
/// The best so many covers of each size are tried.
const MOST_COVERS: usize = 400;

/// By sample, the conflicts within a pattern or a partition.
type Gains = [u8; SAMPLES];

/// In which samples each pair of cells' tiles is in conflict.
struct Conflicts {
    cells: usize,
    by_pair: Vec<[u64; WORDS]>,
    /// Further conflicts, which a pattern knows of only if it has all of some cells.
    by_cells: Vec<(Cells, [u64; WORDS])>,
}

impl Conflicts {
    /// The chances were fitted to the mean values of 300 tables, on 3x5, 4x4 and 5x5.
    fn new(puzzle: &SlidingPuzzle) -> Self {
        let shape = puzzle.shape();
        let cells = shape.cells();
        let random = &mut Random::new(0);
        let mut draw = |chance: f64| -> [u64; WORDS] {
            let mut word = || (0..64).map(|bit| u64::from(random.fraction() < chance) << bit).sum();
            [(); WORDS].map(|()| word())
        };
        // On a larger board two tiles meet less often.
        let usual = (18.0 / (cells * cells) as f64).min(0.15);
        let mut by_pair = Vec::new();
        for (one, other) in (0..cells).flat_map(|one| (0..cells).map(move |other| (one, other))) {
            let ((row, column), (other_row, other_column)) =
                (shape.position(one), shape.position(other));
            let weight = match (row.abs_diff(other_row), column.abs_diff(other_column)) {
                (1, 1) => 1.8,
                (0, _) | (_, 0) => 1.0,
                _ => 0.6,
            };
            by_pair.push(draw(weight * usual));
        }
        let grid = Grid::new(shape);
        // The blank's neighbours decide the last moves, and a corner's neighbours can shut its tile out.
        let mut by_cells = vec![(grid.neighbours(1 << puzzle.home(0)), draw(0.6))];
        for cell in 0..cells {
            let neighbours = grid.neighbours(1 << cell);
            if neighbours.count_ones() == 2 {
                by_cells.push((neighbours | 1 << cell, draw(0.1)));
            }
        }
        Self { cells, by_pair, by_cells }
    }

    fn gains(&self, partition: &[Cells]) -> Gains {
        let mut gains = [0; SAMPLES];
        let mut add = |words: &[u64; WORDS]| {
            for (sample, gain) in gains.iter_mut().enumerate() {
                *gain += (words[sample / 64] >> (sample % 64)) as u8 & 1;
            }
        };
        for &pattern in partition {
            for one in each(pattern) {
                let lower = each(pattern & ((1 << one) - 1));
                lower.for_each(|other| {
                    add(&self.by_pair[one as usize * self.cells + other as usize])
                });
            }
            self.by_cells
                .iter()
                .filter(|(cells, _)| cells & !pattern == 0)
                .for_each(|(_, it)| add(it));
        }
        gains
    }
}

struct Cover {
    patterns: Partition,
    tables: Vec<TableId>,
    gains: Gains,
}

/// Some covers, which are looked up together.
struct Candidate<'a> {
    covers: Vec<&'a Cover>,
    /// The total of the greatest gain in each sample.
    gain: u32,
}

impl<'a> Candidate<'a> {
    fn new(covers: Vec<&'a Cover>) -> Self {
        let mut best = [0; SAMPLES];
        for cover in &covers {
            best.iter_mut().zip(cover.gains).for_each(|(best, gain)| *best = gain.max(*best));
        }
        Self { covers, gain: best.iter().map(|&gain| u32::from(gain)).sum() }
    }

    fn and_each_without_one(self) -> Vec<Self> {
        let without =
            |place| Self::new([&self.covers[..place], &self.covers[place + 1..]].concat());
        let mut all = Vec::from_iter((0..self.covers.len()).map(without));
        all.insert(0, self);
        all
    }

    /// The tiles of each table that it needs.
    fn tables(covers: &[&Cover]) -> impl Iterator<Item = usize> {
        let all = move || covers.iter().flat_map(|cover| &cover.tables);
        let is_first =
            move |&(place, table): &(usize, &TableId)| all().take(place).all(|it| it != table);
        all().enumerate().filter(is_first).map(|(_, table)| table.tiles())
    }

    /// Up to `count` of `pool` with at most `most` tables of the `largest` size. Each in turn is the best
    /// beside the others, twice round.
    fn best(pool: &[&'a Cover], count: usize, (largest, most): (usize, usize)) -> Self {
        let mut best = Self::new(Vec::new());
        for turn in 0..2 * count {
            let others = &best.covers.clone()[usize::from(turn >= count).min(best.covers.len())..];
            for &cover in pool {
                let covers = [others, &[cover]].concat();
                if Self::tables(&covers).filter(|&tiles| tiles == largest).count() <= most {
                    let candidate = Self::new(covers);
                    // In the second round an equal one moves the next to the front.
                    let may_tie = turn >= count || best.covers.is_empty();
                    if candidate.gain + u32::from(may_tie) > best.gain {
                        best = candidate;
                    }
                }
            }
        }
        best
    }
}

/// Up to `count` partitions whose tables take at most `bytes`. `sizes` has the bytes of a table by its
/// tiles, for all that fit.
pub(crate) fn within(
    puzzle: &SlidingPuzzle,
    sizes: &[u64],
    bytes: u64,
    count: usize,
) -> Option<Vec<Partition>> {
    let conflicts = Conflicts::new(puzzle);
    let mut ids = TableIds::new(puzzle.shape(), puzzle.home(0));
    let mut all = Vec::new();
    for largest in 1..sizes.len() {
        let has_largest =
            |it: &Partition| it.iter().any(|cells| cells.count_ones() as usize == largest);
        let own =
            covers::most_compact(puzzle, largest).into_iter().filter(has_largest).take(MOST_COVERS);
        all.push(Vec::from_iter(own.map(|patterns| Cover {
            tables: patterns.iter().map(|&it| ids.of(it)).collect(),
            gains: conflicts.gains(&patterns),
            patterns,
        })));
    }
    let mut candidates = Vec::new();
    for largest in 1..sizes.len() {
        let pool = Vec::from_iter(all[largest.saturating_sub(2)..largest].iter().flatten());
        let best =
            [1, 2, 3, 4, 6, usize::MAX].map(|it| Candidate::best(&pool, count, (largest, it)));
        // A last partition may add a table and little gain.
        for candidate in best.into_iter().flat_map(Candidate::and_each_without_one) {
            let tables = Vec::from_iter(Candidate::tables(&candidate.covers));
            let needed: u64 = tables.iter().map(|&tiles| sizes[tiles]).sum();
            if tables.contains(&largest) && needed <= bytes {
                candidates.insert(
                    candidates.partition_point(|&(less, _)| less <= needed),
                    (needed, candidate),
                );
            }
        }
    }
    let mut chosen = &candidates.first()?.1;
    for (_, candidate) in &candidates {
        if candidate.gain >= chosen.gain + CLEARLY_MORE {
            chosen = candidate;
        }
    }
    Some(chosen.covers.iter().map(|cover| cover.patterns.clone()).collect())
}
