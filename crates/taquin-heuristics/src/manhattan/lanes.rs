//! The Manhattan kernel's loop, written once over a few vector operations.

use std::ops::Range;

use super::kernel::{
    BACK_SHIFT, BLANK_MASK, ESTIMATE_MASK, ESTIMATE_SHIFT, Layer, Nibbles, PARENT_SHIFT,
};
use crate::instructions::{Instructions, Level};

/// Writes the children whose estimate is at most `limit`. Returns how many it kept and made.
#[allow(unsafe_code)]
pub(super) fn expand(
    instructions: Instructions,
    nibbles: &Nibbles,
    parents: &Layer,
    batch: Range<usize>,
    limit: u64,
    children: &mut Layer,
) -> (usize, u64) {
    match instructions.level() {
        Level::Portable => portable::expand(nibbles, parents, batch, limit, children),
        #[cfg(target_arch = "x86_64")]
        // SAFETY: an `Instructions` of this level exists only if AVX2 and POPCNT were detected.
        Level::Avx2 => unsafe { avx2::expand(nibbles, parents, batch, limit, children) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: an `Instructions` of this level exists only if AVX-512F and POPCNT were detected.
        Level::Avx512 => unsafe { avx512::expand(nibbles, parents, batch, limit, children) },
    }
}

/// Each comparison is a subtraction, whose answer is the sign bit of a lane.
macro_rules! define_expand {
    ($(#[$features:meta])?) => {
        $(#[$features])?
        pub(super) fn expand(nibbles: &Nibbles, parents: &Layer, batch: Range<usize>, limit: u64, children: &mut Layer) -> (usize, u64) {
            let all = |value: u64| splat(value as i64);
            let load = |words: &[u64]| bytemuck::pod_read_unaligned(bytemuck::cast_slice(words));
            let nibble = |table, shift| and(shift_right(table, shift), all(15));
            let (boards_out, facts_out) = (&mut children.boards[..], &mut children.facts[..]);
            let facts_out = &mut facts_out[..boards_out.len()];
            let lane_numbers = load(&[0, 1, 2, 3, 4, 5, 6, 7][..LANES]);
            let too_far = all((limit + 1) << ESTIMATE_SHIFT);
            let (mut kept, mut generated) = (0, 0);
            let span = batch.start..batch.start + batch.len().next_multiple_of(LANES);
            let vectors = parents.boards[span.clone()].chunks_exact(LANES).zip(parents.facts[span].chunks_exact(LANES));
            let mut first = batch.start;
            for (boards, facts) in vectors {
                let in_batch = if LANES == 1 { 1 } else { (1u32 << LANES.min(batch.end - first)) - 1 };
                let (boards, facts) = (load(boards), load(facts));
                let blank = and(facts, all(BLANK_MASK));
                let parent = shift_left(add(lane_numbers, all(first as u64)), all(PARENT_SHIFT));
                let if_nearer = sub(and(facts, all(ESTIMATE_MASK)), all(1 << ESTIMATE_SHIFT));
                for mv in 0..4 {
                    let axis = usize::from(mv == 1 || mv == 2);
                    let steps_back = shift_left(facts, all(63 - BACK_SHIFT - mv as u64));
                    let legal = signs(and_not(steps_back, shift_left(all(nibbles.legal[mv]), blank))) & in_batch;
                    let target = add(blank, all(nibbles.offsets[mv]));
                    let tile = nibble(boards, target);
                    let line = nibble(all(nibbles.line_of_cell[axis]), blank);
                    let home = nibble(all(nibbles.home_line_of_tile[axis]), shift_left(tile, all(2)));
                    // The tile lands on the blank's line, and has strayed if that is past its home.
                    let strays = if mv < 2 { sub(home, line) } else { sub(line, home) };
                    let estimate = add(if_nearer, and(strays, all(2 << ESTIMATE_SHIFT)));
                    let keep = signs(sub(estimate, too_far)) & legal;
                    let moved = xor(boards, xor(shift_left(tile, blank), shift_left(tile, target)));
                    let back = all(1 << (BACK_SHIFT + (mv as u64 ^ 3)));
                    let new_facts = xor(xor(target, back), xor(estimate, parent));
                    let place = kept..kept + LANES;
                    boards_out[place.clone()].copy_from_slice(&bytemuck::cast::<_, [u64; LANES]>(compress(keep, moved)));
                    facts_out[place].copy_from_slice(&bytemuck::cast::<_, [u64; LANES]>(compress(keep, new_facts)));
                    kept += count(keep);
                    generated += count(legal);
                }
                first += LANES;
            }
            (kept, generated as u64)
        }
    };
}

mod portable {
    use std::ops::{BitAnd, BitXor};

    use super::*;

    const LANES: usize = 1;

    macro_rules! operations {
        ($($name:ident($($argument:ident: $kind:ty),*) -> $result:ty = $body:expr;)*) => {$(
            #[inline(always)]
            fn $name($($argument: $kind),*) -> $result { $body }
        )*};
    }

    operations! {
        splat(value: i64) -> u64 = value as u64;
        add(a: u64, b: u64) -> u64 = a.wrapping_add(b);
        sub(a: u64, b: u64) -> u64 = a.wrapping_sub(b);
        and(a: u64, b: u64) -> u64 = a.bitand(b);
        and_not(negated: u64, b: u64) -> u64 = !negated & b;
        xor(a: u64, b: u64) -> u64 = a.bitxor(b);
        shift_left(a: u64, by: u64) -> u64 = a.wrapping_shl(by as u32);
        shift_right(a: u64, by: u64) -> u64 = a.wrapping_shr(by as u32);
        signs(a: u64) -> u32 = (a >> 63) as u32;
        compress(_keep: u32, a: u64) -> u64 = a;
        count(lanes: u32) -> usize = lanes as usize;
    }

    define_expand!();
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn count(lanes: u32) -> usize {
    lanes.count_ones() as usize
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        __m256i, _mm256_add_epi64 as add, _mm256_and_si256 as and, _mm256_andnot_si256 as and_not,
        _mm256_castsi256_pd, _mm256_movemask_pd, _mm256_permutevar8x32_epi32,
        _mm256_set1_epi64x as splat, _mm256_sllv_epi64 as shift_left,
        _mm256_srlv_epi64 as shift_right, _mm256_sub_epi64 as sub, _mm256_xor_si256 as xor,
    };

    use super::*;

    const LANES: usize = 4;

    /// For each set of lanes, the shuffle that brings them to the front.
    static GATHER: [[u32; 8]; 16] = {
        let (mut shuffles, mut index) = ([[0; 8]; 16], 0u32);
        while index < 16 * 8 {
            let (keep, half) = (index / 8, index % 8);
            let place = 2 * (keep & ((1 << (half / 2)) - 1)).count_ones() + half % 2;
            shuffles[keep as usize][place as usize] = half;
            index += 1;
        }
        shuffles
    };

    #[inline]
    #[target_feature(enable = "avx2")]
    fn signs(a: __m256i) -> u32 {
        _mm256_movemask_pd(_mm256_castsi256_pd(a)) as u32
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn compress(keep: u32, a: __m256i) -> __m256i {
        _mm256_permutevar8x32_epi32(a, bytemuck::cast(GATHER[keep as usize % 16]))
    }

    define_expand!(#[target_feature(enable = "avx2,popcnt")]);
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::{
        __m512i, _mm512_add_epi64 as add, _mm512_and_si512 as and, _mm512_andnot_si512 as and_not,
        _mm512_cmplt_epi64_mask, _mm512_mask_compress_epi64, _mm512_set1_epi64 as splat,
        _mm512_sllv_epi64 as shift_left, _mm512_srlv_epi64 as shift_right, _mm512_sub_epi64 as sub,
        _mm512_xor_si512 as xor,
    };

    use super::*;

    const LANES: usize = 8;

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn signs(a: __m512i) -> u32 {
        _mm512_cmplt_epi64_mask(a, splat(0)).into()
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn compress(keep: u32, a: __m512i) -> __m512i {
        _mm512_mask_compress_epi64(a, keep as u8, a)
    }

    define_expand!(#[target_feature(enable = "avx512f,popcnt")]);
}
