//! Every heuristic for other rules, as one type.

use std::sync::Arc;

use taquin_core::{Cost, DEAD_END, Estimate, Heuristic, Ranked};
use taquin_moves::{Layout, RuledPuzzle, Slide, SlideMetric};

use super::distances::Distances;
use super::patterns::{Bytes, Lookup, MOST_CELLS, steps_home};
use crate::error::HeuristicError;

/// A heuristic for one [`RuledPuzzle`]. It is admissible there, and 0 in any other. Clones share
/// their tables.
#[derive(Clone, Debug)]
pub struct RuledHeuristic {
    pub(crate) puzzle: RuledPuzzle,
    distances: Arc<Distances>,
    pub(crate) method: Method,
}

#[derive(Clone, Debug)]
pub(crate) enum Method {
    Hamming,
    Manhattan,
    /// Each tile has one home, and a move changes only its term.
    ManhattanByTile,
    LinearConflict,
    Tables(Arc<Sums>),
    /// By rank.
    Exact(Arc<Vec<Cost>>),
}

/// The greatest of some sums of tables.
#[derive(Debug)]
pub(crate) struct Sums {
    pub(crate) sums: Vec<Vec<Lookup>>,
    /// By tile and cell, the steps to its nearest home. The blank has none.
    pub(crate) steps_home: Vec<Bytes>,
}

impl Sums {
    pub(crate) fn new(puzzle: &RuledPuzzle, sums: Vec<Vec<Lookup>>) -> Self {
        let tiles = (1..puzzle.shape().cells() as u16).map(|tile| steps_home(puzzle, tile));
        Self { sums, steps_home: std::iter::once([0; MOST_CELLS]).chain(tiles).collect() }
    }

    /// The cost of each tile's direct way to its nearest home.
    pub(crate) fn direct_cost(&self, puzzle: &RuledPuzzle, cell_of: &Bytes) -> Cost {
        let tiles = self.steps_home.iter().zip(cell_of).zip(puzzle.costs());
        tiles.map(|((steps, &cell), cost)| cost * Cost::from(steps[usize::from(cell)])).sum()
    }

    fn evaluate(&self, puzzle: &RuledPuzzle, layout: &Layout) -> Cost {
        let cell_of = cells_by_tile(puzzle, layout);
        let read = |lookup: &Lookup| lookup.cost(lookup.entries()[lookup.index(&cell_of)]);
        let sums = self.sums.iter().map(|sum| sum.iter().map(read).fold(0, Cost::saturating_add));
        let counts_slides = puzzle.metric() == SlideMetric::Multi;
        let left_out = if counts_slides { 0 } else { self.direct_cost(puzzle, &cell_of) };
        sums.max().unwrap_or(0).saturating_add(left_out)
    }

    /// A move may renumber tiles that look alike. That changes nothing if no table tells them apart.
    fn keeps_alike_tiles_together(&self, puzzle: &RuledPuzzle) -> bool {
        self.sums.iter().flatten().all(|lookup| {
            let has = |&tile: &u16| lookup.tiles.contains(&(tile as u8));
            let is_whole = |alike: &Vec<u16>| alike.iter().all(has) || !alike.iter().any(has);
            puzzle.tiles_by_face().iter().all(is_whole)
        })
    }
}

/// The cell of each tile. Any numbering of alike tiles gives true bounds.
pub(crate) fn cells_by_tile(puzzle: &RuledPuzzle, layout: &Layout) -> Bytes {
    let mut cell_of = [0; MOST_CELLS];
    for (tile, cell) in puzzle.numbered(layout).into_iter().flatten().zip(0..) {
        cell_of[usize::from(tile)] = cell;
    }
    cell_of
}

impl RuledHeuristic {
    pub(crate) fn new(puzzle: &RuledPuzzle, method: Method) -> Self {
        Self { puzzle: puzzle.clone(), distances: Arc::new(Distances::new(puzzle)), method }
    }

    /// The cost of moving each misplaced tile once.
    pub fn hamming(puzzle: &RuledPuzzle) -> Self {
        Self::new(puzzle, Method::Hamming)
    }

    /// Each tile's way home, times its cost. For slides: the most tiles that must cross one border
    /// between lines, added up over the four directions.
    pub fn manhattan(puzzle: &RuledPuzzle) -> Self {
        let is_by_tile = puzzle.metric() == SlideMetric::Single && !puzzle.has_alike_tiles();
        Self::new(puzzle, if is_by_tile { Method::ManhattanByTile } else { Method::Manhattan })
    }

    /// Manhattan distance, and the cheapest detours that let the tiles of each line pass. It is for
    /// single moves only.
    pub fn linear_conflict(puzzle: &RuledPuzzle) -> Result<Self, HeuristicError> {
        match puzzle.metric() {
            SlideMetric::Single => Ok(Self::new(puzzle, Method::LinearConflict)),
            _ => Err(HeuristicError::Slides { heuristic: "linear conflict" }),
        }
    }
}

impl Heuristic<RuledPuzzle> for RuledHeuristic {
    type Memo = ();

    fn evaluate(&self, puzzle: &RuledPuzzle, layout: &Layout) -> Estimate {
        Estimate::from(match &self.method {
            _ if !self.is_admissible(puzzle) => 0,
            Method::Hamming => self.distances.hamming(layout),
            Method::Manhattan | Method::ManhattanByTile => self.distances.manhattan(layout),
            Method::LinearConflict => self.distances.linear_conflict(layout),
            Method::Tables(sums) => {
                sums.evaluate(puzzle, layout).max(self.distances.manhattan(layout))
            }
            Method::Exact(costs) => puzzle.rank(layout).map_or(DEAD_END, |it| costs[it as usize]),
        })
    }

    #[inline]
    fn update(
        &self,
        puzzle: &RuledPuzzle,
        parent: &Layout,
        estimate: Estimate,
        _: Slide,
        child: &Layout,
    ) -> Estimate {
        if !matches!(self.method, Method::ManhattanByTile) || !self.is_admissible(puzzle) {
            return self.evaluate(puzzle, child);
        }
        let tile = parent.faces()[child.blank()];
        let steps = |cell: usize| puzzle.shape().distance(cell, puzzle.plain().home(tile)) as Cost;
        let cost = puzzle.cost_of(tile);
        (estimate.cost + cost * steps(parent.blank()) - cost * steps(child.blank())).into()
    }

    #[inline]
    fn is_admissible(&self, puzzle: &RuledPuzzle) -> bool {
        // An `Arc` compares its pointers first.
        self.puzzle == *puzzle
    }

    fn is_consistent(&self, puzzle: &RuledPuzzle) -> bool {
        match &self.method {
            Method::Tables(sums) if !sums.keeps_alike_tiles_together(&self.puzzle) => false,
            _ => self.is_admissible(puzzle),
        }
    }
}
