//! Passing between the arrays that kernels hold and an instruction set's registers.
#![allow(unsafe_code)]

use super::lanes::unrolled;

/// The bits of an index that a shuffle heeds. `tbl` and `swizzle` heed all, and give 0 from 16 up.
pub(super) const INDEX_BITS: u8 = 0x8f;

/// Vectors and arrays of integers.
///
/// # Safety
///
/// The type must have no padding, and any bytes must be a value.
pub(super) unsafe trait Plain: Copy {}

// SAFETY: these are integers.
unsafe impl Plain for u8 {}
// SAFETY: as above.
unsafe impl Plain for u32 {}
// SAFETY: as above.
unsafe impl Plain for u64 {}
// SAFETY: an array adds no padding.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

/// The same bytes as another type.
#[inline(always)]
pub(super) fn cast<A: Plain, B: Plain>(value: A) -> B {
    assert!(size_of::<A>() == size_of::<B>(), "a vector fills its register");
    // SAFETY: the sizes are equal, and any bytes are a `B`.
    unsafe { std::mem::transmute_copy(&value) }
}

/// The items of `table` at `indexes`, by plain loads.
///
/// # Safety
///
/// Every index must be within the table.
#[inline(always)]
pub(super) unsafe fn read_each<T: Copy, U: Copy + Default, const N: usize>(
    table: &[T],
    indexes: [u32; N],
    convert: impl Fn(T) -> U,
) -> [U; N] {
    // Left to itself, the compiler takes each index out of the register, which is slower.
    unrolled(|at| {
        // SAFETY: the volatile read is through a reference, and the caller vouches for the index.
        convert(unsafe { *table.get_unchecked(std::ptr::read_volatile(&indexes[at]) as usize) })
    })
}

/// An `operation` on registers of 16 bytes, done to vectors of 16 bytes or of 32.
#[inline(always)]
pub(super) fn by_halves<R: Plain, V: Plain>(a: V, b: V, operation: impl Fn(R, R) -> R) -> V {
    if size_of::<V>() == size_of::<R>() {
        return cast(operation(cast(a), cast(b)));
    }
    // A build for size might not unroll a loop.
    let ([a_low, a_high], [b_low, b_high]) = (cast(a), cast(b));
    cast([operation(a_low, b_low), operation(a_high, b_high)])
}
