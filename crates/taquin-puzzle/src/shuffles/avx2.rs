//! What a block goes through, in AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::instructions::Instructions;
use super::{BLOCK, Block, HALF};

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    #[target_feature(enable = "avx2")]
    pub(super) fn new() -> Self {
        Self(())
    }
}

impl Instructions for Avx2 {
    #[inline(always)]
    fn gather<'a>(
        self,
        _: &[Block],
        _: impl Fn() -> &'a [u16; BLOCK],
        halves: &[[u8; HALF]],
        controls: &[Block],
    ) -> Block {
        // SAFETY: `self` proves that the processor has AVX2, and no pointer is involved.
        unsafe {
            let mut block = _mm256_setzero_si256();
            for (&half, &control) in halves.iter().zip(controls) {
                let twice = _mm256_broadcastsi128_si256(cast(half));
                block = _mm256_or_si256(block, _mm256_shuffle_epi8(twice, cast(control)));
            }
            cast(block)
        }
    }

    #[inline(always)]
    fn twist(self, block: Block, &twists: &Block, &moduli: &Block) -> Block {
        // SAFETY: as in `gather`.
        unsafe {
            let bytes = cast(block);
            let room = _mm256_sub_epi8(cast(moduli), cast(twists));
            let wraps = _mm256_cmpeq_epi8(_mm256_max_epu8(bytes, room), bytes);
            let is_unoriented = _mm256_cmpeq_epi8(_mm256_max_epu8(bytes, cast(moduli)), bytes);
            let change = _mm256_sub_epi8(cast(twists), _mm256_and_si256(wraps, cast(moduli)));
            cast(_mm256_add_epi8(bytes, _mm256_andnot_si256(is_unoriented, change)))
        }
    }

    #[inline(always)]
    fn mix(self, sums: [u64; 4], block: Block, &key: &Block) -> [u64; 4] {
        // SAFETY: as in `gather`.
        unsafe {
            let words = _mm256_add_epi32(cast(block), cast(key));
            let products = _mm256_mul_epu32(words, _mm256_srli_epi64::<32>(words));
            cast(_mm256_add_epi64(cast(sums), products))
        }
    }
}
