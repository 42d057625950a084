//! The vector operations in AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lanes::{Lanes, WordOperation, last_index};
use super::operations::Vectors;
use super::registers::{Plain, cast, read_each};

/// Whether the processor has all that [`Avx2::run`] enables.
pub(super) fn is_detected() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
}

/// Proof that the processor has AVX2, BMI1, BMI2 and POPCNT.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    /// # Safety
    ///
    /// [`is_detected`] must hold.
    #[inline(always)]
    pub(super) unsafe fn new_unchecked() -> Self {
        Self(())
    }

    /// The items of a gather. Eight plain loads are faster than the gather instruction, on some
    /// processors several times.
    #[inline(always)]
    fn read<T: Copy, U: Copy + Default>(
        self,
        table: &[T],
        indexes: [u32; 8],
        convert: impl Fn(T) -> U,
    ) -> [U; 8] {
        // SAFETY: `self` proves AVX2. No index is above the table's last after the minimum.
        unsafe {
            let clamped = _mm256_min_epu32(cast(indexes), cast([last_index(table); 8]));
            read_each(table, cast(clamped), convert)
        }
    }
}

// SAFETY: it is 16 bytes of integers.
unsafe impl Plain for __m128i {}
// SAFETY: it is 32 bytes of integers.
unsafe impl Plain for __m256i {}

/// One instruction on two `[u8; N]`, in its form for 16 bytes or for 32. It is for methods of [`Avx2`].
macro_rules! by_width {
    ($narrow:ident, $wide:ident, $a:expr, $b:expr) => {
        // SAFETY: the method's `self` proves AVX2, and these instructions touch no memory.
        unsafe {
            if N == 16 {
                cast($narrow(cast($a), cast($b)))
            } else {
                cast($wide(cast($a), cast($b)))
            }
        }
    };
}

impl Vectors for Avx2 {
    const HAS_SHUFFLE: bool = true;

    #[inline(always)]
    fn shuffle<const N: usize>(self, table: [u8; 16], indexes: [u8; N]) -> [u8; N] {
        // SAFETY: `self` proves AVX2, and these instructions touch no memory.
        unsafe {
            if N == 16 {
                return cast(_mm_shuffle_epi8(cast(table), cast(indexes)));
            }
            // Each half of the indexes reads its own half of the register.
            cast(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(table)), cast(indexes)))
        }
    }

    #[inline(always)]
    fn add<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        by_width!(_mm_add_epi8, _mm256_add_epi8, a, b)
    }

    #[inline(always)]
    fn sub<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        by_width!(_mm_sub_epi8, _mm256_sub_epi8, a, b)
    }

    #[inline(always)]
    fn min<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        by_width!(_mm_min_epu8, _mm256_min_epu8, a, b)
    }

    #[inline(always)]
    fn at_least<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        // The only comparison of order is signed.
        let least = self.min(a, b);
        by_width!(_mm_cmpeq_epi8, _mm256_cmpeq_epi8, least, b)
    }

    #[inline(always)]
    fn and<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        by_width!(_mm_and_si128, _mm256_and_si256, a, b)
    }

    #[inline(always)]
    fn and_not<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        by_width!(_mm_andnot_si128, _mm256_andnot_si256, b, a)
    }

    #[inline(always)]
    fn or<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        by_width!(_mm_or_si128, _mm256_or_si256, a, b)
    }

    #[inline(always)]
    fn bit_mask(self, bytes: [u8; 16], bit: u32) -> usize {
        // SAFETY: as in `shuffle`.
        unsafe {
            let at_top = _mm_sll_epi64(cast(bytes), _mm_cvtsi32_si128(7 - bit as i32));
            _mm_movemask_epi8(at_top) as usize
        }
    }

    #[inline(always)]
    fn nonzero_mask(self, bytes: [u8; 32]) -> u32 {
        // SAFETY: as in `shuffle`.
        !unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(cast(bytes), _mm256_setzero_si256())) }
            as u32
    }

    #[inline(always)]
    fn add_words(self, a: [u8; 32], b: [u8; 32]) -> [u32; 8] {
        // SAFETY: as in `shuffle`.
        unsafe { cast(_mm256_add_epi32(cast(a), cast(b))) }
    }

    #[inline(always)]
    fn add_products(self, sums: [u64; 4], words: [u32; 8]) -> [u64; 4] {
        // SAFETY: as in `shuffle`.
        unsafe {
            let products = _mm256_mul_epu32(cast(words), _mm256_srli_epi64::<32>(cast(words)));
            cast(_mm256_add_epi64(cast(sums), products))
        }
    }
}

impl Lanes<8> for Avx2 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves these features.
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    fn on_words(self, operation: WordOperation, a: [u32; 8], b: [u32; 8]) -> [u32; 8] {
        let (a, b) = (cast(a), cast(b));
        // SAFETY: as in `shuffle`.
        cast(unsafe {
            match operation {
                WordOperation::Add => _mm256_add_epi32(a, b),
                WordOperation::Sub => _mm256_sub_epi32(a, b),
                WordOperation::Mul => _mm256_mullo_epi32(a, b),
                WordOperation::And => _mm256_and_si256(a, b),
                WordOperation::Or => _mm256_or_si256(a, b),
                WordOperation::Xor => _mm256_xor_si256(a, b),
                WordOperation::ShiftLeft | WordOperation::ShiftAllLeft => _mm256_sllv_epi32(a, b),
                WordOperation::ShiftRight | WordOperation::ShiftAllRight => _mm256_srlv_epi32(a, b),
            }
        })
    }

    #[inline(always)]
    fn count_ones(self, words: [u32; 8]) -> [u32; 8] {
        const IN_NIBBLE: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let high = self.on_words(WordOperation::ShiftRight, words, [4; 8]);
        let low = self.shuffle(IN_NIBBLE, self.and(cast(words), [15; 32]));
        let in_bytes = self.add(low, self.shuffle(IN_NIBBLE, self.and(cast(high), [15; 32])));
        // SAFETY: as in `shuffle`.
        unsafe {
            let in_halves = _mm256_maddubs_epi16(cast(in_bytes), _mm256_set1_epi8(1));
            cast(_mm256_madd_epi16(in_halves, _mm256_set1_epi16(1)))
        }
    }

    #[inline(always)]
    fn top_bits(self, words: [u32; 8]) -> u16 {
        // SAFETY: as in `shuffle`.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(cast(words))) as u16 }
    }

    #[inline(always)]
    fn pick(self, table: [u32; 8], indexes: [u32; 8]) -> [u32; 8] {
        // SAFETY: as in `shuffle`.
        unsafe { cast(_mm256_permutevar8x32_epi32(cast(table), cast(indexes))) }
    }

    #[inline(always)]
    fn gather<T: Copy + Into<u32>>(self, table: &[T], indexes: [u32; 8]) -> [u32; 8] {
        self.read(table, indexes, T::into)
    }

    #[inline(always)]
    fn gather_pairs(self, table: &[[u32; 2]], indexes: [u32; 8]) -> [[u32; 8]; 2] {
        let whole = |[first, second]: [u32; 2]| u64::from(first) | u64::from(second) << 32;
        let [a, b, c, d, e, f, g, h] = self.read(table, indexes, whole);
        // SAFETY: as in `shuffle`.
        unsafe {
            // The shuffle takes two words of each operand's half.
            let one = _mm256_castsi256_ps(cast([a, b, e, f]));
            let other = _mm256_castsi256_ps(cast([c, d, g, h]));
            let firsts = _mm256_shuffle_ps::<0b10_00_10_00>(one, other);
            let seconds = _mm256_shuffle_ps::<0b11_01_11_01>(one, other);
            [cast(_mm256_castps_si256(firsts)), cast(_mm256_castps_si256(seconds))]
        }
    }
}
