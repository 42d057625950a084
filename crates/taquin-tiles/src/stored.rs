//! Settings as `serde` has them. It reads the fields of every release.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use taquin_board::Goal;
use taquin_moves::{Costs, MoveSet, SlideMetric};
use taquin_solving::{AlgorithmKind, Method};

use crate::kinds::HeuristicKind;
use crate::request::Request;
use crate::settings::Settings;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Settings", default, deny_unknown_fields)]
struct Stored {
    goal: Option<Goal>,
    moves: MoveSet,
    metric: SlideMetric,
    costs: Costs,
    pathmax: bool,
    algorithm: AlgorithmKind,
    heuristic: HeuristicKind,
    /// For the textbook tables.
    reflection: bool,
    /// For the user's own.
    reflected_patterns: bool,
    all_solutions: bool,
    weight: f64,
    beam_width: usize,
    depth: usize,
    population: usize,
    generations: u64,
    seed: u64,
    threads: usize,
    reopening: bool,
    batch_size: usize,
    transposition_memory: u64,
}

impl From<&Settings> for Stored {
    fn from(settings: &Settings) -> Self {
        let Request { goal, moves, metric, costs, method, heuristic, reflection } =
            settings.request.clone();
        let Method {
            kind, pathmax, weight, beam_width, depth, population, generations, seed, ..
        } = method;
        Self {
            goal,
            moves,
            metric,
            costs,
            pathmax,
            algorithm: kind,
            heuristic,
            reflection: reflection != Some(false),
            reflected_patterns: reflection == Some(true),
            all_solutions: settings.all,
            weight,
            beam_width,
            depth,
            population,
            generations,
            seed,
            threads: settings.threads,
            reopening: method.reopening,
            batch_size: method.batch_size,
            transposition_memory: method.transposition_memory,
        }
    }
}

impl Default for Stored {
    fn default() -> Self {
        Self::from(&Settings::new())
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let settings = Self::deserialize_for_engine(deserializer)?;
        let method = settings.request.method;
        Ok(settings.with_method(method))
    }
}

impl Settings {
    /// Reads settings without linking any algorithm but `auto` and `ida`, where a program's size matters.
    /// A solver then refuses the others.
    pub fn deserialize_for_engine<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(from)?;
        let reflection = match (stored.reflection, stored.reflected_patterns) {
            (true, false) => None,
            (_, of_own) if stored.heuristic.has_own_patterns() => Some(of_own),
            (of_textbook, _) => Some(of_textbook),
        };
        let mut settings = Self::new()
            .with_moves(stored.moves)
            .with_metric(stored.metric)
            .with_costs(stored.costs)
            .with_heuristic(stored.heuristic)
            .with_all_solutions(stored.all_solutions)
            .with_weight(stored.weight)
            .with_beam_width(stored.beam_width)
            .with_reopening(stored.reopening)
            .with_batch_size(stored.batch_size)
            .with_transposition_memory(stored.transposition_memory)
            .with_depth(stored.depth)
            .with_population(stored.population)
            .with_generations(stored.generations)
            .with_seed(stored.seed)
            .with_threads(stored.threads);
        let request = &mut settings.request;
        (request.method.kind, request.method.pathmax) = (stored.algorithm, stored.pathmax);
        request.reflection = reflection;
        Ok(stored.goal.into_iter().fold(settings, Self::with_goal))
    }
}
