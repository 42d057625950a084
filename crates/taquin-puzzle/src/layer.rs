//! Positions in batches, as searches and builds hold them.

use crate::canonical::Step;
use crate::puzzle::Puzzle;
use crate::shuffles::{Block, Shuffles};

/// About this many reads are in flight at once.
const CHILDREN_PER_BATCH: usize = 1024;

/// The parents in a batch of `puzzle`.
pub(crate) fn batch_size(puzzle: &Puzzle) -> usize {
    (CHILDREN_PER_BATCH / puzzle.rules.actions.len()).max(4)
}

/// Positions at one depth, each with the step that made it.
#[derive(Debug, Default)]
pub(crate) struct Layer {
    pub(crate) positions: Vec<Block>,
    pub(crate) steps: Vec<Step>,
}

impl Layer {
    pub(crate) fn root(position: &[Block]) -> Self {
        Self { positions: position.to_vec(), steps: vec![Step::default()] }
    }

    /// Makes the position of each of its steps. Those after the last are left over from before.
    #[inline]
    pub(crate) fn make(&mut self, shuffles: &Shuffles, parents: &Layer) {
        let blocks = self.steps.len() * shuffles.width();
        self.positions.resize(blocks.max(self.positions.len()), Block::default());
        shuffles.make(&parents.positions, &self.steps, &mut self.positions);
    }
}
