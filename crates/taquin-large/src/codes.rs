//! A tile's displacement from its home, as a small number. Tiles that are far away look alike.

/// Pairs tell displacements apart up to this many rows and columns, and single tiles up to more.
pub(crate) const NEAR: i32 = 4;
pub(crate) const FAR: i32 = 9;

pub(crate) const fn count(reach: i32) -> usize {
    ((2 * reach + 1) * (2 * reach + 1)) as usize
}

/// The near code of a wall, or of a tile that does not exist.
pub(crate) const NOWHERE: u8 = count(NEAR) as u8;

#[inline(always)]
pub(crate) const fn encode((down, right): (i32, i32), reach: i32) -> usize {
    const fn clamped(length: i32, reach: i32) -> i32 {
        if length.abs() > reach { length.signum() * reach } else { length }
    }
    ((clamped(down, reach) + reach) * (2 * reach + 1) + clamped(right, reach) + reach) as usize
}

pub(crate) const fn decode(code: usize, reach: i32) -> (i32, i32) {
    (code as i32 / (2 * reach + 1) - reach, code as i32 % (2 * reach + 1) - reach)
}
