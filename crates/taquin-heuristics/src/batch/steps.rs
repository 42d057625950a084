//! A batch of children before they are made.
//!
//! An evaluator numbers a child in a byte, and every column has 256 places. So no read or write of a
//! column needs a bounds check.

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};
use taquin_board::Shape;
use taquin_core::vector::{Lanes, Words};
use taquin_moves::BlankMove;

use super::board::ByteBoard;
use crate::blocks::CELL_SLOTS;

pub(crate) const BYTE_NUMBERS: usize = 256;
pub(crate) const MOST_STEPS: usize = 512;
/// Steps are written a vector at a time, so there is room for them after any child.
const SPARE: usize = 8;

/// A value for each child of a batch.
#[derive(Clone, Debug)]
pub struct ByChild<T>([T; BYTE_NUMBERS]);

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
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Step([u8; 4]);

impl Step {
    /// A move of the blank from cell 0, wrapping round, with no tile or parent yet.
    pub(super) fn from_corner(shape: Shape, mv: BlankMove) -> Self {
        let from = mv.offset().0 * shape.columns() as isize + mv.offset().1;
        Self((((from << 8) + ((Self::edge_of(0, mv) as isize) << 16)) as u32).to_le_bytes())
    }

    /// What takes such a step's two cells to a parent's `blank`, when it is added to the word.
    #[inline(always)]
    pub(super) fn offset(blank: usize, parent: usize) -> u32 {
        (parent << 24 | (blank * 0x01_0100)) as u32
    }

    #[inline(always)]
    pub(crate) fn of_word(word: u32) -> Self {
        Self(word.to_le_bytes())
    }

    #[inline(always)]
    pub(crate) fn word(self) -> u32 {
        u32::from_le_bytes(self.0)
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

    /// Makes it on a copy of its parent's board.
    #[inline(always)]
    pub(super) fn make(&self, board: &mut ByteBoard) {
        let [tile, from, edge, _] = &self.0;
        board.slide(*tile, [*from, *edge]);
    }

    // The same, of a vector of steps.

    #[inline(always)]
    pub(crate) fn tiles<V: Lanes<N>, const N: usize>(steps: Words<V, N>) -> Words<V, N> {
        steps.bits(0, 8)
    }

    #[inline(always)]
    pub(super) fn froms<V: Lanes<N>, const N: usize>(steps: Words<V, N>) -> Words<V, N> {
        steps.bits(8, 8)
    }

    #[inline(always)]
    pub(crate) fn edges<V: Lanes<N>, const N: usize>(steps: Words<V, N>) -> Words<V, N> {
        steps.bits(16, 8)
    }

    #[inline(always)]
    pub(crate) fn parents<V: Lanes<N>, const N: usize>(steps: Words<V, N>) -> Words<V, N> {
        steps >> 24
    }
}

/// The children of a batch.
#[derive(Debug)]
pub struct Steps {
    steps: [Step; MOST_STEPS + SPARE],
    /// The first `len` are the numbers of the children that are still within the bound.
    kept: [u8; BYTE_NUMBERS],
    len: usize,
}

impl Default for Steps {
    fn default() -> Self {
        Self { steps: [Step::default(); _], kept: [0; _], len: 0 }
    }
}

impl Steps {
    /// Every child's number.
    pub(crate) const NUMBERS: [u8; BYTE_NUMBERS] = {
        let mut all = [0; BYTE_NUMBERS];
        let mut child = 0;
        while child < BYTE_NUMBERS {
            all[child] = child as u8;
            child += 1;
        }
        all
    };

    /// How many are still within the bound.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The places after so many steps.
    #[inline(always)]
    pub(super) fn room(&mut self, count: usize) -> &mut [Step; SPARE] {
        self.steps[count % MOST_STEPS..].first_chunk_mut().expect("there is room")
    }

    #[inline(always)]
    pub(super) fn keep_first(&mut self, count: usize) {
        (self.kept, self.len) = (Self::NUMBERS, count);
    }

    /// Keeps the `first` so many, and puts the steps of these `words` after them.
    #[inline(always)]
    pub(crate) fn replace(&mut self, first: usize, words: &[u32]) {
        self.steps[first..][..words.len()].copy_from_slice(bytemuck::cast_slice(words));
        self.len = first + words.len();
    }

    /// The children, unless some have been dropped and left gaps.
    #[inline(always)]
    pub(crate) fn all(&self) -> &[Step] {
        &self.steps[..self.len.min(MOST_STEPS)]
    }

    /// Gives each child that was kept a copy of its parent's memo, and lets `update` change that. It also
    /// closes the gaps between their steps.
    #[inline(always)]
    pub(crate) fn inherit<Memo: Copy>(
        &mut self,
        parents: &[Memo],
        children: &mut [Memo],
        update: impl Fn(&mut Memo, u8, &Step),
    ) {
        for (place, (&child, memo)) in self.kept.iter().zip(children).enumerate() {
            let step = &self.steps[usize::from(child)];
            *memo = parents[step.parent()];
            update(memo, child, step);
            self.steps[place] = self.steps[usize::from(child)];
        }
    }

    /// The children that are still within the bound, each with its number.
    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u8, &Step)> {
        let kept = &self.kept[..self.len.min(BYTE_NUMBERS)];
        kept.iter().map(|&child| (child, &self.steps[usize::from(child)]))
    }

    /// As [`retain`](Self::retain), but quicker, before any child has been dropped.
    #[inline(always)]
    pub(crate) fn retain_of_all(&mut self, mut is_kept: impl FnMut(u8, &Step) -> bool) {
        let mut count = 0;
        for (child, step) in self.steps[..self.len.min(BYTE_NUMBERS)].iter().enumerate() {
            self.kept[count % BYTE_NUMBERS] = child as u8;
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
        for &child in &before[..self.len.min(BYTE_NUMBERS)] {
            self.kept[count % BYTE_NUMBERS] = child;
            count += usize::from(is_kept(child));
        }
        self.len = count;
    }
}
