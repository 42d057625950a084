//! All that a table depends on, in a form that relabelled and mirrored goals share.

use taquin_board::Shape;
use taquin_moves::{MoveSet, SlidingPuzzle};

use crate::symmetry::Symmetry;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub(crate) shape: Shape,
    pub(crate) moves: MoveSet,
    pub(crate) additive: bool,
    pub(crate) blank: usize,
    /// In rising order, which numbers the pieces.
    pub(crate) homes: Vec<usize>,
}

impl Key {
    /// The least of a pattern's eight images, and the symmetry that gives it. Stored tables are
    /// found by this choice, so it must never change.
    pub(super) fn canonical(
        puzzle: &SlidingPuzzle,
        homes: &[usize],
        additive: bool,
    ) -> (Self, Symmetry) {
        let shape = puzzle.shape();
        // Where the blank moves for free and both ways, only its region matters.
        let mut blanks = vec![puzzle.home(0)];
        let mut closed = vec![false; shape.cells()];
        homes.iter().chain(&blanks).for_each(|&cell| closed[cell] = true);
        let mut next = 0;
        while additive && puzzle.move_set() == MoveSet::USUAL && next < blanks.len() {
            let around = puzzle.steps_into(blanks[next]).map(|(cell, _)| cell);
            blanks.extend(around.filter(|&cell| !std::mem::replace(&mut closed[cell], true)));
            next += 1;
        }
        let image = |symmetry: Symmetry| {
            let images = Vec::from_iter(homes.iter().map(|&cell| symmetry.cell(shape, cell)));
            let homes = (0..shape.cells()).filter(|cell| images.contains(cell)).collect();
            let blank = blanks.iter().map(|&cell| symmetry.cell(shape, cell)).min().unwrap_or(0);
            let shape = symmetry.shape(shape);
            let moves = symmetry.moves(puzzle.move_set());
            (Self { shape, moves, additive, blank, homes }, symmetry)
        };
        let order = |(key, _): &(Self, Symmetry)| {
            (key.shape.columns(), key.moves.to_string(), key.homes.clone(), key.blank)
        };
        Symmetry::all().map(image).min_by_key(order).expect("there are eight symmetries")
    }

    /// Its tiles, and the blank too if every move counts.
    pub(crate) fn pieces(&self) -> usize {
        self.homes.len() + usize::from(!self.additive)
    }

    /// The name of its table of some `kind`. The goal is numbered by cell, with the blank's cell
    /// named apart.
    pub(crate) fn name(&self, kind: &str) -> String {
        let Self { shape, moves, blank, homes, .. } = self;
        let homes = homes.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        format!(
            "{shape} {kind}; moves {moves}; goal: blank in cell {blank}, pattern in cells {homes}"
        )
    }
}
