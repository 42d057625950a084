//! Listing the steps that the automaton allows.

use taquin_core::AutomatonState;
use taquin_core::vector::{Vectors, Words};
use taquin_moves::{BlankMove, SlidingPuzzle};

use super::node::Node;
use super::steps::{ByChild, Step, Steps};

/// The most moves from a node with the usual moves and a parent, and from any node.
const USUAL_WIDTH: usize = 3;
const FULL_WIDTH: usize = BlankMove::ALL.len();

/// The moves of a puzzle.
#[derive(Debug)]
pub(super) struct StepLister {
    by_move: [Step; FULL_WIDTH],
    /// By the bits of some of the usual moves, their steps.
    by_choice: [[u32; 8]; 16],
    has_diagonals: bool,
}

impl StepLister {
    pub(super) fn new(rules: &SlidingPuzzle) -> Self {
        let by_move = BlankMove::ALL.map(|mv| Step::from_corner(rules.shape(), mv));
        let mut by_choice = [[0; 8]; 16];
        for (choice, steps) in by_choice.iter_mut().enumerate() {
            for (step, mv) in steps.iter_mut().zip((0..4).filter(|mv| choice >> mv & 1 == 1)) {
                *step = by_move[mv].word();
            }
        }
        Self { by_move, by_choice, has_diagonals: rules.move_set().has_diagonals() }
    }

    /// How many parents' steps always fit in so many `steps`.
    pub(super) fn most_parents(&self, steps: usize) -> usize {
        steps / if self.has_diagonals { FULL_WIDTH } else { USUAL_WIDTH }
    }

    /// Also notes the automaton's state in each parent.
    ///
    /// Each parent writes as many steps as any can have, and counts only the real ones. A loop whose
    /// length followed the board would be mispredicted.
    #[inline(always)]
    pub(super) fn list(
        &self,
        vectors: impl Vectors,
        parents: &[Node],
        automaton: &[AutomatonState],
        states: &mut ByChild<AutomatonState>,
        steps: &mut Steps,
    ) {
        let mut allowed = |parent: usize, node: &Node| {
            states[parent as u8] = automaton[node.transition as usize];
            states[parent as u8].allowed()
        };
        let mut count = 0;
        if self.has_diagonals {
            for (parent, node) in parents.iter().enumerate() {
                let offset = Step::offset(node.board.blank(), parent);
                let allowed = allowed(parent, node);
                for (mv, step) in self.by_move.iter().enumerate() {
                    steps.room(count)[0] = Step::of_word(step.word().wrapping_add(offset));
                    count += usize::from(allowed >> mv & 1);
                }
            }
        } else {
            for (parent, node) in parents.iter().enumerate() {
                let allowed = usize::from(allowed(parent, node)) % 16;
                let offset = Step::offset(node.board.blank(), parent);
                store(Words::new(vectors, self.by_choice[allowed]) + offset, steps.room(count));
                count += allowed.count_ones() as usize;
            }
        }
        let bytes: &[u8] = bytemuck::cast_slice(parents);
        for first in (0..count).step_by(8) {
            let steps = steps.room(first);
            let words = Words::from_fn(vectors, |lane| steps[lane].word());
            let cells = Step::parents(words) * size_of::<Node>() as u32 + Step::froms(words);
            store(words | cells.gather(bytes), steps);
        }
        steps.keep_first(count);
    }
}

#[inline(always)]
fn store<V>(words: Words<V, 8>, steps: &mut [Step; 8]) {
    *steps = bytemuck::cast(words.lanes.map(u32::to_le));
}
