//! Partitions that are drawn: the rows of a square board, with the blank at the top left and a letter
//! for each pattern.

use taquin_moves::SlidingPuzzle;

use crate::symmetry::Symmetry;

/// The tiles of each pattern of `picture`, turned so that its blank is in the blank's home. `None` if
/// the board has another shape, or that home is no corner.
pub(crate) fn tiles(picture: &str, puzzle: &SlidingPuzzle) -> Option<Vec<Vec<u16>>> {
    let shape = puzzle.shape();
    let side = picture.bytes().position(|symbol| symbol == b' ')?;
    let turn = Symmetry::taking(shape, 0, puzzle.home(0))
        .filter(|_| (shape.rows(), shape.columns()) == (side, side))?;
    let mut patterns = Vec::new();
    for (cell, letter) in picture.bytes().filter(|&symbol| symbol != b' ').enumerate().skip(1) {
        let pattern = usize::from(letter - b'a');
        patterns.resize(patterns.len().max(pattern + 1), Vec::new());
        patterns[pattern].push(puzzle.goal().tiles()[turn.cell(shape, cell)]);
    }
    Some(patterns)
}
