//! Counting a heuristic's values.

use taquin_core::{Cost, DEAD_END, Error};
use taquin_tables::Distribution;

/// There is a counter for each value up to the greatest.
const GREATEST_VALUE: Cost = 1 << 22;

/// The number of states with each value.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    counts: Vec<u64>,
    pub(super) dead_ends: u64,
}

impl Tally {
    pub(super) fn add(&mut self, value: Cost) -> Result<(), Error> {
        match value {
            DEAD_END => self.dead_ends += 1,
            ..=GREATEST_VALUE => {
                self.counts.resize(self.counts.len().max(value as usize + 1), 0);
                self.counts[value as usize] += 1;
            }
            _ => {
                return Err(Error::Range(format!(
                    "the heuristic gave {value}; a distribution takes values up to {GREATEST_VALUE}"
                )));
            }
        }
        Ok(())
    }

    pub(super) fn distribution(&self) -> Distribution {
        Distribution::new(self.counts.clone())
    }

    pub(super) fn cumulative(&self) -> Cumulative {
        let total = self.counts.iter().sum::<u64>() + self.dead_ends;
        let mut so_far = 0;
        let share = |count: &u64| {
            so_far += count;
            so_far as f64 / total as f64
        };
        Cumulative(self.counts.iter().map(share).collect())
    }
}

/// For each value, the share of states whose estimate is at most that.
#[derive(Clone, Debug)]
pub(super) struct Cumulative(Vec<f64>);

impl Cumulative {
    pub(super) fn share_within(&self, value: Cost) -> f64 {
        let share = usize::try_from(value).ok().and_then(|value| self.0.get(value));
        share.or(self.0.last()).copied().unwrap_or(0.0)
    }
}
