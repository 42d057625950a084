//! What every search returns.

use std::fmt;

use taquin_core::{Cost, Counters, DEAD_END, Stop};

/// Moves that reach a goal, and their cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solution<M> {
    moves: Vec<M>,
    cost: Cost,
}

impl<M> Solution<M> {
    /// A solution of `moves`, whose costs add up to `cost`.
    pub fn new(moves: Vec<M>, cost: Cost) -> Self {
        Self { moves, cost }
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> Cost {
        self.cost
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// There is a solution, which may or may not be optimal.
    Solved,
    /// It is proved that there is no solution.
    Exhausted,
    /// The search ended with neither.
    Stopped(Stop),
}

/// A search "proved" a bound, and then found a cheaper solution. So the proof was unsound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contradiction {
    /// What no solution was to cost less than.
    pub bound: Cost,
    /// What the solution costs.
    pub cost: Cost,
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bound {
            DEAD_END => f.write_str("there was to be no solution")?,
            bound => write!(f, "no solution was to cost less than {bound}")?,
        }
        write!(f, ", but one costs {}; the heuristic is probably not admissible", self.cost)
    }
}

/// The work of an iterative-deepening search under one bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Iteration {
    /// Nodes were expanded if their cost so far plus their estimate was at most this.
    pub bound: Cost,
    /// Children made. The start is not among them.
    pub generated: u64,
    /// Nodes whose children were asked for.
    pub expanded: u64,
    /// Children made by dives, the quick passes that come first. The other counts leave those out.
    pub generated_in_dives: u64,
    /// Whether it covered the whole tree within the bound. A solution or a limit cuts it short.
    pub is_complete: bool,
}

/// The result of a search: its solutions, what it proved, and the work that it did.
///
/// With `serde` it has the fields that the `taquin` command prints as JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome<M> {
    solutions: Vec<Solution<M>>,
    lower_bound: Cost,
    contradiction: Option<Contradiction>,
    stop: Option<Stop>,
    counters: Counters,
    iterations: Vec<Iteration>,
}

impl<M> Outcome<M> {
    /// A search found `solution`, and proved that none costs less than `lower_bound`.
    /// Pass 0 if it proved nothing.
    pub fn solved(solution: Solution<M>, lower_bound: Cost, counters: Counters) -> Self {
        Self::new(vec![solution], lower_bound, None, counters)
    }

    /// A search proved that there is no solution.
    pub fn exhausted(counters: Counters) -> Self {
        Self::new(Vec::new(), DEAD_END, None, counters)
    }

    /// A search ended early, having proved that no solution costs less than `lower_bound`.
    pub fn stopped(stop: Stop, lower_bound: Cost, counters: Counters) -> Self {
        Self::new(Vec::new(), lower_bound, Some(stop), counters)
    }

    /// Any outcome. The solutions must cost the same. With none, a `lower_bound` of
    /// [`DEAD_END`] says that there are none to find. A bound above their cost is a
    /// [`contradiction`](Self::contradiction).
    pub fn new(
        solutions: Vec<Solution<M>>,
        lower_bound: Cost,
        stop: Option<Stop>,
        counters: Counters,
    ) -> Self {
        let contradiction = solutions
            .first()
            .filter(|best| best.cost < lower_bound)
            .map(|best| Contradiction { bound: lower_bound, cost: best.cost });
        let lower_bound = if contradiction.is_some() { 0 } else { lower_bound };
        Self { solutions, lower_bound, contradiction, stop, counters, iterations: Vec::new() }
    }

    /// The same outcome, with the `iterations` that led to it.
    #[must_use]
    pub fn with_iterations(self, iterations: Vec<Iteration>) -> Self {
        Self { iterations, ..self }
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        match self.lower_bound {
            _ if !self.solutions.is_empty() => Status::Solved,
            DEAD_END => Status::Exhausted,
            _ => Status::Stopped(self.stop.unwrap_or(Stop::GaveUp)),
        }
    }

    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&Solution<M>> {
        self.solutions.first()
    }

    /// The one solution or, if all were asked for, every one found.
    pub fn solutions(&self) -> &[Solution<M>] {
        &self.solutions
    }

    /// The solution's moves.
    pub fn moves(&self) -> Option<&[M]> {
        self.solution().map(Solution::moves)
    }

    /// The solution's cost.
    pub fn cost(&self) -> Option<Cost> {
        self.solution().map(Solution::cost)
    }

    /// No solution costs less than this. It is [`DEAD_END`] if there is none.
    pub fn lower_bound(&self) -> Cost {
        self.lower_bound
    }

    /// Whether the solution is proved to be a cheapest one.
    pub fn is_optimal(&self) -> bool {
        self.cost() == Some(self.lower_bound)
    }

    /// Why this outcome proves nothing, if its own solution refutes the bound that the search
    /// claimed. The solution still stands, and the lower bound is 0.
    pub fn contradiction(&self) -> Option<Contradiction> {
        self.contradiction
    }

    /// What cut the search short, if anything did. It may have found solutions before that.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The work done.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// IDA*'s iterations since the search began, by rising bound; none for other algorithms.
    ///
    /// A solver that begins anew with a better heuristic gives only those with the last one.
    pub fn iterations(&self) -> &[Iteration] {
        &self.iterations
    }

    /// The same outcome with each solution told in other moves, or at another cost.
    pub fn map_solutions<N>(&self, map: impl Fn(&Solution<M>) -> Solution<N>) -> Outcome<N> {
        let solutions = self.solutions().iter().map(map).collect();
        Outcome::new(solutions, self.lower_bound(), self.stop(), self.counters())
            .with_iterations(self.iterations.clone())
    }
}
