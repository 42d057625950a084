//! What a coset table of some size holds.
//!
//! Nearly all of a search's nodes are at the first depth that the table prunes. So the table should
//! reach as far as it can, even if it then prunes only two cubes in three there.

use std::time::Duration;

use taquin_tables::store::Spec;

use super::classes::CLASSES;
use super::filter::{DIRECTORY_BYTES, MasksByDistance};
use crate::TurnMetric;

/// The cosets at the top distance may number this share of the table's bits.
const MOST_LOAD: f64 = 0.9;
/// Where they are few, each sets more bits, until they have set about this many for each bit.
const BEST_LOAD: f64 = 0.4;
const MOST_TOP_BITS: u32 = 4;
/// A build takes two turns from a list of cosets, so no top is lower.
const LEAST_TOP: u8 = 2;
/// In a larger table nearly every answer is right already.
const MOST_BYTES: u64 = 16 << 30;
/// On one core.
const BUILD_SECONDS_PER_COSET: f64 = 1.3e-8;

/// The size of a [`CosetTable`](crate::CosetTable).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CosetSize {
    /// 228 MiB.
    Small,
    /// 3.9 GiB.
    Large,
}

/// The size of a coset table, and what follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CosetFormat {
    pub(super) metric: TurnMetric,
    /// Of all the classes together. Each has at least one.
    words: u64,
    /// The greatest distance that is stored.
    pub(super) top: u8,
    /// How many bits a coset at that distance sets.
    top_bits: u32,
}

/// About how many keys are `distance` from the subgroup.
fn cosets_at(distance: u8, metric: TurnMetric) -> f64 {
    let (at_nine, growth): (f64, f64) = match metric {
        TurnMetric::Half => (9.3e7, 12.4),
        TurnMetric::Quarter => (7.7e6, 9.05),
    };
    (0..distance).fold(at_nine / growth.powi(9), |count, _| count * growth)
}

impl CosetFormat {
    /// The format of a preset.
    pub fn of_size(size: CosetSize, metric: TurnMetric) -> Self {
        let mebibytes = match size {
            CosetSize::Small => 228,
            CosetSize::Large => 4000,
        };
        Self::within(mebibytes << 20, metric)
    }

    /// The best table of at most `bytes`. The least one takes 40 KiB.
    pub fn within(bytes: u64, metric: TurnMetric) -> Self {
        let for_words = bytes.min(MOST_BYTES).saturating_sub(DIRECTORY_BYTES as u64);
        let words = (for_words / 8).max(CLASSES as u64);
        let bits = (64 * words) as f64;
        // For a higher top, the build's lists would take many gigabytes.
        let highest = if metric == TurnMetric::Half { 11 } else { 12 };
        let fits = |&top: &u8| cosets_at(top, metric) <= MOST_LOAD * bits;
        let top = (LEAST_TOP..=highest).rev().find(fits).unwrap_or(LEAST_TOP);
        let top_bits = ((BEST_LOAD * bits / cosets_at(top, metric)) as u32).clamp(1, MOST_TOP_BITS);
        Self { metric, words, top, top_bits }
    }

    /// About how long the table takes to build on one core.
    pub fn build_time(self) -> Duration {
        Duration::from_secs_f64(BUILD_SECONDS_PER_COSET * cosets_at(self.top, self.metric))
    }

    pub(super) fn bytes(self) -> u64 {
        DIRECTORY_BYTES as u64 + 8 * self.words
    }

    pub(super) fn masks(self) -> MasksByDistance {
        MasksByDistance::new(self.top, self.top_bits)
    }

    pub(super) fn spec(self) -> Spec {
        let Self { metric, words, top, top_bits } = self;
        let unit = metric.unit();
        Spec {
            name: format!(
                "cube coset filter; up to {top} {unit}; {words} words, shared by load; \
                 bits at the top: {top_bits}"
            ),
            bytes: Some(self.bytes()),
        }
    }
}
