//! A batch of children while it is being looked up, and the words that it is packed in.
//!
//! Most children are dropped, so each is at first only two words: the [`Step`] that would make it,
//! and its `f` values. Each [stage](super::stages) in turn evaluates the batch. It looks up the
//! one pattern that the moved tile is in, raises the `f` values if that pattern's value rose, and
//! closes the gaps that the children beyond the bound leave.

use std::ops::{Deref, DerefMut};

use super::bits::Position;
use super::sums::FAgainstBound;
use crate::blocks::Cells;

/// Children are numbered in a byte.
pub(super) const MOST_CHILDREN: usize = 256;
pub(super) const MOST_PARENTS: usize = MOST_CHILDREN / 4;
/// The patterns of a stage.
pub(super) const MOST_SLOTS: usize = 4;
/// A step has places for so many stages. Any further ones make up further *rounds*.
pub(super) const STAGES_PER_ROUND: usize = 4;
/// The words in the widest vector.
pub(super) const LANES: usize = 8;

/// Some bits of a word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    pub(super) lowest: u32,
    pub(super) width: u32,
}

impl Field {
    pub(super) const fn new(lowest: u32, width: u32) -> Self {
        Self { lowest, width }
    }

    /// Its greatest value.
    #[inline(always)]
    pub(super) const fn most(self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    #[inline(always)]
    fn of(self, word: u64) -> usize {
        (word >> self.lowest & self.most()) as usize
    }

    #[inline(always)]
    fn holding(self, value: usize) -> u64 {
        (value as u64) << self.lowest
    }
}

/// Where one pattern stands in one node, on its table's board.
///
/// ```text
///  63         62 61  48 47   32 31  0
/// | value mod 4 |  0   | order | set |
/// ```
///
/// The value is at the top so that adding 1 to it wraps round. Its upper bit is the table's entry.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PatternState(pub(super) u64);

/// The patterns of one stage in one node.
pub(super) type StageState = [PatternState; MOST_SLOTS];

impl PatternState {
    pub(super) const ORDER: Field = Field::new(32, 16);
    pub(super) const VALUE: Field = Field::new(62, 2);
    pub(super) const ENTRY: Field = Field::new(63, 1);

    #[inline(always)]
    pub(super) fn new(set: Cells, order: u16, value: usize) -> Self {
        Self(u64::from(set) | Self::ORDER.holding(order.into()) | Self::VALUE.holding(value))
    }

    pub(super) fn at(position: Position, value: u8) -> Self {
        Self::new(position.set, position.order, value.into())
    }

    #[inline(always)]
    pub(super) fn set(self) -> Cells {
        self.0 as Cells
    }

    #[inline(always)]
    pub(super) fn order(self) -> u16 {
        Self::ORDER.of(self.0) as u16
    }

    #[inline(always)]
    pub(super) fn value(self) -> usize {
        Self::VALUE.of(self.0)
    }

    /// Corrects a state that was made as if its value had risen, given the byte of the table that
    /// has its entry. Also tells whether it did rise.
    ///
    /// The two possible values are 2 apart, so modulo 4 they differ in just the entry's bit.
    #[inline(always)]
    pub(super) fn corrected(self, byte: u8) -> (Self, bool) {
        let entry = usize::from(byte) >> (self.order() % 8);
        let fell = (entry ^ Self::ENTRY.of(self.0)) & 1;
        (Self(self.0 ^ Self::ENTRY.holding(fell)), fell == 0)
    }
}

/// How to make a child from its parent.
///
/// ```text
///  63                      32 31    26 25  24 23  16 15   8 7    0
/// | a place for each stage   | parent | move | tile |  to  | from |
/// ```
///
/// The tile goes `from` one of the puzzle's cells `to` the parent's blank. The parent is counted
/// within the batch. A *place* is a byte: the child's index when that stage began.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step(pub(super) u64);

impl Step {
    pub(super) const FROM: Field = Field::new(0, 8);
    pub(super) const TO: Field = Field::new(8, 8);
    pub(super) const TILE: Field = Field::new(16, 8);
    pub(super) const MOVE: Field = Field::new(24, 2);
    pub(super) const PARENT: Field = Field::new(26, 6);

    #[inline(always)]
    pub(super) fn place(stage: usize) -> Field {
        Field::new(32 + 8 * stage as u32, 8)
    }

    #[inline(always)]
    pub(super) fn get(self, field: Field) -> usize {
        field.of(self.0)
    }

    #[inline(always)]
    pub(super) fn without_places(self) -> Self {
        Self(self.0 % (1 << Self::place(0).lowest))
    }

    /// Fills a field that is still 0.
    #[inline(always)]
    pub(super) fn with(self, field: Field, value: usize) -> Self {
        Self(self.0 | field.holding(value))
    }
}

/// A word for each child, and room for a vector that starts at the last.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Column<T>([T; MOST_CHILDREN + LANES]);

impl<T: Copy + Default> Default for Column<T> {
    fn default() -> Self {
        Self([T::default(); _])
    }
}

impl<T> Deref for Column<T> {
    type Target = [T; MOST_CHILDREN + LANES];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Column<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// The children that are still within the bound.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(super) struct Children {
    pub(super) steps: Column<Step>,
    pub(super) f_values: Column<FAgainstBound>,
    /// By stage of this round, the state of the one pattern that is not as in the parent. These are not moved
    /// when gaps are closed, so a child finds its own by the place in its step.
    pub(super) states: [Column<PatternState>; STAGES_PER_ROUND],
    pub(super) len: usize,
}
