//! A word for each child of a group, as a column that vectors load.

use std::ops::Index;

use taquin_core::vector::{Lanes, Words};

use crate::batch::BYTE_NUMBERS;

const MOST_LANES: usize = 16;

/// A word for each child, and room for a vector that starts at the last.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Column(pub(super) [u32; BYTE_NUMBERS + MOST_LANES]);

impl Default for Column {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Column {
    /// The words of the children from `N * at` on.
    #[inline(always)]
    pub(super) fn load<V: Lanes<N>, const N: usize>(&self, vectors: V, at: usize) -> Words<V, N> {
        Words::new(vectors, self.0.as_chunks().0[at % (BYTE_NUMBERS / N)])
    }

    #[inline(always)]
    pub(super) fn vector<const N: usize>(&mut self, at: usize) -> &mut [u32; N] {
        &mut self.0.as_chunks_mut().0[at % (BYTE_NUMBERS / N)]
    }

    /// Writes a vector that starts at any child.
    #[inline(always)]
    pub(super) fn store_from<V, const N: usize>(&mut self, child: usize, words: Words<V, N>) {
        self.0[child % BYTE_NUMBERS..][..N].copy_from_slice(&words.lanes);
    }
}

impl Index<u8> for Column {
    type Output = u32;

    #[inline(always)]
    fn index(&self, child: u8) -> &u32 {
        &self.0[usize::from(child)]
    }
}
