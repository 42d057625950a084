//! Choosing patterns for a size of table.
//!
//! Tiles get in one another's way most if their homes are close. So the board is walked in bands of
//! two lines, and cut into runs. The walk begins among the dearest tiles or, failing that, far from
//! the blank's home, so that the short run at its end matters least. A second walk goes by columns.
//! Where the board's mirror image is the same puzzle, that needs no tables of its own.

use std::cmp::Reverse;
use std::sync::Arc;

use taquin_core::{Control, Cost, Error, Ranked};
use taquin_moves::{RuledPuzzle, SlideMetric};
use taquin_tables::{Cache, TableError};

use super::RuledHeuristic;
use super::heuristic::{Method, Sums};
use super::patterns::{Bytes, MOST_CELLS, MOST_TILES, VariantPattern, placements};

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
    pub(crate) puzzle: RuledPuzzle,
    pub(crate) partitions: Vec<Vec<VariantPattern>>,
    /// Each cell's image, if the tables are also to be shown that.
    pub(crate) mirror: Option<Bytes>,
}

pub(crate) fn check_cells(puzzle: &RuledPuzzle) -> Result<(), Error> {
    match puzzle.shape().cells() {
        ..=MOST_CELLS => Ok(()),
        cells => Err(Error::Conflict(format!(
            "under these rules tables are for up to {MOST_CELLS} cells, not {cells}"
        ))),
    }
}

/// A reflection in a diagonal that keeps the blank's home, if every tile is then as good as its twin.
fn mirror(puzzle: &RuledPuzzle) -> Option<Bytes> {
    let shape = puzzle.shape();
    let side = shape.rows();
    let image = |is_flipped: bool| -> Bytes {
        std::array::from_fn(|cell| {
            let (row, column) = shape.position(cell % shape.cells());
            let transposed = column * side + row;
            (if is_flipped { shape.cells() - 1 - transposed } else { transposed }) as u8
        })
    };
    let blank = puzzle.goal().blank();
    let is_even = side == shape.columns() && !puzzle.has_costs() && !puzzle.has_alike_tiles();
    is_even
        .then(|| [false, true].map(image))?
        .into_iter()
        .find(|image| usize::from(image[blank]) == blank)
}

/// The tiles, in the order of a walk along bands of rows, or of columns.
fn walk(puzzle: &RuledPuzzle, by_columns: bool) -> Vec<u16> {
    let shape = puzzle.shape();
    let plain = puzzle.plain();
    let from = |corner: usize| {
        let mut tiles: Vec<u16> = (1..shape.cells() as u16).collect();
        tiles.sort_by_key(|&tile| {
            let (row, column) = shape.position(plain.home(tile));
            let away =
                (row.abs_diff(shape.position(corner).0), column.abs_diff(shape.position(corner).1));
            let (line, along) = if by_columns { (away.1, away.0) } else { away };
            let band = line / 2;
            (band, if band % 2 == 0 { along } else { MOST_CELLS - along }, line)
        });
        tiles
    };
    let merit = |&corner: &usize| {
        let places = from(corner).into_iter().zip(0..);
        let lateness: Cost = places.map(|(tile, place)| puzzle.cost_of(tile) * place).sum();
        (Reverse(lateness), shape.distance(corner, plain.home(0)))
    };
    let corners = [0, shape.columns() - 1, shape.cells() - shape.columns(), shape.cells() - 1];
    from(corners.into_iter().max_by_key(merit).unwrap_or(0))
}

/// `order` in runs of up to `most`. Tiles that look alike stay together where they fit, and go last
/// where they do not, since they then say little.
fn cut(puzzle: &RuledPuzzle, order: &[u16], most: usize) -> Vec<Vec<u16>> {
    let mut groups: Vec<&Vec<u16>> =
        order.iter().map(|&tile| &puzzle.tiles_by_face()[usize::from(tile)]).collect();
    groups.sort_by_key(|alike| alike.len() > most);
    let mut runs: Vec<Vec<u16>> = Vec::new();
    // With more tiles than this of one face, listing the goals would take longer than the build.
    for alike in groups
        .into_iter()
        .filter(|alike| alike.len() <= 2 * most)
        .flat_map(|alike| alike.chunks(most))
    {
        match runs.iter_mut().find(|run| run.len() + alike.len() <= most) {
            Some(run) => run.extend(alike),
            None => runs.push(alike.into()),
        }
    }
    runs
}

impl VariantPlan {
    /// Good tables of this `size`.
    pub fn new(puzzle: &RuledPuzzle, size: VariantSize) -> Result<Self, Error> {
        check_cells(puzzle)?;
        let most = size.tiles(puzzle.shape().cells());
        let mirror = mirror(puzzle);
        let mut partitions: Vec<Vec<VariantPattern>> = Vec::new();
        for by_columns in [false, true].into_iter().take(if mirror.is_some() { 1 } else { 2 }) {
            let order = walk(puzzle, by_columns);
            let mut runs = cut(puzzle, &order, most);
            if puzzle.metric() == SlideMetric::Multi && !puzzle.has_alike_tiles() {
                // These need not be disjoint. So a short last run is filled up, unless it adds little.
                if runs.pop().is_some_and(|last| 2 * last.len() >= most) {
                    runs.push(order[order.len() - most..].into());
                }
            }
            let partition: Vec<VariantPattern> =
                runs.iter().map(|tiles| VariantPattern::new(puzzle, tiles)).collect();
            let is_same = |other: &Vec<VariantPattern>| {
                other.iter().map(|it| &it.tiles).eq(partition.iter().map(|it| &it.tiles))
            };
            if !partitions.iter().any(is_same) {
                partitions.push(partition);
            }
        }
        Ok(Self { puzzle: puzzle.clone(), partitions, mirror })
    }

    /// The entries of all its tables.
    pub fn entries(&self) -> u64 {
        self.partitions.iter().flatten().filter_map(Ranked::size).sum()
    }

    /// Whether `cache` has them all.
    pub fn is_cached(&self, cache: &Cache) -> bool {
        self.partitions.iter().flatten().all(|pattern| cache.has(&pattern.spec()))
    }

    /// Takes the tables from `cache`, or builds them on all cores and puts them there.
    pub fn build(&self, cache: &Cache, control: &Control) -> Result<RuledHeuristic, TableError> {
        let puzzle = &self.puzzle;
        let mut sums = Vec::new();
        for partition in &self.partitions {
            let sum = partition
                .iter()
                .map(|pattern| pattern.lookup(cache, control))
                .collect::<Result<Vec<_>, _>>()?;
            let mirrored =
                self.mirror.map(|image| sum.iter().map(|it| it.mirrored(puzzle, &image)).collect());
            sums.extend(std::iter::once(sum).chain(mirrored));
        }
        if puzzle.metric() == SlideMetric::Multi {
            sums = sums.into_iter().flatten().map(|lookup| vec![lookup]).collect();
        }
        Ok(RuledHeuristic::new(puzzle, Method::Tables(Arc::new(Sums::new(puzzle, sums)))))
    }
}
