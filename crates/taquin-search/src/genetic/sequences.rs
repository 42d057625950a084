//! A genetic search whose chromosomes are legal sequences of moves.

use std::cmp::Reverse;

use taquin_core::{Control, Cost, DEAD_END, Estimate, Heuristic, Meter, Random, StateSpace, Stop};

use super::engine::{Breeding, Evolution};
use crate::algorithm::{Algorithm, first_bound, refusal};
use crate::outcome::{Outcome, Solution};
use crate::random_walk::random_move;

/// The random moves that a mutation adds.
const GROWTH: usize = 40;

/// A genetic search. A member is a legal sequence of moves from the start, and is as fit as the
/// estimate at its end is low. It may give up on a solvable state, and its solutions are long.
///
/// Crossover plays one parent's head and then the legal moves of the other's tail. Mutation cuts
/// the sequence and walks on at random. Both keep the new part up to its best state.
#[derive(Clone, Copy, Debug)]
pub struct Genetic {
    population: usize,
    generations: u64,
    seed: u64,
}

impl Default for Genetic {
    fn default() -> Self {
        Self { population: 200, generations: 1000, seed: 0 }
    }
}

impl Genetic {
    /// 200 members for at most 1,000 generations.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of members; at least one.
    #[must_use]
    pub fn with_population(self, population: usize) -> Self {
        Self { population: population.max(1), ..self }
    }

    /// The generations after which it gives up.
    #[must_use]
    pub fn with_generations(self, generations: u64) -> Self {
        Self { generations, ..self }
    }

    /// The seed that fixes the run.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for Genetic {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        if let Some(outcome) = refusal(space, heuristic, start) {
            return outcome;
        }
        let meter = Meter::start(control);
        let estimate = heuristic.evaluate(space, start);
        let mut breeder =
            Breeder { space, heuristic, start, estimate, meter, bytes: 0, solution: None };
        let stop = breeder.evolve(self).err().unwrap_or(Stop::GaveUp);
        let lower_bound = first_bound(space, heuristic, start);
        let counters = breeder.meter.counters();
        match breeder.solution {
            Some(solution) => Outcome::solved(solution, lower_bound, counters),
            None => Outcome::stopped(stop, lower_bound, counters),
        }
    }
}

#[derive(Clone)]
struct Member<M> {
    moves: Vec<M>,
    estimate: Cost,
}

impl<M> Member<M> {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.moves.capacity() * size_of::<M>()
    }
}

struct Breeder<'a, P: StateSpace, H: Heuristic<P>> {
    space: &'a P,
    heuristic: &'a H,
    start: &'a P::State,
    estimate: Estimate<H::Memo>,
    meter: Meter<'a>,
    bytes: usize,
    solution: Option<Solution<P::Move>>,
}

impl<P: StateSpace, H: Heuristic<P>> Breeder<'_, P, H> {
    fn evolve(&mut self, settings: &Genetic) -> Result<(), Stop> {
        let evolution = Evolution::new(0.75, 0.3, 0.9).with_elite(true);
        let mut random = Random::new(settings.seed);
        let mut population = Vec::new();
        while population.len() < settings.population {
            population.push(self.grow(&[], None, &mut random)?);
        }
        for _ in 0..settings.generations {
            self.bytes = population.iter().map(Member::bytes).sum();
            population = evolution.next_generation(self, &population, &mut random)?;
        }
        Ok(())
    }

    /// Plays `head`, then the legal moves of `tail` or else random ones. On reaching a goal it
    /// keeps the solution, and fails so as to end the run.
    fn grow(
        &mut self,
        head: &[P::Move],
        tail: Option<&[P::Move]>,
        random: &mut Random,
    ) -> Result<Member<P::Move>, Stop> {
        let space = self.space;
        let mut state = self.start.clone();
        let mut estimate = self.estimate;
        let mut cost: Cost = 0;
        let mut moves = Vec::new();
        // The least estimate so far, and the most moves that have it.
        let mut best = (DEAD_END, Reverse(0));
        for index in 0..head.len() + tail.map_or(GROWTH, <[_]>::len) {
            if space.is_goal(&state) || estimate.cost == DEAD_END {
                break;
            }
            let last = moves.last().copied();
            let mv = match (head.get(index), tail) {
                (Some(&mv), _) => Some(mv),
                (None, Some(tail)) => {
                    space.moves_after(&state, last).find(|&mv| mv == tail[index - head.len()])
                }
                (None, None) => random_move(space, &state, last, random),
            };
            let Some(mv) = mv else { continue };
            let child = space.child(&state, mv);
            estimate = self.heuristic.update(space, &state, estimate, mv, &child);
            cost = cost.saturating_add(space.cost(&state, mv));
            state = child;
            moves.push(mv);
            // The head's own best state does not count, or a local minimum could never be left.
            if index >= head.len() {
                best = best.min((estimate.cost, Reverse(moves.len())));
            }
            self.heuristic.check_evaluations()?;
            self.meter.count(1, 1)?;
        }
        if space.is_goal(&state) {
            self.solution = Some(Solution::new(moves, cost));
            return Err(Stop::GaveUp);
        }
        let (estimate, Reverse(length)) = best;
        moves.truncate(length);
        let member = Member { moves, estimate };
        self.bytes += member.bytes();
        // A member with no moves counts too, or a start with none would never reach a node limit.
        self.meter.count(1, member.moves.is_empty().into())?;
        self.meter.hold(self.bytes).map(|()| member)
    }
}

impl<P: StateSpace, H: Heuristic<P>> Breeding for Breeder<'_, P, H> {
    type Chromosome = Member<P::Move>;
    type Fitness = Reverse<(Cost, usize)>;

    fn fitness(&self, member: &Self::Chromosome) -> Self::Fitness {
        Reverse((member.estimate, member.moves.len()))
    }

    fn cross(
        &mut self,
        parents: [&Self::Chromosome; 2],
        random: &mut Random,
    ) -> Result<[Self::Chromosome; 2], Stop> {
        let [one, other] =
            parents.map(|parent| parent.moves.split_at(random.index(parent.moves.len() + 1)));
        Ok([self.grow(one.0, Some(other.1), random)?, self.grow(other.0, Some(one.1), random)?])
    }

    fn mutate(&mut self, member: &mut Self::Chromosome, random: &mut Random) -> Result<(), Stop> {
        // Most cuts are near the end, so that most of the progress is kept.
        let dropped = (random.fraction().powi(3) * (member.moves.len() + 1) as f64) as usize;
        *member =
            self.grow(&member.moves[..member.moves.len().saturating_sub(dropped)], None, random)?;
        Ok(())
    }
}
