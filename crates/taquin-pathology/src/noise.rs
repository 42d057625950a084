//! The paper's model of a heuristic: the true distance, blurred and then rounded.

use taquin_core::{Cost, DEAD_END, Random};

use crate::PathologyError;

/// So few 8-puzzles are this near the goal that the paper leaves them exact.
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
/// A distance gets noise, [unless it is small](Self::with_exact_up_to). The result is clamped to the range
/// from 0 to M, the radius plus the whole part of sigma plus 1. It is then rounded to a multiple of M
/// over the granularity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    sigma: f64,
    uniform: bool,
    bias: Bias,
    granularity: u32,
    exact_up_to: Cost,
}

impl Noise {
    /// Gaussian noise with the standard deviation `sigma`, no bias, and a granularity of 2,048.
    pub fn gaussian(sigma: f64) -> Result<Self, PathologyError> {
        let noise = Self {
            sigma,
            uniform: false,
            bias: Bias::None,
            granularity: 2048,
            exact_up_to: EXACT_UP_TO,
        };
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

    /// The greatest distance that gets no noise; by default 7, which suits the 8-puzzle.
    #[must_use]
    pub fn with_exact_up_to(self, distance: Cost) -> Self {
        Self { exact_up_to: distance, ..self }
    }

    /// The number of steps that values are rounded to.
    pub fn with_granularity(self, granularity: u32) -> Result<Self, PathologyError> {
        (granularity > 0).then_some(Self { granularity, ..self }).ok_or(PathologyError::Granularity)
    }

    /// Two independent errors with a standard deviation of 1.
    fn draw(&self, random: &mut Random) -> [f64; 2] {
        loop {
            let point = [(); 2].map(|()| 2.0 * random.fraction() - 1.0);
            if self.uniform {
                return point.map(|side| side * 3f64.sqrt());
            }
            // Marsaglia's polar method.
            let square = point[0] * point[0] + point[1] * point[1];
            if square > 0.0 && square < 1.0 {
                let scale = (-2.0 * square.ln() / square).sqrt();
                return point.map(|side| side * scale);
            }
        }
    }

    /// Turns each of `distances` into its value, and returns how many units of those make a cost of 1.
    /// Dead ends stay as they are.
    pub(crate) fn blur(&self, distances: &mut [Cost], radius: Cost, random: &mut Random) -> u32 {
        let most = radius as f64 + self.sigma.floor() + 1.0;
        for two in distances.chunks_mut(2) {
            for (distance, error) in two.iter_mut().zip(self.draw(random)) {
                let error = match self.bias {
                    _ if *distance == DEAD_END => continue,
                    _ if *distance <= self.exact_up_to => 0.0,
                    Bias::None => error,
                    Bias::Optimistic => -error.abs(),
                    Bias::Pessimistic => error.abs(),
                };
                let blurred = (f64::from(*distance as u32) + self.sigma * error).clamp(0.0, most);
                let steps = (blurred * f64::from(self.granularity) / most + 0.5) as u32;
                *distance = Cost::from(steps) * most as Cost;
            }
        }
        self.granularity
    }
}
