//! Ranking *slicings*: the 34,650 ways to give four of the twelve positions to each slice.
//!
//! One table from all twelve positions would have 2^24 slots. So they are cut into two halves of
//! six, with a small table for each. The second half says how many edges of each slice the first
//! must hold. It owns a block of ranks, one for each first half that holds just those:
//!
//! ```text
//! rank = where the second half's block starts + the first half's place in it
//! ```

const HALVES: usize = 1 << 12;

/// The slices, from 0 to 2, of the edges in six positions.
///
/// ```text
/// bit   11 10 9 8 7 6          5 4 3 2 1 0
///       is it of slice 2?      is it of slice 1?      a bit for each position
/// ```
#[derive(Clone, Copy, Debug)]
pub(super) struct Half(usize);

impl Half {
    /// From the low twelve of `bits`.
    #[inline(always)]
    pub(super) fn new(bits: usize) -> Self {
        Self(bits % HALVES)
    }

    /// Both halves, from masks of the twelve positions that hold slice 1 and slice 2. Higher bits
    /// of the masks are ignored.
    #[inline(always)]
    pub(super) fn both(slice_1: usize, slice_2: usize) -> [Self; 2] {
        const SIX: usize = 0b11_1111;
        [Self::new(slice_1 & SIX | slice_2 << 6), Self::new(slice_1 >> 6 & SIX | slice_2 & !SIX)]
    }

    /// Every half in which no position claims two slices.
    fn all() -> impl Iterator<Item = Self> {
        (0..HALVES).filter(|bits| (bits % 64) & (bits / 64) == 0).map(Self)
    }

    /// How many edges of each slice it holds.
    fn counts(self) -> [usize; 3] {
        let slice_1 = (self.0 % 64).count_ones() as usize;
        let slice_2 = (self.0 / 64).count_ones() as usize;
        [6 - slice_1 - slice_2, slice_1, slice_2]
    }
}

#[derive(Debug)]
pub(super) struct SliceRanks {
    /// By first half: its place among those with the same counts.
    places: [u16; HALVES],
    /// By second half.
    block_starts: [u16; HALVES],
}

impl SliceRanks {
    pub(super) fn new() -> Self {
        let mut places = [0; HALVES];
        let mut halves_with_counts = [[0; 7]; 7];
        for first in Half::all() {
            let [_, slice_1, slice_2] = first.counts();
            let seen = &mut halves_with_counts[slice_1][slice_2];
            places[first.0] = *seen;
            *seen += 1;
        }
        let mut block_starts = [0; HALVES];
        let mut start = 0;
        for second in Half::all() {
            block_starts[second.0] = start;
            if let [0..=4, slice_1 @ 0..=4, slice_2 @ 0..=4] = second.counts() {
                start += halves_with_counts[4 - slice_1][4 - slice_2];
            }
        }
        Self { places, block_starts }
    }

    #[inline(always)]
    pub(super) fn rank(&self, [first, second]: [Half; 2]) -> usize {
        usize::from(self.places[first.0]) + usize::from(self.block_starts[second.0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slicings_get_every_rank_once() {
        let ranks = SliceRanks::new();
        let fours = || (0..1usize << 12).filter(|mask| mask.count_ones() == 4);
        let mut found = Vec::new();
        for slice_1 in fours() {
            for slice_2 in fours().filter(|slice_2| slice_1 & slice_2 == 0) {
                found.push(ranks.rank(Half::both(slice_1, slice_2)));
            }
        }
        found.sort_unstable();
        // One slice's four positions, and the next one's among the other eight.
        assert!(found.into_iter().eq(0..495 * 70));
    }
}
