//! The sums that a preset takes the maximum of, a byte each in one word.
//!
//! Patterns from different partitions may fit together into a further partition, whose sum costs
//! no further lookup.

use super::MOST_PATTERNS;
use crate::blocks::Cells;

const MOST_SUMS: usize = 8;
pub(super) const ONE_IN_EACH: u64 = 0x0101_0101_0101_0101;

/// For each pattern of each partition, a 1 in the byte of each sum that it is in.
pub(super) fn memberships(partitions: &[Vec<Cells>]) -> Vec<[u64; MOST_PATTERNS]> {
    fn cover(patterns: &[Cells], left: Cells, chosen: &mut Vec<Cells>, sums: &mut Vec<Vec<Cells>>) {
        if left == 0 && !sums.iter().any(|sum| chosen.iter().all(|pattern| sum.contains(pattern))) {
            sums.push(chosen.clone());
        }
        for &pattern in patterns {
            if pattern & left & left.wrapping_neg() != 0
                && pattern & !left == 0
                && sums.len() < MOST_SUMS
            {
                chosen.push(pattern);
                cover(patterns, left ^ pattern, chosen, sums);
                chosen.pop();
            }
        }
    }
    let (patterns, mut sums) = (partitions.concat(), partitions.to_vec());
    cover(
        &patterns,
        patterns.iter().fold(0, |all, pattern| all | pattern),
        &mut Vec::new(),
        &mut sums,
    );
    // Spare bytes repeat the first sums.
    let mut sums: Vec<_> = sums.iter().cycle().take(MOST_SUMS).cloned().collect();
    // A pattern that two partitions share counts in the first.
    let mut claim = |pattern: &Cells| {
        u64::from_le_bytes(std::array::from_fn(|sum| {
            sums[sum].extract_if(.., |other| other == pattern).count() as u8
        }))
    };
    partitions
        .iter()
        .map(|patterns| std::array::from_fn(|index| patterns.get(index).map_or(0, &mut claim)))
        .collect()
}

/// The sums of patterns with these values and memberships.
#[inline]
pub(super) fn totals(patterns: impl Iterator<Item = (u8, u64)>) -> [u16; MOST_SUMS] {
    patterns.fold([0; MOST_SUMS], |totals, (value, sums)| {
        std::array::from_fn(|sum| {
            totals[sum] + u16::from(value) * u16::from(sums.to_le_bytes()[sum])
        })
    })
}
