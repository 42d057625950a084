//! The paper's model of a heuristic: the true distance, blurred and then rounded.

use taquin_core::{Cost, Random};

use crate::PathologyError;

/// So few states are this near the goal that the paper leaves them exact.
const EXACT_UP_TO: Cost = 7;

/// Which way noise errs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Bias {
    /// Either way.
    #[default]
    None,
    /// Never above the truth.
    Optimistic,
    /// Never below it.
    Pessimistic,
}

/// How true distances become heuristic values.
///
/// A distance above 7 gets noise. The result is clamped to the range from 0 to M, the radius plus
/// the whole part of sigma plus 1. It is then multiplied by the granularity over M, and rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    sigma: f64,
    uniform: bool,
    bias: Bias,
    granularity: u32,
}

impl Noise {
    /// Gaussian noise with the standard deviation `sigma`, no bias, and a granularity of 2,048.
    pub fn gaussian(sigma: f64) -> Result<Self, PathologyError> {
        let noise = Self { sigma, uniform: false, bias: Bias::None, granularity: 2048 };
        (0.0..=1e6).contains(&sigma).then_some(noise).ok_or(PathologyError::Sigma(sigma))
    }

    /// The same with uniform noise, whose standard deviation is `sigma`.
    pub fn uniform(sigma: f64) -> Result<Self, PathologyError> {
        Ok(Self { uniform: true, ..Self::gaussian(sigma)? })
    }

    /// Folds the noise to one side.
    #[must_use]
    pub fn with_bias(self, bias: Bias) -> Self {
        Self { bias, ..self }
    }

    /// The greatest value after rounding.
    pub fn with_granularity(self, granularity: u32) -> Result<Self, PathologyError> {
        (granularity > 0).then_some(Self { granularity, ..self }).ok_or(PathologyError::Granularity)
    }

    fn draw(&self, random: &mut Random) -> f64 {
        if self.uniform {
            return (2.0 * random.fraction() - 1.0) * 3f64.sqrt();
        }
        // Marsaglia's polar method.
        loop {
            let [x, y] = [(); 2].map(|()| 2.0 * random.fraction() - 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                return x * (-2.0 * square.ln() / square).sqrt();
            }
        }
    }

    pub(crate) fn value(&self, distance: Cost, radius: Cost, random: &mut Random) -> Cost {
        let error = match (self.sigma * self.draw(random), self.bias) {
            _ if distance <= EXACT_UP_TO => 0.0,
            (error, Bias::None) => error,
            (error, Bias::Optimistic) => -error.abs(),
            (error, Bias::Pessimistic) => error.abs(),
        };
        let most = radius as f64 + self.sigma.floor() + 1.0;
        ((distance as f64 + error).clamp(0.0, most) * f64::from(self.granularity) / most + 0.5)
            as Cost
    }
}
