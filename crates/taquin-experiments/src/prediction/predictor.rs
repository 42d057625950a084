//! A heuristic's values over a sample, and the nodes that follow from them.

use std::collections::BTreeMap;
use std::fmt;

use taquin_core::{Control, Cost, Error, Heuristic, StateSpace, parallel};
use taquin_search::{Algorithm, Ida};
use taquin_tables::Distribution;

use super::costs::MoveCosts;
use super::endless::Endless;
use super::forecast::{Forecast, IterationForecast};
use super::tree;
use super::values::{Cumulative, Tally};

/// A heuristic's distribution of values, which predicts the nodes that IDA* expands with it.
pub struct Predictor<'a, P: StateSpace, H> {
    space: &'a P,
    heuristic: &'a H,
    kind_of: fn(&P::State) -> usize,
    overall: Tally,
    by_kind: BTreeMap<usize, Cumulative>,
    costs: BTreeMap<usize, MoveCosts<P::Move>>,
}

impl<'a, P: StateSpace, H: Heuristic<P>> Predictor<'a, P, H> {
    /// Evaluates `heuristic` on `sample`: all the states, or some that are drawn evenly.
    ///
    /// A state's kind must settle its moves and the kinds that they lead to. For
    /// sliding tiles `kind_of` is the blank's cell. Where all states have the same moves, as on
    /// Rubik's cube, it is `|_| 0`.
    pub fn new(
        space: &'a P,
        heuristic: &'a H,
        kind_of: fn(&P::State) -> usize,
        sample: impl IntoIterator<Item = P::State>,
    ) -> Result<Self, Error> {
        let mut overall = Tally::default();
        let mut by_kind: BTreeMap<usize, Tally> = BTreeMap::new();
        let mut costs: BTreeMap<usize, MoveCosts<P::Move>> = BTreeMap::new();
        for state in sample {
            check_state(space, &state)?;
            let value = heuristic.evaluate(space, &state).cost;
            overall.add(value)?;
            by_kind.entry(kind_of(&state)).or_default().add(value)?;
            costs.entry(kind_of(&state)).or_default().add(space, &state);
        }
        let by_kind = by_kind.iter().map(|(&kind, tally)| (kind, tally.cumulative())).collect();
        Ok(Self { space, heuristic, kind_of, overall, by_kind, costs })
    }

    /// The number of sampled states with each value. Dead ends are left out.
    pub fn values(&self) -> Distribution {
        self.overall.distribution()
    }

    /// The nodes that a whole iteration with `bound` is expected to expand, for each of `starts`
    /// on average. Only their kinds matter, and not their own estimates.
    pub fn predict(&self, starts: &[P::State], bound: Cost) -> Result<f64, Error> {
        if starts.is_empty() {
            return Err(Error::Range("a prediction needs at least one start".into()));
        }
        starts.iter().try_for_each(|start| check_state(self.space, start))?;
        let levels = tree::levels(self.space, self.kind_of, &self.costs, starts, bound)?;
        let expanded = |level: tree::Level| {
            level.nodes * self.by_kind[&level.kind].share_within(bound - level.cost)
        };
        Ok(levels.into_iter().map(expanded).sum())
    }

    /// The prediction for each of `bounds`, beside the mean that IDA* expands from `starts` when it
    /// goes on past any goal.
    ///
    /// The starts are searched in parallel, with the limits of `control` on each. A bound that they
    /// keep any search from finishing has no measurement.
    pub fn check(
        &self,
        starts: &[P::State],
        bounds: &[Cost],
        control: &Control,
    ) -> Result<Forecast, Error>
    where
        P: StateSpace<State: Sync> + Sync,
        H: Sync,
    {
        let predictions: Vec<f64> =
            bounds.iter().map(|&bound| self.predict(starts, bound)).collect::<Result<_, _>>()?;
        let Self { space, heuristic, .. } = *self;
        let measure = |start| Self::measure(space, heuristic, start, bounds, control);
        let counts = parallel::map(starts.iter(), measure);
        let iteration = |(place, (&bound, predicted)): (usize, (&Cost, f64))| {
            let total: Option<u64> = counts.iter().map(|by_bound| by_bound[place]).sum();
            let measured = total.map(|total| total as f64 / starts.len() as f64);
            IterationForecast { bound, predicted, measured }
        };
        Ok(Forecast {
            values: self.values(),
            dead_ends: self.overall.dead_ends,
            starts: starts.len(),
            iterations: bounds.iter().zip(predictions).enumerate().map(iteration).collect(),
        })
    }

    /// The nodes expanded from `start` under each of `bounds`.
    fn measure(
        space: &P,
        heuristic: &H,
        start: &P::State,
        bounds: &[Cost],
        control: &Control,
    ) -> Vec<Option<u64>> {
        let Some(highest) = bounds.iter().max() else { return Vec::new() };
        let ida = Ida::new().without_dives().with_upper_bound(highest.saturating_add(1));
        let outcome = ida.search(&Endless(space), &Endless(heuristic), start, control);
        // IDA* skips a bound whose tree is the same as that of the one before.
        let expanded = |bound: Cost| {
            let within = outcome.iterations().iter().rfind(|iteration| iteration.bound <= bound);
            within.map_or(0, |iteration| iteration.expanded)
        };
        bounds
            .iter()
            .map(|&bound| (bound < outcome.lower_bound()).then(|| expanded(bound)))
            .collect()
    }
}

fn check_state<P: StateSpace>(space: &P, state: &P::State) -> Result<(), Error> {
    let foreign = || Error::Mismatch("a state that was given is not one of this puzzle".into());
    space.has_state(state).then_some(()).ok_or_else(foreign)
}

impl<P: StateSpace, H> fmt::Debug for Predictor<'_, P, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Predictor").field("values", &self.overall).finish_non_exhaustive()
    }
}
