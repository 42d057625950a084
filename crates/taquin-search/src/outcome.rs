//! What every search returns.

use taquin_core::{Cost, Counters, DEAD_END, Stop};

/// Moves that reach a goal, and their cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

/// The result of a search: its solutions, what it proved, and the work that it did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome<M> {
    solutions: Vec<Solution<M>>,
    lower_bound: Cost,
    stop: Option<Stop>,
    counters: Counters,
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
    /// [`DEAD_END`] says that there are none to find.
    pub fn new(
        solutions: Vec<Solution<M>>,
        lower_bound: Cost,
        stop: Option<Stop>,
        counters: Counters,
    ) -> Self {
        let lower_bound = solutions.first().map_or(lower_bound, |best| lower_bound.min(best.cost));
        Self { solutions, lower_bound, stop, counters }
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

    /// What cut the search short, if anything did. It may have found solutions before that.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The work done.
    pub fn counters(&self) -> Counters {
        self.counters
    }
}
