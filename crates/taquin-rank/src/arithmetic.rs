//! Small steps that several rankings take.

/// The greatest common divisor.
pub fn gcd(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { gcd(other, one % other) }
}

/// The cell that has `nth` cells of `free` before it.
#[inline]
pub fn nth_cell(free: u32, nth: usize) -> u32 {
    (0..nth).fold(free, |free, _| free & (free - 1)).trailing_zeros()
}
