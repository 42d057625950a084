//! The centre and the spread of some numbers.

/// How a measure varies over some runs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// The number of runs; at least 1.
    pub count: usize,
    /// The mean.
    pub mean: f64,
    /// The sample's standard deviation, which takes two runs.
    pub deviation: Option<f64>,
    /// The least value.
    pub least: f64,
    /// The value a quarter of the way along the sorted values, interpolated between two of them.
    pub lower_quartile: f64,
    /// The value half-way along.
    pub median: f64,
    /// The value three quarters of the way along.
    pub upper_quartile: f64,
    /// The greatest value.
    pub greatest: f64,
}

impl Spread {
    /// `None` if there are no values.
    pub(super) fn of(mut values: Vec<f64>) -> Option<Self> {
        values.sort_unstable_by(f64::total_cmp);
        let count = values.len();
        let last = count.checked_sub(1)?;
        let mean = values.iter().sum::<f64>() / count as f64;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let quantile = |share: f64| {
            let place = share * last as f64;
            let below = values[place.floor() as usize];
            let above = values[place.ceil() as usize];
            below * (1.0 - place.fract()) + above * place.fract()
        };
        Some(Self {
            count,
            mean,
            deviation: (count > 1).then(|| (squares / last as f64).sqrt()),
            least: values[0],
            lower_quartile: quantile(0.25),
            median: quantile(0.5),
            upper_quartile: quantile(0.75),
            greatest: values[last],
        })
    }
}
