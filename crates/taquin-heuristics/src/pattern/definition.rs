//! A pattern, and how its tiles and cells map to those of its table.

use taquin_moves::{SlidingPuzzle, Tiles};

use super::key::Key;
use super::placement::{Placement, PlacementRanking};
use crate::HeuristicError;
use crate::blocks::{CELL_SLOTS, Cells};
use crate::partition::check::check_pattern;
use crate::symmetry::Symmetry;

const NO_PIECE: u16 = u16::MAX;

/// Some of a puzzle's tiles, and which moves a table of them counts.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(super) rules: SlidingPuzzle,
    tiles: Vec<u16>,
    pub(crate) key: Key,
    /// For each cell of the table's board, the puzzle's cell.
    pub(crate) frame: Vec<u16>,
    /// For each tile, the piece that stands for it in the table.
    pieces: Vec<u16>,
    pub(crate) ranking: PlacementRanking,
}

impl Pattern {
    /// A pattern that counts the moves of `tiles` alone, so that disjoint ones add (Korf and
    /// Felner 2002). Its table holds the least cost over all cells of the blank.
    pub fn additive<T: Tiles>(
        puzzle: &SlidingPuzzle<T>,
        tiles: &[u16],
    ) -> Result<Self, HeuristicError> {
        Self::new(puzzle.numbered(), tiles, true)
    }

    /// A pattern that counts every move, to be combined by maximum (Culberson and Schaeffer
    /// 1998). Its table knows where the blank is.
    pub fn counting_all<T: Tiles>(
        puzzle: &SlidingPuzzle<T>,
        tiles: &[u16],
    ) -> Result<Self, HeuristicError> {
        Self::new(puzzle.numbered(), tiles, false)
    }

    fn new(rules: SlidingPuzzle, tiles: &[u16], additive: bool) -> Result<Self, HeuristicError> {
        let shape = rules.shape();
        check_pattern(shape, tiles, usize::MAX)?;
        let ranking = PlacementRanking::new(shape.cells(), tiles.len() + usize::from(!additive))?;
        let homes: Vec<usize> = tiles.iter().map(|&tile| rules.home(tile)).collect();
        let (key, symmetry) = Key::canonical(&rules, &homes, additive);
        let mut frame = vec![0; shape.cells()];
        (0..shape.cells()).for_each(|cell| frame[symmetry.cell(shape, cell)] = cell as u16);
        let mut pieces = vec![NO_PIECE; shape.cells()];
        for (piece, &home) in (0..).zip(&key.homes) {
            pieces[usize::from(rules.goal().tile(frame[home].into()))] = piece;
        }
        if !additive {
            pieces[0] = tiles.len() as u16;
        }
        Ok(Self { rules, tiles: tiles.to_vec(), key, frame, pieces, ranking })
    }

    /// The tiles.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The number of entries in its table, each of one byte.
    pub fn entries(&self) -> u64 {
        self.ranking.entries()
    }

    /// Whether a move of `tile` can change the pattern's value.
    #[inline]
    pub(crate) fn feels(&self, tile: u16) -> bool {
        !self.key.additive || self.piece(tile) != NO_PIECE
    }

    /// The piece that stands for `tile` in the table, if one does.
    pub(super) fn piece_of(&self, tile: u16) -> Option<u16> {
        Some(self.piece(tile)).filter(|&piece| piece != NO_PIECE)
    }

    #[inline]
    fn piece(&self, tile: u16) -> u16 {
        self.pieces.get(usize::from(tile)).copied().unwrap_or(NO_PIECE)
    }

    /// Where the pieces are on the table's board.
    #[inline(always)]
    pub(crate) fn placement(&self, state: &impl Tiles) -> Placement {
        let mut placement = Placement::default();
        for (cell, &real) in (0..).zip(&self.frame) {
            let piece = self.piece(state.tile(real.into()));
            placement.push_if(piece != NO_PIECE, cell, piece);
        }
        placement
    }

    /// The cells of the pieces on the table's board, and the rank of their order, on up to 25
    /// cells. `None` for another puzzle's board.
    #[inline]
    pub(crate) fn set_and_order(&self, state: &impl Tiles) -> Option<(Cells, u16)> {
        let placement = self.placement(state);
        let order = self.ranking.orders.rank(placement.pieces()).ok()? as u16;
        Some((placement.cells().iter().map(|&cell| 1 << cell).sum(), order))
    }

    /// For each of the puzzle's up to 25 cells, the table's. They differ where the table was built
    /// for a turn or mirror image of this pattern.
    pub(crate) fn cells_in_table(&self) -> [u8; CELL_SLOTS] {
        let mut cells = [0; CELL_SLOTS];
        (0..).zip(&self.frame).for_each(|(cell, &real)| cells[usize::from(real)] = cell);
        cells
    }

    /// The mirror image under one of the puzzle's own symmetries. It has the same table.
    pub(super) fn mirrored(&self, symmetry: Symmetry) -> Result<Self, HeuristicError> {
        let tiles = Vec::from_iter(self.tiles.iter().map(|&tile| symmetry.tile(&self.rules, tile)));
        Self::new(self.rules.clone(), &tiles, self.key.additive)
    }
}
