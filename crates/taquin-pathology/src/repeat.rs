//! One measurement over many seeds.

use std::ops::Range;

use taquin_core::{Predecessors, Ranked, parallel};
use taquin_search::Lookahead;

use crate::{Interval, Landscape, Noise, Pathology, PathologyError};

impl<P: Ranked<Move: Send + Sync> + Predecessors + Sync> Landscape<P> {
    /// Compares `deep` with `shallow` under `noise` for each seed, on all threads.
    pub fn repeat(
        &self,
        noise: Noise,
        seeds: Range<u64>,
        shallow: Lookahead,
        deep: Lookahead,
    ) -> Result<Pathology<Interval>, PathologyError> {
        let runs = parallel::map(seeds, |seed| self.noisy(noise, seed).pathology(shallow, deep));
        let over = |measure: fn(&Pathology) -> f64| Interval::of(runs.iter().map(measure));
        let pathology = Pathology {
            wrong_shallow: over(|run| run.wrong_shallow),
            wrong_deep: over(|run| run.wrong_deep),
            ratio: over(|run| run.ratio),
            worse: over(|run| run.worse),
            better: over(|run| run.better),
        };
        if runs.is_empty() { Err(PathologyError::NoSamples) } else { Ok(pathology) }
    }
}
