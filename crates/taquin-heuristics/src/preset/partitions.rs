//! A user's own partitions, and finding good ones for a memory budget.

use taquin_core::Control;
use taquin_moves::{SlidingPuzzle, Tiles};

use super::covers;
use super::recipe::{Preset, Recipe, check_suits};
use super::sums::SUMS;
use crate::blocks::{Blocks, Cells, MOST_TILES, each};
use crate::pattern::check_additive;
use crate::symmetry::Symmetry;
use crate::{HeuristicError, Pattern};

/// A further partition seldom saves as many nodes as its lookups cost.
const WORTH_LOOKING_UP: usize = 3;

/// Up to eight partitions of a puzzle's tiles, for
/// [`PresetHeuristic::of_partitions`](crate::PresetHeuristic::of_partitions). It takes the greatest
/// of their sums.
///
/// ```
/// use taquin_heuristics::Partitions;
/// use taquin_moves::{MoveSet, SlidingPuzzle};
///
/// let puzzle = SlidingPuzzle::new("1 2 3/4 5 6/7 8 0".parse()?, MoveSet::USUAL);
/// let both = Partitions::new(&puzzle, &[vec![vec![1, 2, 3], vec![7, 8]]])?.reflected()?;
/// assert_eq!(both.tiles()[1], [vec![1, 4, 7], vec![3, 6]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Partitions {
    puzzle: SlidingPuzzle,
    homes: Vec<Vec<Cells>>,
}

impl Partitions {
    /// Each partition is some patterns of up to eight tiles, with no tile in two. It may leave tiles
    /// out. The puzzle must have the usual moves, on up to 25 cells.
    pub fn new<T: Tiles>(
        puzzle: &SlidingPuzzle<T>,
        partitions: &[Vec<Vec<u16>>],
    ) -> Result<Self, HeuristicError> {
        let puzzle = puzzle.numbered();
        check_suits(&puzzle)?;
        let pattern = |tiles: &Vec<u16>| match tiles.len() {
            count if count > MOST_TILES => Err(HeuristicError::LargePattern { tiles: count }),
            _ => Pattern::additive(&puzzle, tiles),
        };
        let homes_of = |tiles: &Vec<u16>| tiles.iter().map(|&tile| 1 << puzzle.home(tile)).sum();
        let mut homes = Vec::new();
        for partition in partitions {
            check_additive(partition.iter().map(pattern).collect::<Result<Vec<_>, _>>()?.iter())?;
            homes.push(partition.iter().map(homes_of).collect());
        }
        Self::distinct(puzzle, homes)
    }

    fn distinct(puzzle: SlidingPuzzle, all: Vec<Vec<Cells>>) -> Result<Self, HeuristicError> {
        let mut homes: Vec<Vec<Cells>> = Vec::new();
        for partition in all {
            let is_same = |other: &Vec<Cells>| {
                other.len() == partition.len() && partition.iter().all(|it| other.contains(it))
            };
            if !homes.iter().any(is_same) {
                homes.push(partition);
            }
            if homes.len() > SUMS {
                return Err(HeuristicError::ManyPartitions);
            }
        }
        if homes.is_empty() { Err(HeuristicError::Empty) } else { Ok(Self { puzzle, homes }) }
    }

    /// Those that `preset` looks up before it has chosen any for a board.
    pub fn of_preset<T: Tiles>(
        puzzle: &SlidingPuzzle<T>,
        preset: Preset,
    ) -> Result<Self, HeuristicError> {
        let Recipe { puzzle, mut partitions, in_use, .. } =
            Recipe::new(preset, &puzzle.numbered())?;
        partitions.truncate(in_use);
        Self::distinct(puzzle, partitions)
    }

    /// Up to three good partitions whose tables together take at most `bytes`: of the largest
    /// patterns that fit, as compact as can be, and each joining neighbours that the others split.
    ///
    /// The choice may improve from one version to the next.
    pub fn within<T: Tiles>(puzzle: &SlidingPuzzle<T>, bytes: u64) -> Result<Self, HeuristicError> {
        let puzzle = puzzle.numbered();
        check_suits(&puzzle)?;
        let shape = puzzle.shape();
        // By the number of tiles, while one such table fits. Two tiles are left out, since a table
        // of more is half unused.
        let mut sizes = vec![0];
        for tiles in 1..=MOST_TILES.min(shape.cells() - 3) {
            let size = Blocks::new(shape, tiles, &Control::new())?.bytes();
            if size > bytes {
                break;
            }
            sizes.push(size);
        }
        let fits =
            |tables: &[usize]| tables.iter().map(|&tiles| sizes[tiles]).sum::<u64>() <= bytes;
        let of_size = |largest| covers::complementary(&puzzle, largest, WORTH_LOOKING_UP, fits);
        let homes = (1..sizes.len()).rev().map(of_size).find(|homes| !homes.is_empty());
        Ok(Self { homes: homes.ok_or(HeuristicError::SmallBudget { bytes })?, puzzle })
    }

    /// Adds the mirror image of each partition, which needs no further table.
    pub fn reflected(&self) -> Result<Self, HeuristicError> {
        let symmetry = Symmetry::reflection(&self.puzzle)?;
        let cell = |cell: u32| 1 << symmetry.cell(self.puzzle.shape(), cell as usize);
        let image = |partition: &Vec<Cells>| {
            partition.iter().map(|&homes| each(homes).map(cell).sum()).collect()
        };
        let both = self.homes.iter().cloned().chain(self.homes.iter().map(image));
        Self::distinct(self.puzzle.clone(), both.collect())
    }

    /// The tiles of each pattern of each partition.
    pub fn tiles(&self) -> Vec<Vec<Vec<u16>>> {
        let tiles = |&homes: &Cells| {
            let mut tiles =
                Vec::from_iter(each(homes).map(|cell| self.puzzle.goal().tile(cell as usize)));
            tiles.sort_unstable();
            tiles
        };
        self.homes.iter().map(|partition| partition.iter().map(tiles).collect()).collect()
    }

    pub(super) fn recipe(&self) -> Recipe {
        Recipe::of_partitions(&self.puzzle, self.homes.clone())
    }
}
