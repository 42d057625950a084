//! Partitions for the variants of the rules.
//!
//! Tiles get in one another's way most if their homes are close. So the board is walked in bands of
//! two lines, and cut into runs. The walk begins among the dearest tiles or, failing that, far from
//! the blank's home, so that the short run at its end matters least.

use std::cmp::Reverse;

use taquin_core::Cost;
use taquin_moves::{RuledPuzzle, SlideMetric};

/// Patterns of up to `most` tiles, along bands of rows or of columns.
pub(crate) fn partition(puzzle: &RuledPuzzle, most: usize, by_columns: bool) -> Vec<Vec<u16>> {
    let shape = puzzle.shape();
    let merit = |&corner: &usize| {
        let places = walk(puzzle, corner, by_columns).into_iter().zip(0..);
        let lateness: Cost = places.map(|(tile, place)| puzzle.cost_of(tile) * place).sum();
        (Reverse(lateness), shape.distance(corner, puzzle.plain().home(0)))
    };
    let corners = [0, shape.columns() - 1, shape.cells() - shape.columns(), shape.cells() - 1];
    let order = walk(puzzle, corners.into_iter().max_by_key(merit).unwrap_or(0), by_columns);
    let mut runs = cut(puzzle, &order, most);
    if puzzle.metric() == SlideMetric::Multi && !puzzle.has_alike_tiles() {
        // These need not be disjoint. So a short last run is filled up, unless it adds little.
        if runs.pop().is_some_and(|last| 2 * last.len() >= most) {
            runs.push(order[order.len() - most..].into());
        }
    }
    runs
}

/// The tiles, as a walk from `corner` meets their homes. It turns round after each band.
fn walk(puzzle: &RuledPuzzle, corner: usize, by_columns: bool) -> Vec<u16> {
    let shape = puzzle.shape();
    let oriented = |one, other| if by_columns { (other, one) } else { (one, other) };
    let (lines, length) = oriented(shape.rows(), shape.columns());
    let (corner_row, corner_column) = shape.position(corner);
    let mut tiles = Vec::new();
    for band in 0..lines.div_ceil(2) {
        for step in 0..length {
            for line in 2 * band..lines.min(2 * band + 2) {
                let (down, right) =
                    oriented(line, if band % 2 == 0 { step } else { length - 1 - step });
                let cell =
                    corner_row.abs_diff(down) * shape.columns() + corner_column.abs_diff(right);
                tiles.push(puzzle.plain().goal().tiles()[cell]);
            }
        }
    }
    tiles.retain(|&tile| tile != 0);
    tiles
}

/// `order` in runs of up to `most`. Tiles that look alike stay together where they fit, and go last
/// where they do not, since they then say little.
fn cut(puzzle: &RuledPuzzle, order: &[u16], most: usize) -> Vec<Vec<u16>> {
    let mut runs: Vec<Vec<u16>> = Vec::new();
    // With more tiles than this of one face, listing the goals would take longer than the build.
    for sizes in [1..most + 1, most + 1..2 * most + 1] {
        let groups = order.iter().map(|&tile| &puzzle.tiles_by_face()[usize::from(tile)]);
        for group in groups.filter(|alike| sizes.contains(&alike.len())) {
            for alike in group.chunks(most) {
                match runs.iter_mut().find(|run| run.len() + alike.len() <= most) {
                    Some(run) => run.extend_from_slice(alike),
                    None => runs.push(alike.into()),
                }
            }
        }
    }
    runs
}
