//! Moves as a player makes them: checked, and told in tiles.

use taquin_board::Board;

use crate::{BlankMove, SlidingPuzzle, Tiles};

/// A tile's slide to a neighbouring cell. Cells are numbered row by row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TileMove {
    /// The tile's number.
    pub tile: u16,
    /// The cell that it leaves, which becomes the blank.
    pub from: usize,
    /// The cell that it enters.
    pub to: usize,
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The blank is at that edge.
    #[error("{0} would take the blank off the board")]
    OffBoard(BlankMove),
    /// The puzzle's move set lacks it.
    #[error("{0} is not among this puzzle's moves")]
    NotInSet(BlankMove),
    /// The board has another shape than the puzzle.
    #[error("the board is not of this puzzle's shape")]
    OtherShape,
}

impl<T: Tiles> SlidingPuzzle<T> {
    /// The tile that `mv` would slide on `board`, with its two cells.
    pub fn tile_move(&self, board: &Board, mv: BlankMove) -> Result<TileMove, MoveError> {
        if board.shape() != self.shape() {
            return Err(MoveError::OtherShape);
        } else if !self.move_set().contains(mv) {
            return Err(MoveError::NotInSet(mv));
        }
        let from = self.step(board.blank(), mv).ok_or(MoveError::OffBoard(mv))?;
        Ok(TileMove { tile: board.tiles()[from], from, to: board.blank() })
    }

    /// Makes `mv` if it is legal, and says which tile slid. Otherwise `board` stays as it is.
    ///
    /// ```
    /// use taquin_board::Board;
    /// use taquin_moves::{BlankMove, MoveSet, SlidingPuzzle};
    ///
    /// let puzzle = SlidingPuzzle::new("1 2 3/4 5 6/7 8 0".parse()?, MoveSet::USUAL);
    /// let mut board: Board = "1 2 3/4 5 0/7 8 6".parse()?;
    /// assert!(puzzle.try_apply(&mut board, BlankMove::Right).is_err());
    /// assert_eq!(puzzle.try_apply(&mut board, BlankMove::Down)?.tile, 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_apply(&self, board: &mut Board, mv: BlankMove) -> Result<TileMove, MoveError> {
        self.tile_move(board, mv).inspect(|slid| board.move_blank(slid.from))
    }

    /// The moves that slide the tile in `cell` towards the blank, after every tile between the two.
    /// There are none unless the blank can reach `cell` in a straight line.
    pub fn moves_for_tap(&self, board: &Board, cell: usize) -> Vec<BlankMove> {
        let along = |mv| {
            let line = std::iter::successors(Some(board.blank()), move |&at| self.step(at, mv));
            line.zip(0..).find(|&(at, _)| at == cell).map(|(_, steps)| vec![mv; steps])
        };
        let fits = board.shape() == self.shape();
        self.move_set().iter().filter(|_| fits).find_map(along).unwrap_or_default()
    }
}

impl From<MoveError> for taquin_core::Error {
    fn from(error: MoveError) -> Self {
        Self::Input(error.into())
    }
}
