//! The vector operations in WebAssembly's SIMD.

use std::arch::wasm32::*;

use super::lanes::{Lanes, WordOperation};
use super::operations::{Portable, Vectors};
use super::registers::{INDEX_BITS, Plain, by_halves, cast};

/// An engine that lacks these instructions refuses the whole module, so there is nothing to detect.
#[derive(Clone, Copy)]
pub(super) struct Simd128;

#[allow(unsafe_code)]
// SAFETY: it is 16 bytes of integers.
unsafe impl Plain for v128 {}

/// One instruction on each half of two vectors.
macro_rules! lanewise {
    ($instruction:ident, $a:expr, $b:expr) => {
        by_halves($a, $b, |a, b| $instruction(a, b))
    };
}

impl Vectors for Simd128 {
    const HAS_SHUFFLE: bool = true;

    #[inline(always)]
    fn shuffle<const N: usize>(self, table: [u8; 16], indexes: [u8; N]) -> [u8; N] {
        by_halves(indexes, [INDEX_BITS; N], |indexes, bits| {
            u8x16_swizzle(cast(table), v128_and(indexes, bits))
        })
    }

    #[inline(always)]
    fn add<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(u8x16_add, a, b)
    }

    #[inline(always)]
    fn sub<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(u8x16_sub, a, b)
    }

    #[inline(always)]
    fn min<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(u8x16_min, a, b)
    }

    #[inline(always)]
    fn at_least<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(u8x16_ge, a, b)
    }

    #[inline(always)]
    fn and<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(v128_and, a, b)
    }

    #[inline(always)]
    fn and_not<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(v128_andnot, a, b)
    }

    #[inline(always)]
    fn or<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(v128_or, a, b)
    }

    #[inline(always)]
    fn bit_mask(self, bytes: [u8; 16], bit: u32) -> usize {
        // Engines on x86 have no shift of bytes, and a wider one gives the same top bits.
        u8x16_bitmask(u64x2_shl(cast(bytes), 7 - bit)).into()
    }

    #[inline(always)]
    fn add_words(self, a: [u8; 32], b: [u8; 32]) -> [u32; 8] {
        cast(lanewise!(u32x4_add, a, b))
    }

    #[inline(always)]
    fn add_products(self, sums: [u64; 4], words: [u32; 8]) -> [u64; 4] {
        let [low, high] = cast(words);
        let even = u32x4_shuffle::<0, 2, 4, 6>(low, high);
        let odd = u32x4_shuffle::<1, 3, 5, 7>(low, high);
        let products = [u64x2_extmul_low_u32x4(even, odd), u64x2_extmul_high_u32x4(even, odd)];
        lanewise!(u64x2_add, sums, cast(products))
    }
}

impl Lanes<8> for Simd128 {
    #[inline(always)]
    fn on_words(self, operation: WordOperation, a: [u32; 8], b: [u32; 8]) -> [u32; 8] {
        match operation {
            WordOperation::Add => lanewise!(u32x4_add, a, b),
            WordOperation::Sub => lanewise!(u32x4_sub, a, b),
            WordOperation::Mul => lanewise!(u32x4_mul, a, b),
            WordOperation::And => lanewise!(v128_and, a, b),
            WordOperation::Or => lanewise!(v128_or, a, b),
            WordOperation::Xor => lanewise!(v128_xor, a, b),
            // No instruction shifts each lane its own way.
            WordOperation::ShiftAllLeft => by_halves(a, a, |a, _| u32x4_shl(a, b[0])),
            WordOperation::ShiftAllRight => by_halves(a, a, |a, _| u32x4_shr(a, b[0])),
            _ => Portable.on_words(operation, a, b),
        }
    }

    #[inline(always)]
    fn count_ones(self, words: [u32; 8]) -> [u32; 8] {
        by_halves(words, words, |words, _| {
            u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(words)))
        })
    }

    #[inline(always)]
    fn top_bits(self, words: [u32; 8]) -> u16 {
        let [low, high] = cast(words);
        (u32x4_bitmask(low) | u32x4_bitmask(high) << 4).into()
    }
}
