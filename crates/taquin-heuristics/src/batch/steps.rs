//! A batch of children before they are made.
//!
//! A child is numbered in a byte, and every column has 256 places. So no read or write of a column
//! needs a bounds check.

use std::ops::{Index, IndexMut};

use taquin_moves::{BlankMove, SlidingPuzzle};

use crate::blocks::CELL_SLOTS;
use crate::byte_board::ByteBoard;

const MOST_STEPS: usize = 256;
/// The most moves from a node with the usual moves and a parent, and from any node.
const USUAL_WIDTH: usize = 3;
const FULL_WIDTH: usize = BlankMove::ALL.len();

/// A value for each child of a batch.
#[derive(Clone, Debug)]
pub struct ByChild<T>([T; MOST_STEPS]);

impl<T: Copy> ByChild<T> {
    pub(crate) fn filled(value: T) -> Self {
        Self([value; _])
    }
}

impl<T: Copy + Default> Default for ByChild<T> {
    fn default() -> Self {
        Self::filled(T::default())
    }
}

impl<T> Index<u8> for ByChild<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, child: u8) -> &T {
        &self.0[usize::from(child)]
    }
}

impl<T> IndexMut<u8> for ByChild<T> {
    #[inline(always)]
    fn index_mut(&mut self, child: u8) -> &mut T {
        &mut self.0[usize::from(child)]
    }
}

/// How to make a child from its parent: a tile goes from one cell to the parent's blank.
///
/// ```text
/// byte   0      1        2         3
///     | tile | from | to | move | parent |
///                     0-4  5-7
/// ```
///
/// The parent is counted within the batch.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
pub struct Step([u8; 4]);

impl Step {
    /// A step with no tile or parent yet.
    fn blank(from: usize, to: usize, mv: BlankMove) -> Self {
        Self([0, from as u8, Self::edge_of(to, mv) as u8, 0])
    }

    #[inline(always)]
    fn filled(self, tile: usize, parent: usize) -> Self {
        Self((u32::from_le_bytes(self.0) + tile as u32 + ((parent as u32) << 24)).to_le_bytes())
    }

    pub(crate) fn edge_of(to: usize, mv: BlankMove) -> usize {
        to + CELL_SLOTS * mv as usize
    }

    #[inline(always)]
    pub(crate) fn tile(&self) -> usize {
        usize::from(self.0[0]) % CELL_SLOTS
    }

    #[inline(always)]
    pub(crate) fn from(&self) -> usize {
        usize::from(self.0[1]) % CELL_SLOTS
    }

    /// One number below 256 for the two cells and the move.
    #[inline(always)]
    pub(crate) fn edge(&self) -> usize {
        self.0[2].into()
    }

    #[inline(always)]
    pub(crate) fn to(&self) -> usize {
        self.edge() % CELL_SLOTS
    }

    /// An index in [`BlankMove::ALL`].
    #[inline(always)]
    pub(crate) fn mv(&self) -> usize {
        self.edge() / CELL_SLOTS
    }

    #[inline(always)]
    pub(crate) fn parent(&self) -> usize {
        self.0[3].into()
    }
}

/// The children of a batch.
#[derive(Debug)]
pub struct Steps {
    /// A parent's steps are written together, so there is room for them after any child.
    steps: [Step; MOST_STEPS + FULL_WIDTH],
    /// The first `len` are the numbers of the children that are still within the bound.
    kept: [u8; MOST_STEPS],
    len: usize,
}

impl Default for Steps {
    fn default() -> Self {
        Self { steps: [Step::default(); _], kept: [0; _], len: 0 }
    }
}

impl Steps {
    /// The children that are still within the bound, each with its number.
    #[inline(always)]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (u8, &Step)> {
        let kept = &self.kept[..self.len.min(MOST_STEPS)];
        kept.iter().map(|&child| (child, &self.steps[usize::from(child)]))
    }

    /// As [`retain`](Self::retain), but quicker, before any child has been dropped.
    #[inline(always)]
    pub(crate) fn retain_of_all(&mut self, mut is_kept: impl FnMut(u8, &Step) -> bool) {
        let mut count = 0;
        for (child, step) in self.steps[..self.len.min(MOST_STEPS)].iter().enumerate() {
            self.kept[count % MOST_STEPS] = child as u8;
            count += usize::from(is_kept(child as u8, step));
        }
        self.len = count;
    }

    /// Keeps the children that `is_kept` accepts. Each is written after the last that was kept, and
    /// counted or not, so that nothing branches on it.
    #[inline(always)]
    pub(crate) fn retain(&mut self, mut is_kept: impl FnMut(u8) -> bool) {
        let before = self.kept;
        let mut count = 0;
        for &child in &before[..self.len.min(MOST_STEPS)] {
            self.kept[count % MOST_STEPS] = child;
            count += usize::from(is_kept(child));
        }
        self.len = count;
    }
}

/// The moves from one cell but for the way back.
#[derive(Clone, Copy, Debug, Default)]
struct Onward {
    steps: [Step; FULL_WIDTH],
    count: u32,
}

/// The moves of a puzzle.
#[derive(Debug)]
pub(super) struct StepLister {
    /// By the last move, and then by the blank's cell.
    onward: Box<[[Onward; CELL_SLOTS]; FULL_WIDTH + 1]>,
    has_diagonals: bool,
}

impl StepLister {
    pub(super) fn new(rules: &SlidingPuzzle) -> Self {
        let mut onward = Box::new([[Onward::default(); CELL_SLOTS]; FULL_WIDTH + 1]);
        for (last_move, by_blank) in onward.iter_mut().enumerate() {
            let back = BlankMove::ALL.get(last_move).map(|mv| mv.opposite());
            for (blank, Onward { steps, count }) in by_blank.iter_mut().enumerate() {
                for mv in rules.move_set().iter().filter(|&mv| Some(mv) != back) {
                    let Some(from) = rules.step(blank, mv) else { continue };
                    steps[*count as usize] = Step::blank(from, blank, mv);
                    *count += 1;
                }
            }
        }
        Self { onward, has_diagonals: rules.move_set().has_diagonals() }
    }

    /// How many parents' steps always fit in a batch.
    pub(super) fn most_parents(&self) -> usize {
        MOST_STEPS / if self.has_diagonals { FULL_WIDTH } else { USUAL_WIDTH }
    }

    #[inline(always)]
    pub(super) fn list<'b>(
        &self,
        parents: impl Iterator<Item = &'b ByteBoard>,
        is_start: bool,
        steps: &mut Steps,
    ) {
        if self.has_diagonals || is_start {
            self.list_up_to::<FULL_WIDTH>(parents, steps);
        } else {
            self.list_up_to::<USUAL_WIDTH>(parents, steps);
        }
        steps.kept = const {
            let mut all = [0; MOST_STEPS];
            let mut child = 0;
            while child < MOST_STEPS {
                all[child] = child as u8;
                child += 1;
            }
            all
        };
    }

    /// Writes `WIDTH` steps for each parent, and counts only the real ones. A loop whose length
    /// followed the board would be mispredicted.
    #[inline(always)]
    fn list_up_to<'b, const WIDTH: usize>(
        &self,
        parents: impl Iterator<Item = &'b ByteBoard>,
        steps: &mut Steps,
    ) {
        let onward = &*self.onward;
        let mut count = 0;
        for (parent, board) in parents.enumerate() {
            let onward = &onward[board.last_move()][board.blank()];
            let written = &mut steps.steps[count % MOST_STEPS..][..WIDTH];
            for (written, step) in written.iter_mut().zip(&onward.steps) {
                *written = step.filled(board.tile(step.from()), parent);
            }
            count += onward.count as usize;
        }
        steps.len = count;
    }
}
