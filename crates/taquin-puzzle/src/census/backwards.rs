//! The moves that a census makes: each that is seen to differ, undone.

use super::colours::Colours;
use crate::canonical::Step;
use crate::moves::Action;
use crate::puzzle::Puzzle;
use crate::shuffles::Shuffles;

pub(super) struct Backwards {
    pub(super) shuffles: Shuffles,
    pub(super) moves: Vec<u16>,
}

impl Backwards {
    pub(super) fn new(puzzle: &Puzzle, colours: &Colours) -> Self {
        let undone = |it: &Action| Action { permutation: it.permutation.inverse(), ..it.clone() };
        let actions = Vec::from_iter(puzzle.rules.actions.iter().map(undone));
        let mut shuffles = Shuffles::new(&puzzle.rules.layout, &actions);
        shuffles.instructions = puzzle.shuffles.instructions;
        Self { shuffles, moves: colours.places.iter().map(|&place| place as u16).collect() }
    }

    /// Each move from each of so many `parents`.
    pub(super) fn steps(&self, parents: usize) -> Vec<Step> {
        let mut steps = Vec::with_capacity(parents * self.moves.len());
        for parent in 0..parents as u32 {
            steps.extend(self.moves.iter().map(|&mv| Step { parent, mv, state: 0 }));
        }
        steps
    }
}
