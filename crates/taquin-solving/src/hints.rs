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

use taquin_core::{Control, Cost, Error};
use taquin_search::{Outcome, Solution};

use crate::Search;
use crate::search::carry_over;

/// How far along the plan a player is looked for. A large board's whole plan would take frames.
const MOST_FOLLOWED: usize = 1000;

/// What hints need of a solver.
pub trait Advised {
    type Position: Clone + PartialEq;
    type Move: Copy + PartialEq;

    /// A search that has an answer whenever it pauses, if the rules allow that.
    fn search_from(&self, position: &Self::Position) -> Search<Self::Move, Error>;

    fn make(&self, position: &mut Self::Position, mv: Self::Move);

    fn inverse(&self, mv: Self::Move) -> Self::Move;

    /// Whether the player would see no difference.
    fn looks_same(&self, one: &Self::Position, other: &Self::Position) -> bool {
        one == other
    }

    /// Legal moves from one position to the other, if they are near enough to be found at once.
    fn short_way(&self, from: &Self::Position, to: &Self::Position) -> Option<Vec<Self::Move>>;

    /// At least the cost of making `moves` from `position`.
    fn most_cost(&self, position: &Self::Position, moves: &[Self::Move]) -> Cost;

    /// `moves` with their cost, unless one is illegal. They are known to end at the goal.
    fn priced(
        &self,
        position: &Self::Position,
        moves: Vec<Self::Move>,
    ) -> Option<Solution<Self::Move>>;
}

/// The search for the player's latest position.
#[derive(Debug)]
pub struct Advice<P, M: Clone> {
    position: P,
    search: Search<M, Error>,
    so_far: Outcome<M>,
}

impl<P: Clone + PartialEq, M: Copy + PartialEq> Advice<P, M> {
    /// Works on `position` until `control` stops it. It goes on from `latest`, and leaves its work there.
    pub fn think(
        latest: &mut Option<Self>,
        solver: &impl Advised<Position = P, Move = M>,
        position: &P,
        control: &Control,
    ) -> Result<Outcome<M>, Error> {
        let mut search = match latest.take() {
            Some(advice) if solver.looks_same(&advice.position, position) => advice.search,
            earlier => {
                let mut search = solver.search_from(position);
                if let Some((plan, bound)) = earlier.and_then(|it| it.carried_to(position, solver))
                {
                    carry_over(&mut search, plan, bound);
                }
                search
            }
        };
        let so_far = search.advance(control)?;
        *latest = Some(Self { position: position.clone(), search, so_far: so_far.clone() });
        Ok(so_far)
    }

    /// The plan and the lower bound as they stand at `position`, if it is known how the player got there.
    fn carried_to(
        &self,
        position: &P,
        solver: &impl Advised<Position = P, Move = M>,
    ) -> Option<(Solution<M>, Cost)> {
        let plan = self.so_far.moves()?;
        let way = match self.moves_followed(plan, position, solver) {
            Some(count) => plan[..count].to_vec(),
            None => solver.short_way(&self.position, position)?,
        };
        let shared = way.iter().zip(plan).take_while(|(made, planned)| made == planned).count();
        let way_back = way[shared..].iter().rev().map(|&mv| solver.inverse(mv));
        let new_plan = way_back.chain(plan[shared..].iter().copied());
        // If the goal were any nearer to here, it would be nearer to there than was proved.
        let way_cost = solver.most_cost(&self.position, &way);
        let bound = self.so_far.lower_bound().saturating_sub(way_cost);
        Some((solver.priced(position, new_plan.collect())?, bound))
    }

    /// How many of the plan's moves lead to `position`: the most, so that a loop in it is cut out.
    fn moves_followed(
        &self,
        plan: &[M],
        position: &P,
        solver: &impl Advised<Position = P, Move = M>,
    ) -> Option<usize> {
        let mut reached = self.position.clone();
        let mut followed = None;
        for (&mv, count) in plan.iter().zip(1..=MOST_FOLLOWED) {
            solver.make(&mut reached, mv);
            if solver.looks_same(&reached, position) {
                followed = Some(count);
            }
        }
        followed
    }
}
