//! How a table's values are spread.

/// The number of a table's entries at each distance. Entries that cannot reach a goal are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Distribution(Vec<u64>);

impl Distribution {
    /// The distribution with `counts[d]` entries at distance `d`.
    pub fn new(mut counts: Vec<u64>) -> Self {
        while counts.pop_if(|count| *count == 0).is_some() {}
        Self(counts)
    }

    /// The entries at each distance, from 0 to the [`radius`](Self::radius).
    pub fn counts(&self) -> &[u64] {
        &self.0
    }

    /// The number of entries.
    pub fn total(&self) -> u64 {
        self.0.iter().fold(0, |total, &count| total.saturating_add(count))
    }

    /// The greatest distance.
    pub fn radius(&self) -> u64 {
        self.0.len().saturating_sub(1) as u64
    }

    /// The mean distance; 0 if there are no entries.
    pub fn mean(&self) -> f64 {
        let sum: f64 = self.0.iter().enumerate().map(|(at, &count)| at as f64 * count as f64).sum();
        sum / self.total().max(1) as f64
    }
}
