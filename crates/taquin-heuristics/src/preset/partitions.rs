//! Which partitions each preset uses.

use std::cmp::Reverse;

use taquin_board::Shape;
use taquin_moves::SlidingPuzzle;

use super::Preset;
use crate::blocks::{Cells, Grid, each};
use crate::symmetry::Symmetry;

/// What a preset is made of.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// Each is up to four patterns, as their home cells, that cover all the tiles. A pattern has up
    /// to eight tiles and leaves out at least two, so that all its placements are solvable.
    pub partitions: Vec<Vec<Vec<usize>>>,
    /// The longest duplicate sequences that are pruned.
    pub automaton: usize,
}

/// Partitions for a square board with the blank in the top left corner, a letter for each pattern.
/// `docs/pattern-databases.md` says how they were chosen.
fn catalogue(preset: Preset, shape: Shape) -> Option<&'static [&'static str]> {
    Some(match (preset, shape.rows(), shape.columns()) {
        (Preset::Small, 4, 4) => &[".aaa aaaa bbbc bbbb"],
        (Preset::Large, 4, 4) => &[".aaa aaaa bbbb bbbb"],
        (_, 5, 5) => &[".aabb aaabb ccabb ccddd ccddd", ".aabb aabbb aabcc dddcc dddcc"],
        _ => return None,
    })
}

impl Recipe {
    pub(super) fn new(preset: Preset, puzzle: &SlidingPuzzle) -> Self {
        let (shape, large) = (puzzle.shape(), preset == Preset::Large);
        let corner = Symmetry::all().find(|symmetry| symmetry.cell(shape, 0) == puzzle.home(0));
        let drawn = |picture: &str, symmetry: Symmetry| {
            let cells_of = |letter| {
                picture
                    .bytes()
                    .filter(|&symbol| symbol != b' ')
                    .zip(0..)
                    .filter(move |&(symbol, _)| symbol == letter)
            };
            let pattern =
                |letter| cells_of(letter).map(|(_, cell)| 1 << symmetry.cell(shape, cell)).sum();
            (b'a'..=b'd').map(pattern).filter(|&cells| cells != 0).collect()
        };
        let (largest, views, automaton) = match shape.cells() {
            cells @ ..=9 => ((cells - 3).min(4), 2, 8),
            ..=12 => (if large { 8 } else { 6 }, 2, 10),
            ..=16 => (if large { 8 } else { 6 }, 4, 12),
            _ => (if large { 7 } else { 6 }, 4, 14),
        };
        let (chosen, views): (Vec<Vec<Cells>>, _) = match catalogue(preset, shape).zip(corner) {
            Some((pictures, corner)) => {
                (pictures.iter().map(|picture| drawn(picture, corner)).collect(), usize::MAX)
            }
            None => (compact_partitions(puzzle, largest), views),
        };
        // A mirror image costs no further table.
        let mut partitions: Vec<Vec<Cells>> = Vec::new();
        for (partition, symmetry) in
            chosen.iter().flat_map(|it| Symmetry::of(puzzle).map(move |symmetry| (it, symmetry)))
        {
            let mut image: Vec<Cells> = partition
                .iter()
                .map(|&cells| {
                    each(cells).map(|cell| 1 << symmetry.cell(shape, cell as usize)).sum()
                })
                .collect();
            image.sort_unstable();
            if partitions.len() < views && !partitions.contains(&image) {
                partitions.push(image);
            }
        }
        let listed = |partition: Vec<Cells>| {
            partition
                .into_iter()
                .map(|cells| each(cells).map(|cell| cell as usize).collect())
                .collect()
        };
        Self { partitions: partitions.into_iter().map(listed).collect(), automaton }
    }
}

/// Partitions cut from paths that wind through bands of the board, those with the most touching
/// pairs in their patterns first. Tiles that belong side by side get in each other's way most.
fn compact_partitions(puzzle: &SlidingPuzzle, largest: usize) -> Vec<Vec<Cells>> {
    let (shape, grid) = (puzzle.shape(), Grid::new(puzzle.shape()));
    let mut partitions: Vec<Vec<Cells>> = Vec::new();
    for (symmetry, band) in
        Symmetry::all().flat_map(|symmetry| [2, 3, 4].map(|band| (symmetry, band)))
    {
        let mut path: Vec<usize> =
            (0..shape.cells()).filter(|&cell| cell != puzzle.home(0)).collect();
        path.sort_by_key(|&cell| {
            let (row, column) = symmetry.shape(shape).position(symmetry.cell(shape, cell));
            (
                row / band,
                if (row / band).is_multiple_of(2) { column as isize } else { -(column as isize) },
                row,
            )
        });
        partitions.push(
            path.chunks(largest).map(|cells| cells.iter().map(|&cell| 1 << cell).sum()).collect(),
        );
    }
    let touching = |&cells: &Cells| grid.moves(cells, cells).count();
    partitions.sort_by_key(|partition| Reverse(partition.iter().map(touching).sum::<usize>()));
    partitions
}
