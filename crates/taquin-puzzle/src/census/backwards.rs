//! The moves that a census makes: each that is seen to differ, undone.

use std::sync::Arc;

use super::colours::Colours;
use crate::canonical::Step;
use crate::moves::Move;
use crate::puzzle::Puzzle;
use crate::shuffles::Shuffles;

pub(super) struct Backwards {
    pub(super) shuffles: Arc<Shuffles>,
    pub(super) moves: Vec<u16>,
}

impl Backwards {
    pub(super) fn new(puzzle: &Puzzle, colours: &Colours) -> Self {
        // `backward` has a one-way move inverted in its own place.
        let undoing = |&place: &usize| puzzle.inverse(Move(place as u16)).0;
        Self {
            shuffles: puzzle.backward.clone(),
            moves: colours.places.iter().map(undoing).collect(),
        }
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
