//! The vector operations in NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::lanes::Lanes;
use super::operations::Vectors;
use super::registers::{INDEX_BITS, Plain, by_halves, cast};

/// This module is compiled only for targets that have NEON, so there is nothing to detect.
#[derive(Clone, Copy)]
pub(super) struct Neon;

// SAFETY: it is 16 bytes of integers.
unsafe impl Plain for uint8x16_t {}
// SAFETY: as above.
unsafe impl Plain for uint32x4_t {}
// SAFETY: as above.
unsafe impl Plain for uint64x2_t {}

/// One instruction on each half of two vectors.
macro_rules! lanewise {
    ($instruction:ident, $a:expr, $b:expr) => {
        // SAFETY: the target has NEON, and these instructions touch no memory.
        by_halves($a, $b, |a, b| unsafe { $instruction(a, b) })
    };
}

impl Lanes<8> for Neon {}

impl Vectors for Neon {
    const HAS_SHUFFLE: bool = true;

    #[inline(always)]
    fn shuffle<const N: usize>(self, table: [u8; 16], indexes: [u8; N]) -> [u8; N] {
        // SAFETY: the target has NEON, and these instructions touch no memory.
        by_halves(indexes, [INDEX_BITS; N], |indexes, bits| unsafe {
            vqtbl1q_u8(cast(table), vandq_u8(indexes, bits))
        })
    }

    #[inline(always)]
    fn add<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(vaddq_u8, a, b)
    }

    #[inline(always)]
    fn sub<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(vsubq_u8, a, b)
    }

    #[inline(always)]
    fn min<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(vminq_u8, a, b)
    }

    #[inline(always)]
    fn at_least<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(vcgeq_u8, a, b)
    }

    #[inline(always)]
    fn and<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(vandq_u8, a, b)
    }

    #[inline(always)]
    fn and_not<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(vbicq_u8, a, b)
    }

    #[inline(always)]
    fn or<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanewise!(vorrq_u8, a, b)
    }

    #[inline(always)]
    fn bit_mask(self, bytes: [u8; 16], bit: u32) -> usize {
        // No instruction gathers bits, so each gets its value, and they are summed.
        const VALUES: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        // SAFETY: as in `shuffle`.
        unsafe {
            let values = vandq_u8(vtstq_u8(cast(bytes), vdupq_n_u8(1 << bit)), cast(VALUES));
            let pairs = vzip1q_u8(values, vextq_u8::<8>(values, values));
            vaddvq_u16(vreinterpretq_u16_u8(pairs)).into()
        }
    }

    #[inline(always)]
    fn add_words(self, a: [u8; 32], b: [u8; 32]) -> [u32; 8] {
        cast(lanewise!(vaddq_u32, a, b))
    }

    #[inline(always)]
    fn add_products(self, sums: [u64; 4], words: [u32; 8]) -> [u64; 4] {
        let ([low_sums, high_sums], [low, high]) = (cast(sums), cast(words));
        // SAFETY: as in `shuffle`.
        unsafe {
            let (even, odd) = (vuzp1q_u32(low, high), vuzp2q_u32(low, high));
            cast([
                vmlal_u32(low_sums, vget_low_u32(even), vget_low_u32(odd)),
                vmlal_high_u32(high_sums, even, odd),
            ])
        }
    }
}
