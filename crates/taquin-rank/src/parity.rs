//! Inversions and parity, for lists of any length.

use std::mem::replace;

use crate::RankError;

/// The number of pairs in which the larger item comes first. It takes `n log n` time.
pub fn inversions(items: &[u16]) -> u64 {
    // A Fenwick tree counts the earlier items up to each value.
    let mut tree = vec![0u64; items.iter().max().map_or(0, |&largest| usize::from(largest) + 2)];
    let mut count = 0;
    for (earlier, &item) in items.iter().enumerate() {
        count += earlier as u64;
        let mut node = usize::from(item) + 1;
        while node > 0 {
            count -= tree[node];
            node &= node - 1;
        }
        node = usize::from(item) + 1;
        while node < tree.len() {
            tree[node] += 1;
            node += node & node.wrapping_neg();
        }
    }
    count
}

/// Whether a permutation of `0..n` is even. It takes linear time.
pub fn is_even(permutation: &[u16]) -> Result<bool, RankError> {
    let mut visited = vec![false; permutation.len()];
    let mut even = true;
    for first in 0..permutation.len() {
        if replace(&mut visited[first], true) {
            continue;
        }
        let mut next = usize::from(permutation[first]);
        while next != first {
            if next >= permutation.len() || replace(&mut visited[next], true) {
                return Err(RankError::NotMember);
            }
            even = !even;
            next = usize::from(permutation[next]);
        }
    }
    Ok(even)
}
