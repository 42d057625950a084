//! The genetic algorithm of Sha'ban, Alkallak and Sulaiman.

use taquin_board::Board;
use taquin_core::{Control, Error, Meter, Random, Stop};
use taquin_moves::{MoveSet, SlidingPuzzle};
use taquin_search::{Breeding, Evolution};

/// The paper's genetic algorithm, whose chromosomes are whole arrangements.
///
/// It **finds no moves**: it shuffles tiles freely, and notes when the goal turns up. Its fitness,
/// the sum of tile times index, peaks at the sorted arrangement and not at the goal. The paper's
/// pseudocode crosses over when r > pc; this follows the usual r < pc. For a genetic search that
/// solves the puzzle, see [`Genetic`](taquin_search::Genetic).
#[derive(Clone, Copy, Debug)]
pub struct ArrangementGenetic {
    generations: u64,
    seed: u64,
}

/// What a run of [`ArrangementGenetic`] saw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GenerationReport {
    /// The members of each generation: one for each move of each misplaced cell.
    pub population: usize,
    /// The generations, from 1, that had the goal among their members.
    pub goal_generations: Vec<u64>,
    /// The limit that ended the run early, if any.
    pub stop: Option<Stop>,
}

struct Arrangements<'a>(Meter<'a>);

impl Breeding for Arrangements<'_> {
    type Chromosome = Vec<u16>;
    type Fitness = u64;

    fn fitness(&self, tiles: &Vec<u16>) -> u64 {
        tiles.iter().zip(1..).map(|(&tile, index)| u64::from(tile) * index).sum()
    }

    /// Each child keeps one parent's prefix, and orders the rest as the other parent does.
    fn cross(
        &mut self,
        [one, other]: [&Vec<u16>; 2],
        random: &mut Random,
    ) -> Result<[Vec<u16>; 2], Stop> {
        self.0.count(2, 0)?;
        let point = random.index(one.len());
        Ok([(one, other), (other, one)].map(|(head, order)| {
            let mut taken = vec![false; head.len()];
            head[..point].iter().for_each(|&tile| taken[usize::from(tile)] = true);
            head[..point]
                .iter()
                .chain(order.iter().filter(|&&tile| !taken[usize::from(tile)]))
                .copied()
                .collect()
        }))
    }

    fn mutate(&mut self, tiles: &mut Vec<u16>, random: &mut Random) -> Result<(), Stop> {
        let one = random.index(tiles.len());
        let other = random.index(tiles.len());
        tiles.swap(one, other);
        Ok(())
    }
}

impl ArrangementGenetic {
    /// A run of so many generations, with the paper's rates.
    pub fn new(generations: u64) -> Self {
        Self { generations, seed: 0 }
    }

    /// The seed that fixes the run.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Evolves arrangements from `start`, and watches for `goal`. Each member counts as a node.
    pub fn run(
        &self,
        start: &Board,
        goal: &Board,
        control: &Control,
    ) -> Result<GenerationReport, Error> {
        start.check_shape(goal.shape())?;
        let puzzle = SlidingPuzzle::new(goal.clone(), MoveSet::USUAL);
        let misplaced =
            (0..start.tiles().len()).filter(|&cell| start.tiles()[cell] != goal.tiles()[cell]);
        let swaps: Vec<_> = misplaced
            .flat_map(|cell| puzzle.steps_into(cell).map(move |(other, _)| (cell, other)))
            .collect();
        let mut report =
            GenerationReport { population: swaps.len(), goal_generations: Vec::new(), stop: None };
        let mut breeding = Arrangements(Meter::start(control));
        let mut random = Random::new(self.seed);
        let mut evolve = || {
            breeding.0.hold(2 * swaps.len() * size_of_val(start.tiles()))?;
            let swapped = |&(one, other): &(usize, usize)| {
                let mut tiles = start.tiles().to_vec();
                tiles.swap(one, other);
                tiles
            };
            let mut population: Vec<_> = swaps.iter().map(swapped).collect();
            for generation in (1..=self.generations).take_while(|_| !swaps.is_empty()) {
                report.goal_generations.extend(
                    population.iter().any(|tiles| tiles == goal.tiles()).then_some(generation),
                );
                breeding.0.count(0, population.len() as u64)?;
                population = Evolution::new(0.75, 0.7, 0.011).next_generation(
                    &mut breeding,
                    &population,
                    &mut random,
                )?;
            }
            Ok(())
        };
        let stop = evolve().err();
        Ok(GenerationReport { stop, ..report })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crossover_and_mutation_keep_permutations() {
        let control = Control::new();
        let mut random = Random::new(1);
        let mut breeding = Arrangements(Meter::start(&control));
        for len in (4..40).cycle().take(1000) {
            let mut parents = [(); 2].map(|()| Vec::from_iter(0..len));
            parents.iter_mut().for_each(|parent| random.shuffle(parent));
            for mut child in breeding.cross([&parents[0], &parents[1]], &mut random).unwrap() {
                breeding.mutate(&mut child, &mut random).unwrap();
                child.sort_unstable();
                assert_eq!(child, Vec::from_iter(0..len));
            }
        }
    }
}
