//! Boards as rows of numbers.

use taquin_board::{Board, BoardError};
use taquin_core::{Encodable, Error};

use crate::move_set::{BlankMove, moves_in};
use crate::{Layout, RuledPuzzle, Slide, SlidingPuzzle, Tiles};

/// A row is the tile in each cell, row by row, with 0 for the blank. It need not be solvable. The moves are
/// those of the move set, in the order U, L, R, D, UL, UR, DL, DR.
impl<T: Tiles> Encodable for SlidingPuzzle<T> {
    #[inline]
    fn row_len(&self) -> usize {
        self.shape().cells()
    }

    #[inline]
    fn value_count(&self) -> usize {
        self.shape().cells()
    }

    #[inline]
    fn encode(&self, state: &T, row: &mut [u16]) {
        row.iter_mut().enumerate().for_each(|(cell, place)| *place = state.tile(cell));
    }

    fn decode(&self, row: &[u16]) -> Result<T, Error> {
        let board = Board::new(self.shape(), row);
        let board = board.map_err(|fault| Error::Input(fault.without_row().into()))?;
        Ok(T::pack(&board).expect("it has the shape of the goal, which fits"))
    }

    fn all_moves(&self) -> impl Iterator<Item = BlankMove> {
        let moves = self.move_set();
        moves_in(u8::MAX).filter(move |&mv| moves.contains(mv))
    }

    #[inline]
    fn apply_to_row(&self, parent: &T, mv: BlankMove, row: &mut [u16]) {
        let blank = parent.blank();
        if let Some(cell) = self.step(blank, mv).filter(|&cell| cell.max(blank) < row.len()) {
            row.swap(blank, cell);
        }
    }
}

/// A row is the [face](Layout::faces) in each cell, row by row, with 0 for the blank. The moves go in the
/// order U, L, R, D, and within each from the shortest slide to the longest.
impl Encodable for RuledPuzzle {
    #[inline]
    fn row_len(&self) -> usize {
        self.shape().cells()
    }

    #[inline]
    fn value_count(&self) -> usize {
        self.shape().cells()
    }

    #[inline]
    fn encode(&self, layout: &Layout, row: &mut [u16]) {
        row.iter_mut().zip(layout.faces()).for_each(|(place, &face)| *place = face);
    }

    fn decode(&self, row: &[u16]) -> Result<Layout, Error> {
        let shape = self.shape();
        if row.len() != shape.cells() {
            return Err(BoardError::CellCount { shape, found: row.len() }.into());
        }
        let mut seen = vec![0; row.len()];
        for &face in row {
            let most = self.tiles_by_face().get(usize::from(face)).map_or(0, Vec::len);
            let fault = match seen.get_mut(usize::from(face)).filter(|_| most > 0) {
                None => format!("no tile has the face {face}"),
                Some(count) if *count == most => {
                    format!("the face {face} appears too often; the goal has {most}")
                }
                Some(count) => {
                    *count += 1;
                    continue;
                }
            };
            return Err(Error::Input(fault.into()));
        }
        // No face is there too often, so each is there as often as in the goal.
        let blank = row.iter().position(|&face| face == 0).unwrap_or(0) as u16;
        Ok(Layout { faces: row.into(), blank })
    }

    fn all_moves(&self) -> impl Iterator<Item = Slide> {
        let [first, last] = [0, self.shape().cells() - 1].map(|corner| self.reach(corner));
        let longest = first.into_iter().zip(last).map(|(one, other)| one.max(other));
        let slides = |(direction, most)| (1..=most).map(move |tiles| Slide::new(direction, tiles));
        Slide::DIRECTIONS.into_iter().zip(longest).flat_map(slides)
    }
}
