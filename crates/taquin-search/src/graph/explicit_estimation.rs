//! Explicit Estimation Search (Thayer and Ruml 2011).
//!
//! An admissible estimate is too low, and each expansion shows by how much for one move: the best
//! child's total rises. The mean of those errors along a node's path gives a *guess* of its true
//! total, and of the moves that it has left. The search expands the first of these whose guess is
//! within the weight of the lower bound:
//!
//! 1. of the nodes whose guess is within the weight of the least guess, that with fewest moves left;
//! 2. the node with the least guess;
//! 3. failing both, the node with the least total, which raises the bound.

use taquin_core::{
    Blind, Control, Cost, DEAD_END, EvaluationError, Heuristic, Meter, StateSpace, Stop,
};

use super::node::{Id, START};
use super::queue::Queue;
use super::store::Store;
use super::tree::{self, Tree};
use super::weight::Weight;
use crate::algorithm::Algorithm;
use crate::outcome::Outcome;

/// A path that has made no progress is still taken to gain this much with each move.
const LEAST_PROGRESS: f32 = 0.001;

/// Explicit Estimation Search. With an admissible heuristic, its solution costs at most the weight
/// times the outcome's [`lower_bound`](Outcome::lower_bound).
#[derive(Clone, Copy, Debug)]
pub struct ExplicitEstimation<D = Blind> {
    weight: Weight,
    moves_left: Option<D>,
}

impl ExplicitEstimation {
    /// The search with this `weight`, or `None` unless that is from 1 to a million.
    pub fn new(weight: f64) -> Option<Self> {
        Some(Self { weight: Weight::new(weight)?, moves_left: None })
    }

    /// An estimate of the *moves* that are left, which need not be admissible. Without one the
    /// heuristic serves, which suits moves that each cost 1.
    pub fn with_moves_left<D>(self, moves_left: D) -> ExplicitEstimation<D> {
        ExplicitEstimation { weight: self.weight, moves_left: Some(moves_left) }
    }
}

/// A node's estimate of its moves left, and the errors of single moves, added up along its path.
#[derive(Clone, Copy, Default)]
struct Forecast {
    moves_left: f32,
    depth: f32,
    cost_error: f32,
    moves_error: f32,
}

impl Forecast {
    fn guessed_moves(self) -> f32 {
        self.moves_left / (1.0 - self.moves_error / self.depth.max(1.0)).max(LEAST_PROGRESS)
    }

    /// It is never below `total`, which the bound on a solution's cost rests on.
    fn guessed_total(self, total: Cost) -> Cost {
        let shortfall = self.guessed_moves() * self.cost_error / self.depth.max(1.0);
        total.saturating_add(shortfall as Cost).min(DEAD_END - 1)
    }
}

#[derive(Default)]
struct Orders {
    by_total: Queue<Cost>,
    by_guess: Queue<Cost>,
    /// By guess.
    outside_focus: Queue<Cost>,
    /// By guessed moves, whose bits order as they do, and then by guess.
    focus: Queue<(u32, Cost)>,
}

impl Orders {
    fn push(&mut self, id: Id, cost: Cost, total: Cost, forecast: Forecast) {
        self.by_total.push(total, id, cost);
        self.by_guess.push(forecast.guessed_total(total), id, cost);
        self.outside_focus.push(forecast.guessed_total(total), id, cost);
    }

    /// The node to expand. It raises `bound` to the least total.
    fn choose<S: Eq + std::hash::Hash + Clone, M: Copy>(
        &mut self,
        store: &Store<S, M>,
        forecasts: &[Forecast],
        weight: Weight,
        bound: &mut Cost,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Id>, Stop> {
        let firsts = self.by_total.peek(store).zip(self.by_guess.peek(store));
        let Some(((least_total, with_least_total), (least_guess, with_least_guess))) = firsts
        else {
            return Ok(None);
        };
        *bound = least_total.max(*bound);
        let in_focus = weight.times(least_guess);
        let enter = |guess, id| {
            let moves = forecasts[id as usize].guessed_moves();
            self.focus.push((moves.to_bits(), guess), id, store.cost(id));
        };
        self.outside_focus.pop_while(store, meter, |guess| guess <= in_focus, enter)?;
        // The least guess may have fallen.
        let leave = |(_, guess), id| self.outside_focus.push(guess, id, store.cost(id));
        self.focus.pop_while(store, meter, |(_, guess)| guess > in_focus, leave)?;
        let nearest = self.focus.peek(store).map(|((_, guess), id)| (guess, id));
        let mut preferred = nearest.into_iter().chain([(least_guess, with_least_guess)]);
        let allowed = preferred.find(|&(guess, _)| guess <= weight.times(*bound));
        Ok(Some(allowed.map_or(with_least_total, |(_, id)| id)))
    }

    fn bytes(&self) -> usize {
        self.by_total.bytes()
            + self.by_guess.bytes()
            + self.outside_focus.bytes()
            + self.focus.bytes()
    }
}

impl<P: StateSpace, H: Heuristic<P>, D: Heuristic<P>> Algorithm<P, H> for ExplicitEstimation<D> {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        let first_forecast = |tree: &Tree<P::State, _, _>, id| {
            let moves = self.moves_left.as_ref().map(|it| it.evaluate(space, tree.state(id)).cost);
            let moves_left = moves.unwrap_or(tree.estimate(id)) as f32;
            Forecast { moves_left, ..Forecast::default() }
        };
        tree::search((space, heuristic, start), control, |tree, bound, meter| {
            let mut forecasts = vec![first_forecast(tree, START)];
            let mut orders = Orders::default();
            if tree.is_open(START) {
                orders.push(START, 0, tree.total(START), forecasts[0]);
            }
            loop {
                let chosen = orders.choose(&tree.store, &forecasts, self.weight, bound, meter)?;
                let Some(id) = chosen.filter(|&id| !space.is_goal(tree.state(id))) else {
                    break Ok(chosen);
                };
                meter.set_bound(*bound);
                Algorithm::<P, H>::check_own_heuristics(self)?;
                let edges = tree.expand(space, heuristic, id);
                let new_ids = tree.ids().skip(forecasts.len());
                forecasts.extend(new_ids.map(|new| first_forecast(tree, new)));
                let parent = forecasts[id as usize];
                let moves_left = |child: Id| forecasts[child as usize].moves_left;
                let best = tree
                    .opened(&edges)
                    .min_by_key(|&it| (tree.total(it), moves_left(it).to_bits()));
                let shared = best.map_or(parent, |best| Forecast {
                    depth: parent.depth + 1.0,
                    cost_error: parent.cost_error
                        + tree.total(best).saturating_sub(tree.total(id)) as f32,
                    moves_error: parent.moves_error + moves_left(best) + 1.0 - parent.moves_left,
                    ..parent
                });
                for child in tree.opened(&edges) {
                    let forecast = &mut forecasts[child as usize];
                    *forecast = Forecast { moves_left: forecast.moves_left, ..shared };
                    orders.push(child, tree.cost(child), tree.total(child), *forecast);
                }
                tree.count(meter, &edges, orders.bytes() + size_of_val(&forecasts[..]))?;
            }
        })
    }

    fn check_own_heuristics(&self) -> Result<(), EvaluationError> {
        self.moves_left.iter().try_for_each(|it| it.check_evaluations())
    }
}
