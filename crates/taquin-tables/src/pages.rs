//! Zeroed memory for a table, on huge pages where the system grants them.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU64};

use taquin_core::Control;

use crate::TableError;
use crate::checks::{check_interruption, check_memory};

const HUGE_PAGE: usize = 2 << 20;
const CACHE_LINE: usize = 64;

/// Bytes that start on a cache line, and may also be seen as whole words.
pub struct Pages {
    allocation: Box<[u64]>,
    words: Range<usize>,
    len: usize,
}

impl Pages {
    /// `len` zero bytes, or an error before allocation if they would not fit.
    pub fn zeroed(len: u64) -> Result<Self, TableError> {
        check_memory(len)?;
        let refused = || TableError::TooLarge { needed: len, free: 0 };
        let len = usize::try_from(len).map_err(|_| refused())?;
        let alignment = if len >= HUGE_PAGE / 4 { HUGE_PAGE } else { CACHE_LINE };
        let padded = len.checked_next_multiple_of(alignment).ok_or_else(refused)?;
        let mut allocation: Box<[u64]> =
            bytemuck::try_zeroed_slice_box(padded / 8 + alignment / 8).map_err(|()| refused())?;
        let start = allocation.as_ptr().addr().wrapping_neg() % alignment / 8;
        if alignment == HUGE_PAGE {
            ask_for_huge_pages(&mut allocation[start..start + padded / 8]);
        }
        Ok(Self { allocation, words: start..start + len.div_ceil(8), len })
    }

    /// `len` copies of `byte`. Touching a large table's memory takes seconds, so it obeys `control`.
    pub fn filled(len: u64, byte: u8, control: &Control) -> Result<Self, TableError> {
        let mut pages = Self::zeroed(len)?;
        for page in pages.bytes_mut().chunks_mut(HUGE_PAGE) {
            check_interruption(control)?;
            page.fill(byte);
        }
        Ok(pages)
    }

    /// The bytes.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(self.words())[..self.len]
    }

    /// The bytes, for one thread to write.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        let len = self.len;
        &mut bytemuck::cast_slice_mut(self.words_mut())[..len]
    }

    /// The bytes as words, the last of which is padded with zeros.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.allocation[self.words.clone()]
    }

    /// The words, for one thread to write.
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.allocation[self.words.clone()]
    }

    /// The bytes, for many threads to write.
    pub fn atomic_bytes(&mut self) -> &[AtomicU8] {
        // SAFETY: `AtomicU8` has the layout of `u8`, and the borrow of the bytes is exclusive.
        unsafe { &*(std::ptr::from_mut(self.bytes_mut()) as *const [AtomicU8]) }
    }

    /// The words, for many threads to write.
    pub fn atomic_words(&mut self) -> &[AtomicU64] {
        let words = std::ptr::from_mut(self.words_mut()) as *const [AtomicU64];
        assert!(words.cast::<AtomicU64>().is_aligned());
        // SAFETY: `AtomicU64` has the size and values of `u64`, its alignment was just checked,
        // and the borrow of the words is exclusive.
        unsafe { &*words }
    }
}

impl std::fmt::Debug for Pages {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Pages({} bytes)", self.len)
    }
}

/// Random reads in a large table otherwise spend most of their time on address translation.
fn ask_for_huge_pages(_words: &mut [u64]) {
    #[cfg(target_os = "linux")]
    // SAFETY: the range is memory that we own, and this advice does not change its contents.
    unsafe {
        libc::madvise(_words.as_mut_ptr().cast(), size_of_val(_words), libc::MADV_HUGEPAGE);
    }
}
