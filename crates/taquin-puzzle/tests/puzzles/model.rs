//! Random puzzles, with rules that share no code with the crate.

use std::collections::{HashMap, VecDeque};

use taquin_core::Random;
use taquin_puzzle::{Definition, MoveMetric, Position, Puzzle};

/// For each set and slot: the label, and the twist if it matters.
pub(crate) type State = Vec<Vec<(usize, Option<usize>)>>;
/// A set, and its slots, each with the twist of the piece that arrives there.
type Cycle = (usize, Vec<(usize, usize)>);

pub(crate) struct Model {
    orientations: Vec<usize>,
    pub(crate) goal: State,
    pub(crate) generators: Vec<Vec<Cycle>>,
    metric: MoveMetric,
    pub(crate) puzzle: Puzzle,
}

fn words(pieces: &[(usize, Option<usize>)]) -> String {
    let word = |&(label, twist): &(usize, Option<usize>)| {
        format!("{label}+{} ", twist.map_or("?".into(), |twist| twist.to_string()))
    };
    pieces.iter().map(word).collect()
}

impl Model {
    /// `sets` has each one's size and orientations. `None` if no move does anything.
    pub(crate) fn random(
        sets: &[(usize, usize)],
        are_alike: bool,
        random: &mut Random,
    ) -> Option<Self> {
        let metric = random.choose(&[MoveMetric::Powers, MoveMetric::Steps])?;
        let mut definition = Definition::new().with_metric(metric);
        let mut goal = State::new();
        for (set, &(size, orientations)) in sets.iter().enumerate() {
            let mut labels: Vec<usize> = (1..=size).collect();
            if are_alike {
                labels.fill_with(|| 1 + random.index(size));
            }
            random.shuffle(&mut labels);
            let matters = |label: usize| !(are_alike && label.is_multiple_of(3));
            let piece = |label| (label, matters(label).then(|| random.index(orientations)));
            goal.push(labels.into_iter().map(piece).collect());
            let name = format!("s{set}");
            definition =
                definition.with_set(&name, size, orientations).with_goal(&name, &words(&goal[set]));
        }
        let mut generators = Vec::new();
        for name in ["A", "B", "C", "D"].into_iter().take(2 + random.index(3)) {
            let mut cycles = Vec::new();
            let mut text = String::new();
            for (set, &(size, orientations)) in sets.iter().enumerate() {
                let mut slots: Vec<usize> = (0..size).collect();
                random.shuffle(&mut slots);
                for cycle in slots.chunks(1 + random.index(4)).take(random.index(2 + size / 4)) {
                    let twists = if random.index(2) == 0 { 1 } else { orientations };
                    let stops: Vec<_> =
                        cycle.iter().map(|&it| (it, random.index(twists))).collect();
                    let written: Vec<_> =
                        stops.iter().map(|&(slot, it)| (slot + 1, Some(it))).collect();
                    text += &format!("s{set}({})", words(&written));
                    cycles.push((set, stops));
                }
            }
            definition = definition.with_move(name, if text.is_empty() { "s0()" } else { &text });
            generators.push(cycles);
        }
        let puzzle = match definition.build() {
            Err(error) if error.to_string().starts_with("no move changes") => return None,
            built => built.unwrap(),
        };
        let orientations = sets.iter().map(|set| set.1).collect();
        Some(Self { orientations, goal, generators, metric, puzzle })
    }

    /// Puzzles of up to some tens of thousands of positions, half of them with pieces that look alike.
    pub(crate) fn small(count: u64) -> impl Iterator<Item = (Self, Random)> {
        let shapes: [&[(usize, usize)]; 5] =
            [&[(7, 1)], &[(5, 2)], &[(4, 3), (3, 1)], &[(4, 1), (3, 2), (2, 1)], &[(3, 4), (2, 3)]];
        (0..count).filter_map(move |seed| {
            let mut random = Random::new(seed);
            Some((Self::random(shapes[seed as usize % 5], seed % 2 == 1, &mut random)?, random))
        })
    }

    pub(crate) fn step(&self, state: &State, generator: usize) -> State {
        let mut next = state.clone();
        for (set, stops) in &self.generators[generator] {
            for (index, &(from, _)) in stops.iter().enumerate() {
                let (to, turn) = stops[(index + 1) % stops.len()];
                let (label, twist) = state[*set][from];
                next[*set][to] = (label, twist.map(|it| (it + turn) % self.orientations[*set]));
            }
        }
        next
    }

    pub(crate) fn distances(&self) -> HashMap<State, u64> {
        let mut distances = HashMap::from([(self.goal.clone(), 0)]);
        let mut queue = VecDeque::from([(self.goal.clone(), 0)]);
        while let Some((state, distance)) = queue.pop_front() {
            for generator in 0..self.generators.len() {
                let powers =
                    std::iter::successors(Some(state.clone()), |it| Some(self.step(it, generator)));
                let mut children: Vec<State> =
                    powers.skip(1).take_while(|it| *it != state).collect();
                if self.metric == MoveMetric::Steps && children.len() > 2 {
                    children.drain(1..children.len() - 1);
                }
                for child in children {
                    distances.entry(child.clone()).or_insert_with(|| {
                        queue.push_back((child, distance + 1));
                        distance + 1
                    });
                }
            }
        }
        distances
    }

    /// Any arrangement of the pieces, solvable or not.
    pub(crate) fn shuffled(&self, random: &mut Random) -> State {
        let mut state = self.goal.clone();
        for (pieces, &orientations) in state.iter_mut().zip(&self.orientations) {
            random.shuffle(pieces);
            pieces
                .iter_mut()
                .for_each(|piece| piece.1 = piece.1.map(|_| random.index(orientations)));
        }
        state
    }

    pub(crate) fn position(&self, state: &State) -> Position {
        self.puzzle.position(&words(&state.concat())).unwrap()
    }
}

/// Some of the positions with their distances, the farthest among them.
pub(crate) fn sample(distances: &HashMap<State, u64>, count: usize) -> Vec<(&State, u64)> {
    let mut all: Vec<_> = distances.iter().map(|(state, &distance)| (state, distance)).collect();
    all.sort_by_key(|&(state, distance)| (std::cmp::Reverse(distance), state));
    all.into_iter().step_by(distances.len().div_ceil(count)).collect()
}
