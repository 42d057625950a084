//! A start of any puzzle, as JSON has it.

use serde_json::Value;
use taquin::cube::Cube;
use taquin::puzzle::{Position, Puzzle};
use taquin::{Board, Encodable, rules::Rules};

pub(crate) struct Start {
    /// What the puzzle's `solve` reads as this start.
    pub(crate) text: String,
    /// Its row of numbers, if it has one.
    pieces: Value,
}

impl Start {
    /// Tiles that look alike have one number, so that equal texts have equal numbers.
    pub(crate) fn of_board(board: &Board, rules: &Rules) -> Self {
        let layout = rules.variant().and_then(|variant| variant.layout(board).ok());
        let pieces = layout.as_ref().map_or(board.tiles(), |layout| layout.faces());
        Self { text: rules.goal().text(board), pieces: pieces.into() }
    }

    pub(crate) fn of_cube(cube: &Cube) -> Self {
        Self { text: cube.facelets(), pieces: cube.pieces().into() }
    }

    pub(crate) fn of_position(position: &Position, puzzle: &Puzzle) -> Self {
        let text = puzzle.unambiguous_text(position);
        let mut row = vec![0; puzzle.row_len()];
        puzzle.encode(position, &mut row);
        Self { text, pieces: puzzle.decode(&row).is_ok().then_some(row).into() }
    }

    pub(crate) fn add_to(self, object: &mut Value) {
        object["start"] = self.text.into();
        object["pieces"] = self.pieces;
    }
}
