//! The puzzles that are built in.

use taquin_text::markup::excerpt;

use super::{Definition, Effect};
use crate::error::{PuzzleError, refuse};
use crate::metric::MoveMetric;

impl Definition {
    /// A built-in puzzle: `pancake:12`, `burnt-pancake:8` or `topspin:12,4`.
    ///
    /// The move `F3` flips the top three pancakes. In TopSpin, `R` shifts the ring by one place and
    /// `F` reverses its first pieces; its metric is [`Steps`](MoveMetric::Steps).
    pub fn named(name: &str) -> Result<Self, PuzzleError> {
        let (family, sizes) = name.split_once(':').unwrap_or((name, ""));
        let sizes: Option<Vec<usize>> = sizes.split(',').map(|it| it.trim().parse().ok()).collect();
        match (&*family.trim().to_ascii_lowercase(), sizes.as_deref()) {
            ("pancake", Some(&[height @ 2..=255])) => Self::pancakes(height, 1),
            ("pancake", _) => refuse!("give pancake:N, with N from 2 to 255"),
            ("burnt-pancake", Some(&[height @ 1..=127])) => Self::pancakes(height, 2),
            ("burnt-pancake", _) => refuse!("give burnt-pancake:N, with N from 1 to 127"),
            ("topspin", Some(&[ring @ 2..=255, flipped])) if (2..=ring).contains(&flipped) => {
                Self::topspin(ring, flipped)
            }
            ("topspin", _) => refuse!("give topspin:N,K, with K from 2 to N and N up to 255"),
            _ => refuse!(
                "{} is not a built-in puzzle; give pancake:N, burnt-pancake:N or topspin:N,K",
                excerpt(name)
            ),
        }
    }

    fn pancakes(height: usize, sides: usize) -> Result<Self, PuzzleError> {
        let mut stack = Self::new();
        stack.add_set("pancakes", height, sides, None)?;
        // Flipping one pancake does nothing unless its sides differ.
        for count in 3 - sides..=height {
            stack.add_move(&format!("F{count}"), stack.reversal(count, sides - 1), true, None)?;
        }
        Ok(stack)
    }

    fn topspin(size: usize, flipped: usize) -> Result<Self, PuzzleError> {
        let mut ring = Self::new().with_metric(MoveMetric::Steps);
        ring.add_set("ring", size, 1, None)?;
        ring.add_move("F", ring.reversal(flipped, 0), true, None)?;
        let shift = (0..size).map(|slot| ring.sets[0].arrival((slot + 1) % size, slot, 0));
        ring.add_move("R", Effect::Arrivals(shift.collect()), true, None)?;
        Ok(ring)
    }

    fn reversal(&self, count: usize, twist: usize) -> Effect {
        let arrival = |slot| self.sets[0].arrival(count - 1 - slot, slot, twist);
        Effect::Arrivals((0..count).map(arrival).collect())
    }
}
