//! The arithmetic that rankings are made of.

use crate::RankError;

/// The places in a word.
pub(crate) const WORD_BITS: usize = u64::BITS as usize;

/// The first rows of Pascal's triangle: `[n][k]` is `n` choose `k`.
pub(crate) const fn triangle<const ROWS: usize>() -> [[u64; ROWS]; ROWS] {
    let mut table = [[0; ROWS]; ROWS];
    let mut n = 0;
    while n < ROWS {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
}

/// `n` choose `k`, for any `n`.
pub(crate) fn binomial(n: usize, k: usize) -> Result<u64, RankError> {
    let Some(rest) = n.checked_sub(k) else { return Ok(0) };
    (0..k.min(rest)).try_fold(1u64, |product, index| {
        let next = u128::from(product) * (n - index) as u128 / (index as u128 + 1);
        next.try_into().map_err(|_| RankError::Overflow)
    })
}

/// Appends a `digit` below `radix` to a mixed-radix number, wrapping round. Orientations are ranked
/// so, with a digit for each piece.
#[inline(always)]
pub fn push_digit(number: u64, radix: u64, digit: u64) -> u64 {
    number.wrapping_mul(radix).wrapping_add(digit)
}

/// Undoes [`push_digit`], and returns the digit.
#[inline(always)]
pub fn pop_digit(number: &mut u64, radix: u64) -> u64 {
    let digit = *number % radix;
    *number /= radix;
    digit
}

/// The greatest common divisor.
pub fn gcd(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { gcd(other, one % other) }
}
