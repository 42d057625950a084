//! A heuristic as a table, and backing it up in passes.

use taquin_core::{
    Batching, Control, Cost, DEAD_END, Estimate, EvaluationError, Heuristic, Random, Ranked,
};
use taquin_search::Lookahead;

use crate::landscape::Edge;
use crate::{Choices, Landscape, Noise, Pathology, PathologyError};

const RANKS_IN_BATCH: usize = 4096;
/// The steps to a cost in which a network's values are kept.
const FINE_SCALE: u32 = 1 << 24;

/// A heuristic value for every state of a [`Landscape`]. It is a [`Heuristic`] itself, whose estimates
/// are the values rounded to whole costs.
#[derive(Debug)]
pub struct Values<'a, P: Ranked> {
    landscape: &'a Landscape<P>,
    /// In units of 1 / `scale`, so that noise finer than a cost keeps its order.
    values: Vec<Cost>,
    scale: u32,
    /// With one, there are no values.
    failure: Option<EvaluationError>,
}

impl<P: Ranked> Landscape<P> {
    /// A real heuristic's value for every state, found in batches. Those of a heuristic that
    /// [needs batches](Heuristic::batching) keep their fractions.
    ///
    /// If an evaluation fails, every figure that follows from the result is NaN, and its
    /// [`check_evaluations`](Heuristic::check_evaluations) gives the error.
    pub fn values(&self, heuristic: &impl Heuristic<P>) -> Values<'_, P> {
        self.evaluated(heuristic, || Ok(())).unwrap_or_else(|error| {
            let values = vec![0; self.ranks().len()];
            Values { landscape: self, values, scale: 1, failure: Some(error) }
        })
    }

    /// As [`values`](Self::values), but a failed evaluation, a cancel or a deadline is an error.
    pub fn try_values(
        &self,
        heuristic: &impl Heuristic<P>,
        control: &Control,
    ) -> Result<Values<'_, P>, PathologyError> {
        self.evaluated(heuristic, || {
            control.interruption().map(PathologyError::Stopped).map_or(Ok(()), Err)
        })
    }

    fn evaluated<E: From<EvaluationError>>(
        &self,
        heuristic: &impl Heuristic<P>,
        before_batch: impl Fn() -> Result<(), E>,
    ) -> Result<Values<'_, P>, E> {
        let space = self.table().space();
        let scale = if heuristic.batching() == Batching::Optional { 1 } else { FINE_SCALE };
        let mut values = vec![DEAD_END; self.ranks().len()];
        for first in self.ranks().step_by(RANKS_IN_BATCH) {
            before_batch()?;
            let ranks = first..values.len().min(first + RANKS_IN_BATCH);
            let used = ranks.filter_map(|rank| Some((rank, space.unrank(rank as u64)?)));
            let (ranks, states): (Vec<_>, Vec<_>) = used.unzip();
            for (rank, estimate) in ranks.into_iter().zip(heuristic.evaluate_batch(space, &states)?)
            {
                values[rank] = match scale {
                    1 => estimate.cost,
                    // Infinity becomes a dead end.
                    _ => (heuristic.real_value(estimate) * f64::from(scale)) as Cost,
                };
            }
        }
        Ok(Values { landscape: self, values, scale, failure: None })
    }

    /// The model's value for every state, drawn once from `seed`. Unsolvable states are dead ends.
    pub fn noisy(&self, noise: Noise, seed: u64) -> Values<'_, P> {
        let distance = |rank| self.table().distance_at(rank as u64).unwrap_or(DEAD_END);
        let mut values: Vec<Cost> = self.ranks().map(distance).collect();
        let radius = self.table().distribution().radius();
        let scale = noise.blur(&mut values, radius, &mut Random::new(seed));
        Values { landscape: self, values, scale, failure: None }
    }
}

impl<'a, P: Ranked> Values<'a, P> {
    /// The value of making a move, after which the value is `rest`.
    #[inline]
    fn before(&self, edge: &Edge<P::Move>, rest: Cost) -> Cost {
        rest.saturating_add(Cost::from(edge.cost) * Cost::from(self.scale))
    }

    #[inline]
    fn through(&self, edge: &Edge<P::Move>, values: &[Cost]) -> Cost {
        values.get(edge.target as usize).map_or(DEAD_END, |&rest| self.before(edge, rest))
    }

    /// What `lookahead` chooses in every state. It takes one pass over the moves for each depth.
    pub fn choices(&self, lookahead: Lookahead) -> Choices<'a, P> {
        let landscape = self.landscape;
        let edges = &self.landscape.edges;
        let stops = if lookahead.stops_at_goal() { &landscape.goals[..] } else { &[] };
        let mut of_states = self.values.clone();
        stops.iter().for_each(|&goal| of_states[goal] = 0);
        for _ in (1..lookahead.depth()).take_while(|_| lookahead.undo()) {
            let least = |rank| {
                let own = edges[landscape.edges_of(rank)].iter();
                own.fold(DEAD_END, |least, edge| self.through(edge, &of_states).min(least))
            };
            of_states = landscape.ranks().map(least).collect();
            stops.iter().for_each(|&goal| of_states[goal] = 0);
        }
        let mut of_moves: Vec<Cost> =
            edges.iter().map(|edge| self.through(edge, &of_states)).collect();
        // Without the step back, a state's value depends on the move that led to it.
        let is_stop: std::collections::HashSet<usize> = stops.iter().copied().collect();
        for _ in (1..lookahead.depth()).take_while(|_| !lookahead.undo()) {
            let deeper = |edge: &Edge<P::Move>| {
                let onward = landscape
                    .edges_of(edge.target as usize)
                    .filter(|&next| !landscape.table().space().undoes(edge.mv, edges[next].mv));
                let rest = || onward.map(|next| of_moves[next]).min().unwrap_or(DEAD_END);
                self.before(
                    edge,
                    if is_stop.contains(&(edge.target as usize)) { 0 } else { rest() },
                )
            };
            of_moves = edges.iter().map(deeper).collect();
        }
        Choices { landscape, of_moves, has_failed: self.failure.is_some() }
    }

    /// How `deep` fares against `shallow`.
    pub fn pathology(&self, shallow: Lookahead, deep: Lookahead) -> Pathology {
        let (shallow, deep) = (self.choices(shallow), self.choices(deep));
        let mut sums = [if self.failure.is_some() { f64::NAN } else { 0.0 }; 4];
        for rank in self.landscape.solvable() {
            let before = shallow.wrong_at(rank);
            let after = deep.wrong_at(rank);
            let terms =
                [before, after, u8::from(after > before).into(), u8::from(after < before).into()];
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        }
        let [wrong_shallow, wrong_deep, worse, better] =
            sums.map(|sum| sum / self.landscape.table().distribution().total() as f64);
        Pathology { wrong_shallow, wrong_deep, ratio: wrong_deep / wrong_shallow, worse, better }
    }
}

impl<P: Ranked> Heuristic<P> for Values<'_, P> {
    type Memo = ();

    fn evaluate(&self, space: &P, state: &P::State) -> Estimate {
        let scale = Cost::from(self.scale);
        let rounded = match space.rank(state).and_then(|rank| self.values.get(rank as usize)) {
            None | Some(&DEAD_END) => DEAD_END,
            Some(value) => value.saturating_add(scale / 2) / scale,
        };
        rounded.into()
    }

    fn check_evaluations(&self) -> Result<(), EvaluationError> {
        self.failure.clone().map_or(Ok(()), Err)
    }
}
