//! Pattern databases for any of the rules.
//!
//! A table has a byte for each *placement*: the cells of a few tiles, and of the blank. Its goals are
//! all the placements with each tile in one of its homes.
//!
//! | metric | an entry | several tables |
//! | --- | --- | --- |
//! | slides | all the slides that the placement needs | the greatest, since one slide moves tiles of several |
//! | single moves | what its tiles' moves cost beyond their ways to their nearest homes | the sum, if they share no tile |
//!
//! Leaving out the direct ways keeps the entries small. Costs that are still too large for a byte are
//! counted in a coarser unit, and rounded down.

use std::sync::Arc;

use smallvec::SmallVec;
use taquin_core::{Control, Cost, DEAD_END, Predecessors, Ranked, StateSpace};
use taquin_moves::{RuledPuzzle, SlideMetric, SlidingPuzzle};
use taquin_rank::{Permutations, gcd};
use taquin_tables::store::{Spec, Table, UNREACHED, distances};
use taquin_tables::{Cache, TableError};

use crate::symmetry::Symmetry;

pub(crate) const MOST_CELLS: usize = 32;
pub(crate) const MOST_TILES: usize = 8;
/// No tile costs more units. A placement seldom needs ten detours, so few entries overflow.
const MOST_UNITS: Cost = 24;

/// A value for each cell, or for each tile.
pub(crate) type Bytes = [u8; MOST_CELLS];

/// The placements of so many `tiles` and the blank, which varies fastest.
pub(crate) fn placements(cells: usize, tiles: usize) -> Permutations {
    Permutations::partial(cells, tiles + 1)
        .expect("a pattern has few tiles, and leaves a cell free")
}

/// By cell, the steps from it to the nearest home of `tile`.
pub(crate) fn steps_home(puzzle: &RuledPuzzle, tile: u16) -> Bytes {
    let shape = puzzle.shape();
    let mut steps = [0; MOST_CELLS];
    for (cell, steps) in steps[..shape.cells()].iter_mut().enumerate() {
        *steps = puzzle.homes(tile).map(|home| shape.distance(cell, home)).min().unwrap_or(0) as u8;
    }
    steps
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct VariantPlacement {
    /// Those beyond the pattern's tiles are off the board.
    cells: [u8; MOST_TILES],
    blank: u8,
}

/// Some tiles, as a puzzle of their own.
#[derive(Clone, Debug)]
pub(crate) struct VariantPattern {
    puzzle: RuledPuzzle,
    pub(crate) tiles: Vec<u16>,
    placements: Permutations,
    steps_home: Vec<Bytes>,
    /// By tile, its cost in `unit`s.
    units: Vec<Cost>,
    unit: Cost,
    /// 2 if each step takes a tile nearer to its home or farther, so that detours come in pairs.
    steps_per_detour: Cost,
}

impl VariantPattern {
    /// `tiles` are at most [`MOST_TILES`] different ones, of at most [`MOST_CELLS`].
    pub(crate) fn new(puzzle: &RuledPuzzle, tiles: &[u16]) -> Self {
        let by_home = puzzle.plain().goal().tiles().iter().copied();
        let tiles = Vec::from_iter(by_home.filter(|tile| tiles.contains(tile)));
        let costs = || tiles.iter().map(|&tile| puzzle.cost_of(tile));
        let unit = costs().fold(0, gcd).max(costs().max().unwrap_or(1).div_ceil(MOST_UNITS));
        let has_pairs = puzzle.metric() == SlideMetric::Single
            && tiles.iter().all(|&it| puzzle.homes(it).count() == 1);
        Self {
            puzzle: puzzle.clone(),
            placements: placements(puzzle.shape().cells(), tiles.len()),
            steps_home: tiles.iter().map(|&tile| steps_home(puzzle, tile)).collect(),
            units: costs().map(|cost| cost / unit).collect(),
            unit,
            steps_per_detour: if has_pairs { 2 } else { 1 },
            tiles,
        }
    }

    /// It names cells and not tiles, so goals share the tables that they can.
    pub(crate) fn spec(&self) -> Spec {
        let shape = self.puzzle.shape();
        let kind =
            if self.puzzle.metric() == SlideMetric::Multi { "slides" } else { "costs of detours" };
        let mut tiles = Vec::new();
        for (&tile, units) in self.tiles.iter().zip(&self.units) {
            let is_home = |&cell: &usize| self.puzzle.homes(tile).any(|home| home == cell);
            let homes = (0..shape.cells()).filter(is_home).map(|home| home.to_string());
            tiles.push(format!("{}*{units}", Vec::from_iter(homes).join("|")));
        }
        let blank = self.puzzle.goal().blank();
        let name = format!("{shape} {kind}; blank at {blank}; homes {}", tiles.join(","));
        Spec { name, bytes: self.size() }
    }

    /// Takes its table from `cache`, or builds it on all cores and puts it there.
    pub(crate) fn lookup(&self, cache: &Cache, control: &Control) -> Result<Lookup, TableError> {
        let spec = self.spec();
        Ok(Lookup {
            table: cache.get(&spec, control, || distances(self, &spec.name, control))?,
            tiles: self.tiles.iter().map(|&tile| tile as u8).chain([0]).collect(),
            seen_as: std::array::from_fn(|cell| cell as u8),
            cells: self.puzzle.shape().cells(),
            scale: self.unit * self.steps_per_detour,
        })
    }

    /// The goal with this `number`, whose digits choose the tiles' homes, unless two choose the same.
    fn goal(&self, homes: &[Vec<usize>], mut number: usize) -> Option<VariantPlacement> {
        let mut cells = [u8::MAX; MOST_TILES];
        for (nth, homes) in homes.iter().enumerate() {
            let home = homes[number % homes.len()] as u8;
            number /= homes.len();
            cells[nth] = Some(home).filter(|home| !cells.contains(home))?;
        }
        Some(VariantPlacement { cells, blank: self.puzzle.goal().blank() as u8 })
    }
}

/// Every move can be undone, so the states after a placement are those before it.
impl StateSpace for VariantPattern {
    type State = VariantPlacement;
    type Move = usize;

    fn moves(&self, placement: &VariantPlacement) -> impl Iterator<Item = usize> {
        0..self.predecessors(placement).count()
    }

    fn apply(&self, placement: &mut VariantPlacement, nth: usize) {
        let after = self.predecessors(placement).nth(nth);
        *placement = after.map_or(*placement, |(after, _)| after);
    }

    taquin_core::unguarded_child!();

    fn is_goal(&self, placement: &VariantPlacement) -> bool {
        self.goals().any(|goal| goal == *placement)
    }
}

impl Ranked for VariantPattern {
    fn size(&self) -> Option<u64> {
        Some(self.placements.count())
    }

    #[inline]
    fn rank(&self, placement: &VariantPlacement) -> Option<u64> {
        let places = placement.cells[..self.tiles.len()].iter().copied().chain([placement.blank]);
        Some(Permutations::rank_unchecked(self.puzzle.shape().cells(), places))
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Option<VariantPlacement> {
        let places = self.placements.unrank(rank).ok()?;
        let (&blank, places) = places.split_last()?;
        let cells = std::array::from_fn(|nth| places.get(nth).map_or(u8::MAX, |&it| it as u8));
        Some(VariantPlacement { cells, blank: blank as u8 })
    }
}

impl Predecessors for VariantPattern {
    fn goals(&self) -> impl Iterator<Item = VariantPlacement> {
        let homes: Vec<Vec<usize>> =
            self.tiles.iter().map(|&tile| self.puzzle.homes(tile).collect()).collect();
        (0..homes.iter().map(Vec::len).product())
            .filter_map(move |number| self.goal(&homes, number))
    }

    #[inline]
    fn predecessors(
        &self,
        placement: &VariantPlacement,
    ) -> impl Iterator<Item = (VariantPlacement, Cost)> {
        let rules = &self.puzzle;
        let mut found: SmallVec<[(VariantPlacement, Cost); 8]> = SmallVec::new();
        for (stride, reach) in rules.strides().into_iter().zip(rules.reach(placement.blank.into()))
        {
            let mut earlier = *placement;
            for _ in 0..reach {
                let from = earlier.blank;
                let to = from.wrapping_add_signed(stride as i8);
                let cost = match rules.metric() {
                    SlideMetric::Multi => 1,
                    // In the move itself, the tile goes from `from` to `to`.
                    _ => earlier.cells.iter().position(|&cell| cell == to).map_or(0, |nth| {
                        let steps = &self.steps_home[nth];
                        let wasted =
                            Cost::from(1 + steps[usize::from(to)] - steps[usize::from(from)]);
                        self.units[nth] * (wasted >> (self.steps_per_detour - 1))
                    }),
                };
                earlier = VariantPlacement {
                    cells: earlier.cells.map(|cell| if cell == to { from } else { cell }),
                    blank: to,
                };
                found.push((earlier, cost));
            }
        }
        found.into_iter()
    }
}

/// A table, and how a board is shown to it.
#[derive(Clone, Debug)]
pub(crate) struct Lookup {
    table: Arc<Table>,
    /// The blank comes last.
    pub(crate) tiles: Vec<u8>,
    /// By cell.
    seen_as: Bytes,
    cells: usize,
    /// The cost of an entry of 1.
    scale: Cost,
}

impl Lookup {
    /// Makes it read the board's mirror image. All tiles must differ and cost the same.
    pub(crate) fn reflect(&mut self, plain: &SlidingPuzzle, mirror: Symmetry) {
        self.tiles.iter_mut().for_each(|tile| *tile = mirror.tile(plain, (*tile).into()) as u8);
        (0..self.cells)
            .for_each(|cell| self.seen_as[cell] = mirror.cell(plain.shape(), cell) as u8);
    }

    pub(crate) fn entries(&self) -> &[u8] {
        self.table.bytes()
    }

    /// The index of the board whose tiles are in `cell_of`.
    #[inline(always)]
    pub(crate) fn index(&self, cell_of: &Bytes) -> usize {
        let seen = |&tile: &u8| self.seen_as[usize::from(cell_of[usize::from(tile % 32)] % 32)];
        Permutations::rank_unchecked(self.cells, self.tiles.iter().map(seen)) as usize
    }

    #[inline(always)]
    pub(crate) fn cost(&self, entry: u8) -> Cost {
        if entry == UNREACHED { DEAD_END } else { self.scale * Cost::from(entry) }
    }
}
