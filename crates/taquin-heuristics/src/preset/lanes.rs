//! Eight 64-bit words at once, in AVX-512: the operations that the vector evaluator is written in.
#![allow(unsafe_code)]

pub(super) use std::arch::x86_64::{
    __m512i as Vector, _mm512_add_epi64 as add, _mm512_and_si512 as and, _mm512_min_epu64 as min,
    _mm512_mul_epu32 as times_low_halves, _mm512_or_si512 as or, _mm512_popcnt_epi64 as count_ones,
    _mm512_sllv_epi64 as shift_left, _mm512_srlv_epi64 as shift_right, _mm512_sub_epi64 as sub,
    _mm512_xor_si512 as xor,
};
use std::arch::x86_64::{_mm512_permutexvar_epi64, _mm512_set1_epi64};
use std::marker::PhantomData;

use bytemuck::cast;

use super::children::{Column, Field, LANES, PatternState, Step};
use super::sums::FAgainstBound;

/// A type that fills one lane.
pub(super) trait Word: Copy {
    fn from_bits(bits: u64) -> Self;
    fn bits(self) -> u64;
}

impl Word for u64 {
    fn from_bits(bits: u64) -> Self {
        bits
    }

    fn bits(self) -> u64 {
        self
    }
}

macro_rules! words {
    ($($name:ident),*) => {$(
        impl Word for $name {
            fn from_bits(bits: u64) -> Self {
                Self(bits)
            }

            fn bits(self) -> u64 {
                self.0
            }
        }
    )*};
}

words!(Step, PatternState, FAgainstBound);

impl<T: Word> Column<T> {
    /// The vector of children `LANES * at..`.
    #[inline(always)]
    pub(super) fn load(&self, at: usize) -> Vector {
        cast(self.as_chunks::<LANES>().0[at].map(T::bits))
    }

    #[inline(always)]
    pub(super) fn store(&mut self, at: usize, values: Vector) {
        self.as_chunks_mut::<LANES>().0[at] = words(values).map(T::from_bits);
    }

    /// Writes a vector that starts at any child.
    #[inline(always)]
    pub(super) fn store_from(&mut self, child: usize, values: Vector) {
        self[child..][..LANES].copy_from_slice(&words(values).map(T::from_bits));
    }
}

#[inline(always)]
pub(super) fn words(values: Vector) -> [u64; LANES] {
    cast(values)
}

#[inline]
#[target_feature(enable = "avx512f")]
pub(super) fn all(value: u64) -> Vector {
    _mm512_set1_epi64(value as i64)
}

#[inline]
#[target_feature(enable = "avx512f")]
pub(super) fn left(values: Vector, by: u32) -> Vector {
    shift_left(values, all(by.into()))
}

#[inline]
#[target_feature(enable = "avx512f")]
pub(super) fn get(values: Vector, field: Field) -> Vector {
    and(shift_right(values, all(field.lowest.into())), all(field.most()))
}

/// For each lane of `indices`, that lane of `choices`.
#[inline]
#[target_feature(enable = "avx512f")]
pub(super) fn pick(choices: Vector, indices: Vector) -> Vector {
    _mm512_permutexvar_epi64(indices, choices)
}

/// The addresses of the items at `indices`, in arrays of `T` that begin at `starts`.
#[inline]
#[target_feature(enable = "avx512f")]
pub(super) fn item<T>(starts: Vector, indices: Vector) -> Vector {
    // The size is a constant of one or two bits, so this is as many shifts.
    let mut offsets = all(0);
    for bit in 0..6 {
        if size_of::<T>() >> bit & 1 != 0 {
            offsets = add(offsets, left(indices, bit));
        }
    }
    const { assert!(size_of::<T>() < 1 << 6) };
    add(starts, offsets)
}

/// For each child, the address of a `T` at which a whole word may be read.
pub(super) struct Addresses<'a, T> {
    vectors: &'a [[u64; LANES]],
    target: PhantomData<&'a T>,
}

impl<'a, T> Addresses<'a, T> {
    /// # Safety
    ///
    /// Each lane of the column's first `vectors` vectors must be the exposed address of a `T`, and
    /// the eight bytes from there must stay readable for `'a`.
    #[inline(always)]
    pub(super) unsafe fn new(column: &'a Column<u64>, vectors: usize) -> Self {
        Self { vectors: &column.as_chunks().0[..vectors], target: PhantomData }
    }

    /// The words at one vector of addresses, each with its `T` in the low bits. Eight plain loads
    /// are faster than the gather instruction, on some processors several times.
    #[inline]
    #[target_feature(enable = "avx512f")]
    pub(super) fn read(&self, at: usize) -> Vector {
        // SAFETY: the caller of `new` vouched for each address, and the column is borrowed since.
        let read = |address: u64| unsafe { (address as *const u64).read_unaligned() };
        cast(self.vectors[at].map(read))
    }
}
