//! The Manhattan kernel's loop for x86-64, written once over a few vector operations.

use std::ops::Range;

use taquin_moves::{BlankMove, SlidingPuzzle};

use super::kernel::{
    ESTIMATE_MASK, ESTIMATE_SHIFT, Layer, PARENT_SHIFT, STANCES, nibbles, targets,
};
use crate::instructions::{Instructions, Level};

/// Tables that fit in a word each, and are read by shifting.
#[derive(Debug)]
pub(super) struct Nibbles {
    instructions: Instructions,
    columns: u64,
    column_of_cell: u64,
    /// For later nodes and for the start, and then by move: the bit that a left shift by the
    /// stance brings to the top.
    legal: [[u64; 4]; 2],
    /// Four times the change in the blank's cell.
    offsets: [u64; 4],
}

impl Nibbles {
    pub(super) fn new(puzzle: &SlidingPuzzle, instructions: Instructions) -> Self {
        let shape = puzzle.shape();
        let legal = |is_start, mv: usize| {
            (0..STANCES as usize).fold(0, |bits, stance| {
                bits << 1 | u64::from(targets(puzzle, stance, is_start)[mv].is_some())
            })
        };
        let offset = |(down, right)| (4 * (down * shape.columns() as isize + right)) as u64;
        Self {
            instructions,
            columns: shape.columns() as u64,
            column_of_cell: nibbles((0..shape.cells()).map(|cell| shape.position(cell).1)),
            legal: [false, true].map(|is_start| std::array::from_fn(|mv| legal(is_start, mv))),
            offsets: std::array::from_fn(|mv| offset(BlankMove::ALL[mv].offset())),
        }
    }

    /// Writes the children whose estimate is at most `limit`. Returns how many it kept and made.
    #[allow(unsafe_code)]
    pub(super) fn expand(
        &self,
        parents: &Layer,
        batch: Range<usize>,
        is_start: bool,
        limit: u64,
        children: &mut Layer,
    ) -> (usize, usize) {
        let legal = self.legal[usize::from(is_start)];
        match self.instructions.level() {
            Level::Portable => unreachable!("the portable kernel has no nibble tables"),
            // SAFETY: an `Instructions` of this level exists only if these features were detected.
            Level::Avx2 => unsafe { avx2::expand(self, legal, parents, batch, limit, children) },
            // SAFETY: likewise.
            Level::Avx512 => unsafe {
                avx512::expand(self, legal, parents, batch, limit, children)
            },
        }
    }
}

/// Each comparison is a subtraction, whose answer is in the high bits of a lane.
macro_rules! define_expand {
    (#[$features:meta]) => {
        #[$features]
        pub(super) fn expand(
            tables: &Nibbles,
            legal: [u64; 4],
            parents: &Layer,
            batch: Range<usize>,
            limit: u64,
            children: &mut Layer,
        ) -> (usize, usize) {
            let all = |value: u64| splat(value as i64);
            let load = |words: &[u64]| bytemuck::pod_read_unaligned(bytemuck::cast_slice(words));
            let words = bytemuck::cast::<_, [u64; LANES]>;
            let nibble = |table, shift| and(shift_right(table, shift), all(15));
            let column = |shift| nibble(all(tables.column_of_cell), shift);
            let boards_out = &mut children.boards[..];
            let facts_out = &mut children.facts[..boards_out.len()];
            let too_far = all((limit + 1) << ESTIMATE_SHIFT);
            let indices = add(load(&[0, 1, 2, 3, 4, 5, 6, 7][..LANES]), all(batch.start as u64));
            let mut parent = shift_left(indices, all(PARENT_SHIFT));
            let (mut kept, mut generated, mut left) = (0, 0, batch.len());
            let span = batch.start..batch.start + left.next_multiple_of(LANES);
            let boards = parents.boards[span.clone()].chunks_exact(LANES);
            for (boards, facts) in boards.zip(parents.facts[span].chunks_exact(LANES)) {
                let in_batch = (1u32 << left.min(LANES)) - 1;
                let (boards, facts) = (load(boards), load(facts));
                let (stance, blank) = (and(facts, all(STANCES - 1)), and(facts, all(STANCES - 4)));
                let blank_column = column(blank);
                let row_start = sub(shift_right(blank, all(2)), blank_column);
                let if_nearer = sub(and(facts, all(ESTIMATE_MASK)), all(1 << ESTIMATE_SHIFT));
                for mv in 0..4 {
                    let made = signs(shift_left(all(legal[mv]), stance)) & in_batch;
                    let target = add(blank, all(tables.offsets[mv]));
                    let home = nibble(boards, target);
                    // The tile lands on the blank's line, and has strayed if that is past its home.
                    let strays = match mv {
                        0 => sub(home, row_start),
                        1 => sub(column(shift_left(home, all(2))), blank_column),
                        2 => sub(blank_column, column(shift_left(home, all(2)))),
                        _ => sub(add(row_start, all(tables.columns - 1)), home),
                    };
                    let estimate = add(if_nearer, and(strays, all(2 << ESTIMATE_SHIFT)));
                    let keep = signs(sub(estimate, too_far)) & made;
                    let moved = xor(boards, xor(shift_left(home, blank), shift_left(home, target)));
                    let new_facts = xor(xor(target, all(mv as u64)), xor(estimate, parent));
                    boards_out[kept..][..LANES].copy_from_slice(&words(compress(keep, moved)));
                    facts_out[kept..][..LANES].copy_from_slice(&words(compress(keep, new_facts)));
                    kept += keep.count_ones() as usize;
                    generated += made.count_ones() as usize;
                }
                parent = add(parent, all((LANES as u64) << PARENT_SHIFT));
                left = left.saturating_sub(LANES);
            }
            (kept, generated)
        }
    };
}

mod avx2 {
    use std::arch::x86_64::{
        __m256i, _mm256_add_epi64 as add, _mm256_and_si256 as and, _mm256_castsi256_pd,
        _mm256_movemask_pd, _mm256_permutevar8x32_epi32, _mm256_set1_epi64x as splat,
        _mm256_sllv_epi64 as shift_left, _mm256_srlv_epi64 as shift_right, _mm256_sub_epi64 as sub,
        _mm256_xor_si256 as xor,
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

mod avx512 {
    use std::arch::x86_64::{
        __m512i, _mm512_add_epi64 as add, _mm512_and_si512 as and, _mm512_cmplt_epi64_mask,
        _mm512_mask_compress_epi64, _mm512_set1_epi64 as splat, _mm512_sllv_epi64 as shift_left,
        _mm512_srlv_epi64 as shift_right, _mm512_sub_epi64 as sub, _mm512_xor_si512 as xor,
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
