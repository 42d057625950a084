//! Means and their uncertainty.

use std::fmt;

/// Student's t at 97.5% for 1 to 9 degrees of freedom.
const STUDENT: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];

/// The mean of independent samples, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The mean.
    pub mean: f64,
    /// The interval is the mean plus or minus this. One sample gives none.
    pub margin: Option<f64>,
}

impl Interval {
    pub(crate) fn of(samples: impl Iterator<Item = f64> + Clone) -> Self {
        let count = samples.clone().count();
        let mean = samples.clone().sum::<f64>() / count as f64;
        let freedom = count as f64 - 1.0;
        let variance = samples.map(|sample| (sample - mean).powi(2)).sum::<f64>() / freedom;
        // Past the table, the first terms of the series in 1/n are within 0.004.
        let student = |index| {
            STUDENT.get(index).copied().unwrap_or(1.96 + (2.372 + 2.822 / freedom) / freedom)
        };
        let error = (variance / count as f64).sqrt();
        Self { mean, margin: count.checked_sub(2).map(|index| student(index) * error) }
    }
}

/// Writes `0.3552 ± 0.0021`.
impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = self.margin.map_or(String::new(), |margin| format!(" ± {margin:.4}"));
        f.pad(&format!("{:.4}{margin}", self.mean))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_follow_students_table() {
        assert_eq!(Interval::of([4.0].into_iter()), Interval { mean: 4.0, margin: None });
        assert_eq!(Interval::of([1.0, 3.0].into_iter()).to_string(), "2.0000 ± 12.7060");
        // The deviation of 0 to 20 is the root of 38.5, and t is 2.086.
        let margin = Interval::of((0..21).map(f64::from)).margin.unwrap();
        assert!((margin - 2.086 * (38.5f64 / 21.0).sqrt()).abs() < 1e-3);
    }
}
