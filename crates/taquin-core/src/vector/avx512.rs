//! The operations on sixteen words in AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lanes::{Lanes, WordOperation, last_index, unrolled};
use super::registers::{Plain, cast, read_each};

/// Proof that the processor has all that [`Avx512::run`] enables.
#[derive(Clone, Copy)]
pub(super) struct Avx512(());

impl Avx512 {
    /// The first processors with AVX-512 lack VPOPCNTDQ, and keep to eight lanes.
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        use std::arch::is_x86_feature_detected as has;
        (super::avx2::is_detected() && has!("avx512f") && has!("avx512vpopcntdq"))
            .then_some(Self(()))
    }

    /// The items of a gather. The gather instruction is no faster.
    #[inline(always)]
    fn read<T: Copy, U: Copy + Default>(
        self,
        table: &[T],
        indexes: [u32; 16],
        convert: impl Fn(T) -> U,
    ) -> [U; 16] {
        // SAFETY: `self` proves AVX-512. No index is above the table's last after the minimum.
        unsafe {
            let clamped = _mm512_min_epu32(cast(indexes), cast([last_index(table); 16]));
            read_each(table, cast(clamped), convert)
        }
    }
}

// SAFETY: it is 64 bytes of integers.
unsafe impl Plain for __m512i {}

impl Lanes<16> for Avx512 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512vpopcntdq,bmi1,bmi2,popcnt")]
        fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves these features.
        unsafe { with_avx512(work) }
    }

    #[inline(always)]
    fn on_words(self, operation: WordOperation, a: [u32; 16], b: [u32; 16]) -> [u32; 16] {
        let (a, b) = (cast(a), cast(b));
        // SAFETY: `self` proves AVX-512, and these instructions touch no memory.
        cast(unsafe {
            match operation {
                WordOperation::Add => _mm512_add_epi32(a, b),
                WordOperation::Sub => _mm512_sub_epi32(a, b),
                WordOperation::Mul => _mm512_mullo_epi32(a, b),
                WordOperation::And => _mm512_and_si512(a, b),
                WordOperation::Or => _mm512_or_si512(a, b),
                WordOperation::Xor => _mm512_xor_si512(a, b),
                WordOperation::ShiftLeft | WordOperation::ShiftAllLeft => _mm512_sllv_epi32(a, b),
                WordOperation::ShiftRight | WordOperation::ShiftAllRight => _mm512_srlv_epi32(a, b),
            }
        })
    }

    #[inline(always)]
    fn count_ones(self, words: [u32; 16]) -> [u32; 16] {
        // SAFETY: as in `on_words`.
        unsafe { cast(_mm512_popcnt_epi32(cast(words))) }
    }

    #[inline(always)]
    fn top_bits(self, words: [u32; 16]) -> u16 {
        // SAFETY: as in `on_words`.
        unsafe { _mm512_cmplt_epi32_mask(cast(words), cast([0u32; 16])) }
    }

    #[inline(always)]
    fn compress(self, words: [u32; 16], choice: u16) -> [u32; 16] {
        // SAFETY: as in `on_words`.
        unsafe { cast(_mm512_mask_compress_epi32(cast(words), choice, cast(words))) }
    }

    #[inline(always)]
    fn pick(self, table: [u32; 8], indexes: [u32; 16]) -> [u32; 16] {
        // SAFETY: as in `on_words`.
        unsafe { cast(_mm512_permutexvar_epi32(cast(indexes), cast([table; 2]))) }
    }

    #[inline(always)]
    fn gather<T: Copy + Into<u32>>(self, table: &[T], indexes: [u32; 16]) -> [u32; 16] {
        self.read(table, indexes, T::into)
    }

    #[inline(always)]
    fn gather_pairs(self, table: &[[u32; 2]], indexes: [u32; 16]) -> [[u32; 16]; 2] {
        let whole = |[first, second]: [u32; 2]| u64::from(first) | u64::from(second) << 32;
        let [low, high] = cast(self.read(table, indexes, whole));
        let [even, odd]: [[u32; 16]; 2] =
            [unrolled(|at| 2 * at as u32), unrolled(|at| 2 * at as u32 + 1)];
        // SAFETY: as in `on_words`.
        unsafe {
            cast([
                _mm512_permutex2var_epi32(low, cast(even), high),
                _mm512_permutex2var_epi32(low, cast(odd), high),
            ])
        }
    }
}
