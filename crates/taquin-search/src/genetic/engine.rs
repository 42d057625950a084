//! A generational genetic algorithm with binary tournaments.

use taquin_core::{Random, Stop};

/// The operators of a genetic algorithm.
pub trait Breeding {
    /// A member of the population.
    type Chromosome: Clone;
    /// Greater is fitter.
    type Fitness: Ord;

    /// How fit `member` is. It is asked often, so keep a costly value in the chromosome.
    fn fitness(&self, member: &Self::Chromosome) -> Self::Fitness;

    /// Two children of two parents. An error ends the generation.
    fn cross(
        &mut self,
        parents: [&Self::Chromosome; 2],
        random: &mut Random,
    ) -> Result<[Self::Chromosome; 2], Stop>;

    /// Changes `member` a little. An error ends the generation.
    fn mutate(&mut self, member: &mut Self::Chromosome, random: &mut Random) -> Result<(), Stop>;
}

/// The rates of a genetic algorithm. Each is a chance, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evolution {
    tournament: f64,
    crossover: f64,
    mutation: f64,
    elite: bool,
}

impl Evolution {
    /// The fitter of two random members becomes a parent with the chance `tournament`. A pair of
    /// parents is crossed with the chance `crossover`, and a child mutated with `mutation`.
    pub fn new(tournament: f64, crossover: f64, mutation: f64) -> Self {
        Self { tournament, crossover, mutation, elite: false }
    }

    /// Whether the fittest member always survives unchanged.
    #[must_use]
    pub fn with_elite(self, elite: bool) -> Self {
        Self { elite, ..self }
    }

    /// The generation after `population`, of the same size.
    pub fn next_generation<B: Breeding>(
        &self,
        breeding: &mut B,
        population: &[B::Chromosome],
        random: &mut Random,
    ) -> Result<Vec<B::Chromosome>, Stop> {
        let mut next = Vec::with_capacity(population.len());
        if self.elite && population.len() > 1 {
            next.extend(population.iter().max_by_key(|member| breeding.fitness(member)).cloned());
        }
        while next.len() < population.len() {
            let parents = [(); 2].map(|()| {
                let [one, other] = [(); 2].map(|()| &population[random.index(population.len())]);
                let fitter_wins = random.fraction() < self.tournament;
                let is_fitter = breeding.fitness(one) > breeding.fitness(other);
                if is_fitter == fitter_wins { one } else { other }
            });
            let crossed = random.fraction() < self.crossover;
            let children =
                if crossed { breeding.cross(parents, random)? } else { parents.map(Clone::clone) };
            for mut child in children.into_iter().take(population.len() - next.len()) {
                if random.fraction() < self.mutation {
                    breeding.mutate(&mut child, random)?;
                }
                next.push(child);
            }
        }
        Ok(next)
    }
}
