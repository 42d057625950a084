//! Eight or sixteen 32-bit words at once, with the usual operators.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

use super::lanes::{Lanes, WordOperation, unrolled};

/// A word in each of `N` lanes. Arithmetic wraps, and a shift by 32 or more gives 0. The right side
/// of an operator may be one `u32` for all lanes, which for a shift must be below 32.
#[derive(Clone, Copy, Debug)]
pub struct Words<V, const N: usize> {
    vectors: V,
    /// The words.
    pub lanes: [u32; N],
}

impl<V: Lanes<N>, const N: usize> Words<V, N> {
    /// These `lanes`, to be worked on with `vectors`.
    #[inline(always)]
    pub fn new(vectors: V, lanes: [u32; N]) -> Self {
        Self { vectors, lanes }
    }

    /// The word of each lane's number.
    #[inline(always)]
    pub fn from_fn(vectors: V, word: impl Fn(usize) -> u32) -> Self {
        Self::new(vectors, unrolled(word))
    }

    #[inline(always)]
    fn with(self, lanes: [u32; N]) -> Self {
        Self { lanes, ..self }
    }

    /// For each word, the bit of that number.
    #[inline(always)]
    #[must_use]
    pub fn as_bit(self) -> Self {
        self.with([1; N]) << self
    }

    /// So many bits of each word, from the `lowest` up.
    #[inline(always)]
    #[must_use]
    pub fn bits(self, lowest: u32, width: u32) -> Self {
        self >> lowest & ((1 << width) - 1)
    }

    /// The bits that are set in each word.
    #[inline(always)]
    #[must_use]
    pub fn count_ones(self) -> Self {
        self.with(self.vectors.count_ones(self.lanes))
    }

    /// The top bit of each lane, the first lowest.
    #[inline(always)]
    pub fn top_bits(self) -> u16 {
        self.vectors.top_bits(self.lanes)
    }

    /// `table[word % 8]` for each word.
    #[inline(always)]
    #[must_use]
    pub fn pick(self, table: [u32; 8]) -> Self {
        self.with(self.vectors.pick(table, self.lanes))
    }

    /// The lanes that have a bit in `choice`, in order. What follows them means nothing.
    #[inline(always)]
    #[must_use]
    pub fn compress(self, choice: u16) -> Self {
        self.with(self.vectors.compress(self.lanes, choice))
    }

    /// The item of `table` at each word, or its last where a word is too high. It panics if the table
    /// is empty.
    #[inline(always)]
    #[must_use]
    pub fn gather<T: Copy + Into<u32>>(self, table: &[T]) -> Self {
        self.with(self.vectors.gather(table, self.lanes))
    }

    /// As [`gather`](Self::gather), for the first and the second words of pairs.
    #[inline(always)]
    pub fn gather_pairs(self, table: &[[u32; 2]]) -> [Self; 2] {
        let [firsts, seconds] = self.vectors.gather_pairs(table, self.lanes);
        [self.with(firsts), self.with(seconds)]
    }
}

macro_rules! operators {
    ($($name:ident::$method:ident is $operation:ident or $with_one:ident),*) => {$(
        impl<V: Lanes<N>, const N: usize> $name for Words<V, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.with(self.vectors.on_words(WordOperation::$operation, self.lanes, other.lanes))
            }
        }

        impl<V: Lanes<N>, const N: usize> $name<u32> for Words<V, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u32) -> Self {
                self.with(self.vectors.on_words(WordOperation::$with_one, self.lanes, unrolled(|_| other)))
            }
        }
    )*};
}

operators!(
    Add::add is Add or Add,
    Sub::sub is Sub or Sub,
    Mul::mul is Mul or Mul,
    BitAnd::bitand is And or And,
    BitOr::bitor is Or or Or,
    BitXor::bitxor is Xor or Xor,
    Shl::shl is ShiftLeft or ShiftAllLeft,
    Shr::shr is ShiftRight or ShiftAllRight
);
