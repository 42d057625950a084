//! Hints for a position that a player keeps changing.
//!
//! A search with little time finds some solution, and the next one, from one move further on, may
//! find a solution that begins by going back. So hints that are found afresh can go in circles. Here
//! the best solution so far, the *plan*, is carried from each position to the next, and is replaced
//! only by a cheaper one. A player who follows it has less left to do after every move.
//!
//! ```text
//! the plan from the last position    R D L U L
//! the player's way from there        R D R
//! the plan from here                 L, then L U L    (back to the plan, then its rest)
//! ```

use std::fmt;
use std::sync::Arc;

use taquin_core::{Control, Cost, Error, StateSpace, guard};
use taquin_search::{Outcome, Solution};

use crate::search::Search;
use crate::solvable::Solvable;
use crate::solve::Solve;

/// How far along the plan a player is looked for. A large board's whole plan would take frames.
const MOST_FOLLOWED: usize = 1000;
/// The states round the last position among which a player is looked for.
const MOST_NEIGHBOURS: usize = 500;

/// What [`Hints`] ask of a puzzle. The defaults suit any whose rules are those of its space.
pub trait Playable: Solvable {
    /// Whether the player would see no difference.
    fn look_same(&self, one: &Self::Start, other: &Self::Start) -> bool {
        one == other
    }

    /// Legal moves from one position to the other, if they are near enough to be found at once. By
    /// default it looks at the 500 nearest.
    fn short_way(&self, from: &Self::Start, to: &Self::Start) -> Option<Vec<Self::Move>> {
        let space = self.space();
        let mut ways = vec![(from.clone(), Vec::new())];
        for place in 0..MOST_NEIGHBOURS {
            let (position, way) = ways.get(place)?.clone();
            if self.look_same(&position, to) {
                return Some(way);
            }
            let room = MOST_NEIGHBOURS.saturating_sub(ways.len());
            let moves = space.moves_after(&position, way.last().copied()).take(room);
            ways.extend(moves.map(|mv| (space.child(&position, mv), [&way[..], &[mv]].concat())));
        }
        None
    }

    /// At least the cost of making the legal `moves` from `position`.
    fn most_cost(&self, position: &Self::Start, moves: &[Self::Move]) -> Cost {
        let mut position = position.clone();
        let make = |&mv: &Self::Move| {
            let cost = self.space().cost(&position, mv);
            guard::apply(self.space(), &mut position, mv);
            cost
        };
        moves.iter().map(make).fold(0, Cost::saturating_add)
    }

    /// `moves` with those that cancel taken out.
    fn simplified(&self, moves: Vec<Self::Move>) -> Vec<Self::Move> {
        moves
    }
}

/// Hints for a game, worked out a frame at a time.
///
/// They improve with every call, and what is known survives when the player follows a hint, strays
/// or undoes. Following them always ends at the goal. They need no threads.
pub struct Hints<S: Solve> {
    solver: Arc<S>,
    latest: Option<Advice<S>>,
}

/// The search for the player's latest position.
struct Advice<S: Solve> {
    position: S::Start,
    search: Search<S::Move>,
    so_far: Outcome<S::Move>,
}

impl<S: Solve<Puzzle: Playable>> Hints<S> {
    /// Hints by the rules, heuristic and threads of `solver`, which may be shared. They take the
    /// engine's steps with a fallback, whatever its algorithm.
    pub fn new(solver: impl Into<Arc<S>>) -> Self {
        Self { solver: solver.into(), latest: None }
    }

    /// The solver, for its rules.
    pub fn solver(&self) -> &S {
        &self.solver
    }

    /// Thinks about the player's `position` until `control` stops it or the search ends. The hint is
    /// the outcome's first move.
    ///
    /// Call it after each of the player's moves, at least. A position that is neither on the start of
    /// the last solution nor [near](Playable::short_way) the last position counts as a new game.
    pub fn think(
        &mut self,
        position: &S::Start,
        control: &Control,
    ) -> Result<Outcome<S::Move>, Error> {
        let engine = self.solver.engine();
        let puzzle = engine.puzzle();
        puzzle.check_start(position)?;
        let mut search = match self.latest.take() {
            Some(advice) if puzzle.look_same(&advice.position, position) => advice.search,
            earlier => {
                let mut search = engine.clone().with_fallback(true).begin(position.clone());
                if let Some((plan, bound)) = earlier.and_then(|it| it.carried_to(position, puzzle))
                {
                    search.state.learn_solution(plan, bound);
                    search.state.has_constructed = true;
                }
                search
            }
        };
        let so_far = search.advance(&puzzle.limited(control))?;
        self.latest = Some(Advice { position: position.clone(), search, so_far: so_far.clone() });
        Ok(so_far)
    }
}

impl<S: Solve<Puzzle: Playable>> Advice<S> {
    /// The plan and the lower bound as they stand at `position`, if it is known how the player got there.
    fn carried_to(
        &self,
        position: &S::Start,
        puzzle: &S::Puzzle,
    ) -> Option<(Solution<S::Move>, Cost)> {
        let plan = self.so_far.moves()?;
        let way = match self.moves_followed(plan, position, puzzle) {
            Some(count) => plan[..count].to_vec(),
            None => puzzle.short_way(&self.position, position)?,
        };
        let shared = way.iter().zip(plan).take_while(|(made, planned)| made == planned).count();
        let mut new_plan = self.way_back(&way, shared, puzzle)?;
        new_plan.extend(&plan[shared..]);
        let new_plan = puzzle.simplified(new_plan);
        let cost = puzzle.replay(position, &new_plan).ok()?;
        // If the goal were any nearer to here, it would be nearer to there than was proved.
        let bound =
            self.so_far.lower_bound().saturating_sub(puzzle.most_cost(&self.position, &way));
        Some((Solution::new(new_plan, cost), bound))
    }

    /// How many of the plan's moves lead to `position`: the most, so that a loop in it is cut out.
    fn moves_followed(
        &self,
        plan: &[S::Move],
        position: &S::Start,
        puzzle: &S::Puzzle,
    ) -> Option<usize> {
        let mut reached = self.position.clone();
        let mut followed = None;
        for (&mv, count) in plan.iter().zip(1..=MOST_FOLLOWED) {
            guard::apply(puzzle.space(), &mut reached, mv);
            if puzzle.look_same(&reached, position) {
                followed = Some(count);
            }
        }
        followed
    }

    /// The moves that undo all of `way` but the first `kept`; `None` if one of those is one-way.
    fn way_back(&self, way: &[S::Move], kept: usize, puzzle: &S::Puzzle) -> Option<Vec<S::Move>> {
        let space = puzzle.space();
        let mut reached = self.position.clone();
        way[..kept].iter().for_each(|&mv| guard::apply(space, &mut reached, mv));
        let undo = |&mv: &S::Move| {
            let child = space.child(&reached, mv);
            let back = space.moves(&child).find(|&back| space.child(&child, back) == reached);
            reached = child;
            back
        };
        let mut moves = way[kept..].iter().map(undo).collect::<Option<Vec<_>>>()?;
        moves.reverse();
        Some(moves)
    }
}

impl<S: Solve> fmt::Debug for Hints<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hints").finish_non_exhaustive()
    }
}
