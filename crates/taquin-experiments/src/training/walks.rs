//! Random walks away from the goal.

use std::ops::RangeInclusive;

use taquin_core::{Control, Error, Predecessors, Random, StateSpace, parallel};

/// A puzzle may have too many goals to list.
const MOST_GOALS: usize = 256;
/// The walks in one job of a thread.
const BLOCK: usize = 256;

type WalkIn<P> = Walk<<P as StateSpace>::State, <P as StateSpace>::Move>;

/// The end of a walk from the goal, and the way back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walk<S, M> {
    /// Where it ended.
    pub state: S,
    /// The moves that retrace it from there. They solve the state, though perhaps not at the least cost.
    pub solution: Vec<M>,
}

impl<S, M> Walk<S, M> {
    /// Its steps. They are fewer than were asked for only if it met a state that no move leads to.
    pub fn length(&self) -> usize {
        self.solution.len()
    }

    /// A walk of `steps` from the puzzle's first goal.
    pub fn random<P>(space: &P, steps: u64, random: &mut Random) -> Result<Self, Error>
    where
        P: Predecessors<State = S, Move = M>,
    {
        check_lengths(&(steps..=steps))?;
        Ok(walk(space, space.goals().next().ok_or_else(no_goal)?, steps, random))
    }
}

/// So many random walks from the goal, with lengths drawn evenly from a range.
///
/// Each step goes to a predecessor, so every state is solvable even where moves are one-way. A walk steps
/// [straight back](Predecessors::step_back) only where it must.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walks {
    count: usize,
    lengths: RangeInclusive<u64>,
    seed: u64,
}

impl Walks {
    /// The most steps that a walk may have.
    pub const MOST_STEPS: u64 = 1_000_000;

    /// `count` walks with the seed 0.
    pub fn new(count: usize, lengths: RangeInclusive<u64>) -> Self {
        Self { count, lengths, seed: 0 }
    }

    /// A seed gives the same walks on every platform, with any threads. More walks begin with the same ones.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes the walks, on all cores. Of several goals, each begins at one of the first 256. Only a cancel
    /// or the deadline of `control` stops them.
    pub fn generate<P>(&self, space: &P, control: &Control) -> Result<Vec<WalkIn<P>>, Error>
    where
        P: Predecessors<State: Send + Sync, Move: Send> + Sync,
    {
        check_lengths(&self.lengths)?;
        let goals = Vec::from_iter(space.goals().take(MOST_GOALS));
        if goals.is_empty() {
            return Err(no_goal());
        }
        let mut walks = Vec::new();
        let too_many = |_| Error::Range(format!("{} walks do not fit in memory", self.count));
        walks.try_reserve_exact(self.count).map_err(too_many)?;

        // Each block has a generator of its own, so it does not matter which thread takes it.
        let mut seeds = Random::new(self.seed);
        let sizes = (0..self.count).step_by(BLOCK).map(|first| BLOCK.min(self.count - first));
        let blocks = sizes.map(|size| (size, Random::new(seeds.below(u64::MAX))));
        let make = |(size, mut random): (usize, Random)| {
            let (least, most) = self.lengths.clone().into_inner();
            let one = |_| {
                let goal = goals[random.index(goals.len())].clone();
                let steps = least + random.below(most - least + 1);
                control
                    .interruption()
                    .map_or_else(|| Ok(walk(space, goal, steps, &mut random)), Err)
            };
            (0..size).map(one).collect::<Result<Vec<_>, _>>()
        };
        let mut stop = None;
        parallel::map_in_order(parallel::Workers::Idle, blocks, make, |block| {
            stop = block.map(|block| walks.extend(block)).err();
            stop.is_none()
        });
        stop.map_or(Ok(walks), |stop| Err(Error::Stopped(stop)))
    }
}

fn walk<P: Predecessors>(
    space: &P,
    mut state: P::State,
    steps: u64,
    random: &mut Random,
) -> WalkIn<P> {
    let mut solution = Vec::with_capacity(steps as usize);
    for _ in 0..steps {
        let Some(mv) = space.step_back(&mut state, solution.last().copied(), random) else { break };
        solution.push(mv);
    }
    solution.reverse();
    Walk { state, solution }
}

fn check_lengths(lengths: &RangeInclusive<u64>) -> Result<(), Error> {
    let (least, most, limit) = (lengths.start(), lengths.end(), Walks::MOST_STEPS);
    if lengths.is_empty() {
        Err(Error::Range(format!("no walk has from {least} to {most} steps; put the least first")))
    } else if *most > limit {
        Err(Error::Range(format!("a walk has at most {limit} steps, not {most}")))
    } else {
        Ok(())
    }
}

fn no_goal() -> Error {
    Error::Conflict("the puzzle has no goal to walk from".into())
}
