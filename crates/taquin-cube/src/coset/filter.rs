//! How a coset table is stored: a Bloom filter, in which nearer cosets set more bits.
//!
//! Each class has a run of 64-bit words. A key chooses one of them, and a *pattern*: an order of that
//! word's bits. A coset sets the first bits of its pattern, and the nearer it is, the more:
//!
//! ```text
//! distance     top    top - 1    top - 2    ...    above top
//! bits set     1      4          7                 none
//! ```
//!
//! "Is this coset within d turns?" is then one read and one mask. Other cosets may have set those
//! bits, so a yes may be wrong, and costs the search some nodes. A no is always right, so the bound
//! is admissible.
//!
//! ```text
//! key bit    31 ... 14    13 ... 6    5 ... 0
//!                         pattern     how far it is rotated
//!            \______ all, scaled down, choose the word _____/
//! ```
//!
//! Classes near the subgroup have many times the cosets of the others. With equal runs theirs would
//! be nearly all ones, and half turns alone would make a huge tree there. So a class with more
//! cosets has a longer run, and a *directory* before the words says where they begin.

use taquin_core::Random;

use super::classes::CLASSES;
use super::numbering::Entry;

const PATTERNS: usize = 256;
/// The further bits that a coset sets for each turn that it is nearer.
const BITS_PER_TURN: u32 = 3;
const GRADES: usize = 3;

/// A word of the filter, with its lowest byte first.
pub(super) type Word = [u8; 8];

/// The first word of each class and the end of the last, each with its lowest byte first.
type Directory = [[u8; 4]; CLASSES + 1];
pub(super) const DIRECTORY_BYTES: usize = size_of::<Directory>();

/// Shares the words of the zeroed table `bytes` among the classes by their `loads`, writes the
/// directory, and returns each class's words.
pub(super) fn lay_out<'a>(bytes: &'a mut [u8], loads: &[u64]) -> Vec<&'a mut [Word]> {
    let (directory, words) = bytes.split_at_mut(DIRECTORY_BYTES);
    let mut words: &mut [Word] = words.as_chunks_mut().0;
    // A search visits all classes about equally, so a word buys less in one that has many already.
    // Hence the load to the power 3/4, in whole numbers so that all machines make the same table.
    let claims = loads.iter().map(|&load| (load * load.isqrt()).isqrt());
    let mut claims_left: u64 = claims.clone().sum();
    let mut end = 0;
    let mut runs = Vec::new();
    for (stored_end, claim) in directory.as_chunks_mut().0[1..].iter_mut().zip(claims) {
        let spare = words.len() - (CLASSES - runs.len());
        let share = spare as u64 * claim / claims_left.max(1);
        let length = 1 + share as usize;
        runs.extend(words.split_off_mut(..length));
        claims_left -= claim;
        end += length as u32;
        *stored_end = end.to_le_bytes();
    }
    runs
}

/// The bits of each pattern that a coset at one distance sets.
#[derive(Clone, Debug)]
pub(super) struct Masks([u64; PATTERNS]);

impl Masks {
    #[inline(always)]
    fn pattern(&self, key: u32) -> u64 {
        self.0[key as usize / 64 % PATTERNS]
    }

    #[inline(always)]
    pub(super) fn bits(&self, key: u32) -> u64 {
        self.pattern(key).rotate_left(key % 64)
    }

    /// Whether the coset of `key` may be this near, if `word` is the word of that key.
    #[inline(always)]
    pub(super) fn admits(&self, word: u64, key: u32) -> bool {
        // Rotating the word back serves all the distances that are asked about.
        self.pattern(key) & !word.rotate_right(key % 64) == 0
    }
}

/// For each distance up to the top, and then with no bits for all that are greater.
#[derive(Debug)]
pub(super) struct MasksByDistance(Vec<Masks>);

impl MasksByDistance {
    /// A coset at the distance `top` sets `top_bits`.
    pub(super) fn new(top: u8, top_bits: u32) -> Self {
        let mut random = Random::new(0);
        let orders = [(); PATTERNS].map(|()| {
            let mut order: [u8; 64] = std::array::from_fn(|bit| bit as u8);
            random.shuffle(&mut order);
            order
        });
        let first = |count: u32| {
            Masks(orders.map(|order| order[..count as usize].iter().map(|&bit| 1 << bit).sum()))
        };
        let counts = (0..=u32::from(top)).rev().map(|it| top_bits + BITS_PER_TURN * it);
        Self(counts.chain([0]).map(first).collect())
    }

    #[inline(always)]
    pub(super) fn of(&self, distance: u8) -> &Masks {
        &self.0[usize::from(distance).min(self.0.len() - 1)]
    }

    /// `farthest` is at most the top.
    pub(super) fn grades_from(&self, farthest: u8) -> Grades<'_> {
        let nearest = farthest.saturating_sub(GRADES as u8 - 1);
        Grades { nearest, masks: std::array::from_fn(|grade| self.of(nearest + grade as u8)) }
    }
}

/// The masks of a few consecutive distances: all that a search needs to tell apart at one depth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grades<'a> {
    nearest: u8,
    masks: [&'a Masks; GRADES],
}

impl Grades<'_> {
    /// One more than the farthest of the distances that `word` rules out for `key`, or else 0.
    #[inline(always)]
    pub(super) fn bound(&self, word: u64, key: u32) -> u8 {
        // Each mask holds the next one's bits, so those that fail come first.
        let failed: u8 = self.masks.iter().map(|masks| u8::from(!masks.admits(word, key))).sum();
        if failed == 0 { 0 } else { self.nearest + failed }
    }
}

/// The word of `key` among the `words` of its class.
#[inline(always)]
pub(super) fn word_in_class(key: u32, words: u64) -> usize {
    ((u64::from(key) * words) >> 32) as usize
}

/// A table's bytes, ready to be looked up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Filter<'a> {
    directory: &'a [[u8; 4]],
    words: &'a [Word],
}

impl<'a> Filter<'a> {
    #[inline]
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let (directory, words) = bytes.split_at(DIRECTORY_BYTES);
        Self { directory: directory.as_chunks().0, words: words.as_chunks().0 }
    }

    #[inline(always)]
    pub(super) fn word(&self, entry: Entry) -> &'a Word {
        let class = entry.class as usize;
        let end = u32::from_le_bytes(self.directory[class + 1]);
        let start = u32::from_le_bytes(self.directory[class]);
        &self.words[start as usize + word_in_class(entry.key, (end - start).into())]
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::Control;
    use taquin_tables::Cache;

    use super::*;
    use crate::TurnMetric;
    use crate::coset::{CosetFormat, CosetTable};

    #[test]
    fn no_class_is_nearly_full() {
        let format = CosetFormat::within(2 << 20, TurnMetric::Half);
        let table = CosetTable::of_format(format, &Cache::in_memory(), &Control::new()).unwrap();
        let Filter { directory, words } = table.filter();
        let bounds = Vec::from_iter(directory.iter().map(|&it| u32::from_le_bytes(it) as usize));
        assert_eq!((bounds[0], bounds[CLASSES]), (0, words.len()));
        for (class, ends) in bounds.windows(2).enumerate() {
            let bytes = words[ends[0]..ends[1]].as_flattened();
            let ones: u32 = bytes.iter().map(|byte| byte.count_ones()).sum();
            assert!(f64::from(ones) < 0.8 * 8.0 * bytes.len() as f64, "class {class}: {ones}");
        }
    }

    /// With other patterns, a stored table would give wrong bounds. They would need a new name.
    #[test]
    fn the_patterns_are_those_of_stored_tables() {
        let masks = CosetFormat::within(228 << 20, TurnMetric::Half).masks();
        let bits = masks.0.iter().flat_map(|masks| masks.0);
        assert_eq!(bits.fold(0u64, |hash, bits| hash.wrapping_mul(31) ^ bits), 3849359207166374037);
    }
}
