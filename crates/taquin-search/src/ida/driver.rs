//! Raising the bound, and turning what the sweeps found into an outcome.

use taquin_core::{Control, Cost, DEAD_END, Kernel, Meter, Stop};

use super::Ida;
use crate::{Outcome, Solution};

/// Dives begin once an iteration has had this many nodes; before that they cannot pay.
const DIVES_FROM: u64 = 1_000;
/// The share of the start's slack that each dive withholds, the tightest dive first.
const STRICTNESS: [f64; 6] = [1.0, 0.75, 0.56, 0.42, 0.32, 0.24];
/// The share of the way after which a dive withholds nothing.
const DIVE_LENGTH: f64 = 0.55;
/// No dive begins once the dives have cost this share of the iteration before.
const DIVE_BUDGET: f64 = 0.3;

/// One depth-first sweep of the tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    pub(super) bound: Cost,
    /// How much a dive lowers the bound at the start; 0 for a full iteration.
    margin: f64,
    /// Whether to go on after a solution.
    pub(super) all: bool,
    /// The nodes of the sweep before, which this one will probably exceed.
    pub(super) expected_nodes: u64,
}

impl Pass {
    /// The bound for nodes at `depth`. A dive's margin shrinks evenly.
    #[inline]
    pub(super) fn bound_at(&self, depth: usize) -> Cost {
        if self.margin == 0.0 {
            return self.bound;
        }
        let remaining = 1.0 - depth as f64 / (DIVE_LENGTH * self.bound as f64);
        self.bound.saturating_sub((self.margin * remaining) as Cost)
    }
}

/// What a sweep found.
pub(super) struct Findings<M> {
    pub(super) solutions: Vec<Solution<M>>,
    pub(super) next_bound: Cost,
    pub(super) stop: Option<Stop>,
    /// The memory that `solutions` take.
    pub(super) bytes: usize,
}

impl<M> Findings<M> {
    pub(super) fn new() -> Self {
        Self { solutions: Vec::new(), next_bound: DEAD_END, stop: None, bytes: 0 }
    }

    pub(super) fn add(&mut self, moves: Vec<M>, cost: Cost) {
        self.bytes += 2 * size_of::<Solution<M>>() + moves.capacity() * size_of::<M>();
        self.solutions.push(Solution::new(moves, cost));
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.solutions.extend(other.solutions);
        self.next_bound = self.next_bound.min(other.next_bound);
        self.stop = self.stop.or(other.stop);
    }

    pub(super) fn ends(&self, pass: &Pass) -> bool {
        self.stop.is_some() || !(pass.all || self.solutions.is_empty())
    }
}

/// What the driver must know of a kernel.
#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub(super) admissible: bool,
    pub(super) dives: bool,
}

impl Traits {
    pub(super) fn of(kernel: &impl Kernel) -> Self {
        Self { admissible: kernel.is_admissible(), dives: kernel.wants_dives() }
    }
}

pub(super) struct Driver<'a> {
    settings: Ida,
    traits: Traits,
    meter: Meter<'a>,
}

impl<'a> Driver<'a> {
    pub(super) fn new(settings: Ida, traits: Traits, control: &'a Control) -> Self {
        Self { settings, traits, meter: Meter::start(control) }
    }

    pub(super) fn run<M>(
        mut self,
        mut sweep: impl FnMut(&Pass, &mut Meter<'a>) -> Findings<M>,
    ) -> Outcome<M> {
        let Ida { all, ceiling } = self.settings;
        let mut counted = |pass: Pass, meter: &mut Meter<'a>| {
            let before = meter.counters().generated;
            let found = sweep(&pass, meter);
            (found, meter.counters().generated - before)
        };
        // With a bound of 0 the start is usually cut off, which reveals its estimate.
        let mut pass = Pass { bound: 0, margin: 0.0, all, expected_nodes: 0 };
        let mut first_estimate = 0;
        loop {
            let (found, nodes) = counted(pass, &mut self.meter);
            if found.stop.is_some() || !found.solutions.is_empty() {
                return self.finish(found, pass.bound);
            }
            if pass.bound == 0 {
                first_estimate = found.next_bound;
            }
            pass = Pass { bound: found.next_bound, expected_nodes: nodes, ..pass };
            if pass.bound >= ceiling {
                return self.finish(
                    Findings { stop: (pass.bound != DEAD_END).then_some(Stop::GaveUp), ..found },
                    pass.bound,
                );
            }
            self.meter.set_bound(pass.bound);

            // The bound is proved, so whatever a dive finds within it is optimal.
            let worth_diving = self.traits.dives && !all && nodes >= DIVES_FROM;
            let (mut dive, mut spent) = (Pass { expected_nodes: 0, ..pass }, 0);
            for strictness in STRICTNESS.iter().filter(|_| worth_diving) {
                dive.margin = strictness * (pass.bound - first_estimate) as f64;
                let (found, dive_nodes) = counted(dive, &mut self.meter);
                if found.ends(&dive) {
                    return self.finish(found, pass.bound);
                }
                (dive.expected_nodes, spent) = (dive_nodes, spent + dive_nodes);
                if spent as f64 > DIVE_BUDGET * nodes as f64 {
                    break;
                }
            }
        }
    }

    fn finish<M>(self, found: Findings<M>, bound: Cost) -> Outcome<M> {
        let Findings { mut solutions, stop, .. } = found;
        // An inadmissible heuristic can let solutions of several costs through at once.
        let cheapest = solutions.iter().map(Solution::cost).min();
        solutions.retain(|solution| Some(solution.cost()) == cheapest);
        let complete = !self.settings.all && cheapest.is_some();
        if complete {
            solutions.truncate(1);
        }
        let lower_bound = if self.traits.admissible { bound } else { 0 };
        Outcome::new(solutions, lower_bound, stop.filter(|_| !complete), self.meter.counters())
    }
}
