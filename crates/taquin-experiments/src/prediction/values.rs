//! Counting a heuristic's values.

use taquin_core::{Cost, DEAD_END, Error};

/// There is a counter for each value up to the greatest.
const GREATEST_VALUE: Cost = 1 << 22;

/// The number of states with each value.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub(super) counts: Vec<u64>,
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

    /// For each value, the share of states whose estimate is at most that.
    pub(super) fn cumulative(&self) -> Vec<f64> {
        let total = self.counts.iter().sum::<u64>() + self.dead_ends;
        let mut so_far = 0;
        let share = |count: &u64| {
            so_far += count;
            so_far as f64 / total as f64
        };
        self.counts.iter().map(share).collect()
    }
}
