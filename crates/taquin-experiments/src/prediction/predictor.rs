//! A heuristic's values over a sample, and the nodes that follow from them.

use std::collections::BTreeMap;
use std::fmt;

use taquin_core::{Control, Cost, Error, Heuristic, StateSpace, parallel};
use taquin_search::{Algorithm, Ida, Outcome};
use taquin_tables::Distribution;

use super::costs::CostSample;
use super::endless::Endless;
use super::forecast::{Forecast, IterationForecast};
use super::raised::Raised;
use super::tree::{self, Kind};
use super::values::Tally;
use crate::batches::parents_in_batch;

/// A heuristic's distribution of values, which predicts the nodes that IDA* expands with it.
pub struct Predictor<'a, P: StateSpace, H> {
    space: &'a P,
    heuristic: &'a H,
    kind_of: fn(&P::State) -> usize,
    overall: Tally,
    kinds: BTreeMap<usize, Kind<P::Move>>,
}

impl<'a, P: StateSpace, H: Heuristic<P>> Predictor<'a, P, H> {
    /// Evaluates `heuristic`, in batches, on `sample`: all the states, or some that are drawn evenly.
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
        let mut by_kind: BTreeMap<usize, (Tally, CostSample<P::Move>)> = BTreeMap::new();
        let mut sample = sample.into_iter().fuse().peekable();
        while let Some(first) = sample.peek() {
            check_state(space, first)?;
            let count = parents_in_batch(space, heuristic, first);
            let states = Vec::from_iter(sample.by_ref().take(count));
            states.iter().try_for_each(|state| check_state(space, state))?;
            for (state, estimate) in states.iter().zip(heuristic.evaluate_batch(space, &states)?) {
                overall.add(estimate.cost)?;
                let (tally, costs) = by_kind.entry(kind_of(state)).or_default();
                tally.add(estimate.cost)?;
                costs.add(space, state);
            }
        }
        let kind =
            |(kind, (tally, costs))| (kind, Kind { shares: Tally::cumulative(&tally), costs });
        Ok(Self {
            space,
            heuristic,
            kind_of,
            overall,
            kinds: by_kind.into_iter().map(kind).collect(),
        })
    }

    /// The number of sampled states with each value. Dead ends are left out.
    pub fn values(&self) -> Distribution {
        Distribution::new(self.overall.counts.clone())
    }

    /// The nodes that a whole iteration with `bound` is expected to expand, for each of `starts`
    /// on average. Only their kinds matter, and not their own estimates.
    pub fn predict(&self, starts: &[P::State], bound: Cost) -> Result<f64, Error> {
        if starts.is_empty() {
            return Err(Error::Range("a prediction needs at least one start".into()));
        }
        starts.iter().try_for_each(|start| check_state(self.space, start))?;
        tree::expanded(self.space, self.kind_of, &self.kinds, starts, bound)
    }

    /// The prediction for each of `bounds`, beside the mean that IDA* expands from `starts` when it
    /// goes on past any goal.
    ///
    /// The starts are searched in parallel, with the limits of `control` on each search. Where
    /// moves differ in cost, each bound is a search of its own. A bound that the limits keep any search
    /// from finishing has no measurement. An evaluation that fails is an error.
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
        let below = |bound: Cost| {
            Ida::new().without_automaton().without_dives().with_upper_bound(bound.saturating_add(1))
        };
        // IDA* skips a bound whose tree is the same as that of the one before.
        let expanded = |outcome: &Outcome<_>, bound: Cost| {
            let within = outcome.iterations().iter().rfind(|it| it.bound <= bound);
            (bound < outcome.lower_bound()).then(|| within.map_or(0, |it| it.expanded))
        };
        let has_costs = self.kinds.values().any(|kind| kind.costs.vary());
        let counts = parallel::map(starts.iter(), |start| match bounds.iter().max() {
            Some(&highest) if !has_costs => {
                let outcome =
                    below(highest).search(&Endless(space), &Endless(heuristic), start, control);
                Vec::from_iter(bounds.iter().map(|&bound| expanded(&outcome, bound)))
            }
            // There would be an iteration for every sum of costs, so each bound is searched by itself.
            _ => {
                // A higher bound's tree is no smaller than one that a limit cut short.
                let mut cut_short = None;
                Vec::from_iter(bounds.iter().map(|&bound| {
                    if cut_short.is_some_and(|lower| lower <= bound) {
                        return None;
                    }
                    let raised = Raised { bound, heuristic: Endless(heuristic) };
                    let outcome = below(bound).search(&Endless(space), &raised, start, control);
                    let count = expanded(&outcome, bound);
                    cut_short = if count.is_none() { Some(bound) } else { cut_short };
                    count
                }))
            }
        });
        heuristic.check_evaluations()?;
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
