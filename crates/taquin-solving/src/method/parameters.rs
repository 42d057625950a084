//! An algorithm's name, with its own settings. The command's flags, its help and result files all draw
//! on the list here.

use taquin_text::listed;

use super::kind::AlgorithmKind::{
    self, Ara, BatchAStar, Beam, Ees, Focal, Genetic, IdaTransposition, Lrta, LssLrta, QStar,
    RandomWalk, Rta, WeightedAStar,
};

/// An algorithm with its parameters. [`algorithm`](Self::algorithm) makes one that can search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Method {
    /// By default `auto`.
    pub kind: AlgorithmKind,
    /// Whether `astar`, `ida` and `ida-classic` use bidirectional pathmax.
    pub pathmax: bool,
    /// Whether `weighted-astar` expands a state again if it finds a cheaper path to it, as it does by default.
    pub reopening: bool,
    /// See [`Parameter::WEIGHT`]; from 1 to a million, and by default 2.
    pub weight: f64,
    /// See [`Parameter::BEAM_WIDTH`]; by default 1,000.
    pub beam_width: usize,
    /// See [`Parameter::BATCH_SIZE`]; by default 1,000.
    pub batch_size: usize,
    /// See [`Parameter::TRANSPOSITION_MEMORY`]; in bytes, and by default 64 MiB.
    pub transposition_memory: u64,
    /// See [`Parameter::DEPTH`]; by default 3.
    pub depth: usize,
    /// See [`Parameter::POPULATION`]; by default 200.
    pub population: usize,
    /// See [`Parameter::GENERATIONS`]; by default 1,000.
    pub generations: u64,
    /// See [`Parameter::SEED`]; by default 0.
    pub seed: u64,
}

impl Default for Method {
    fn default() -> Self {
        Self {
            kind: AlgorithmKind::Auto,
            pathmax: false,
            reopening: true,
            weight: 2.0,
            beam_width: 1000,
            batch_size: 1000,
            transposition_memory: 64 << 20,
            depth: 3,
            population: 200,
            generations: 1000,
            seed: 0,
        }
    }
}

impl Method {
    /// Whether it is the engine's own policy, with a fallback or without, and so can pause.
    pub fn runs_on_engine(&self) -> bool {
        matches!(self.kind, AlgorithmKind::Auto | AlgorithmKind::Ida) && !self.pathmax
    }

    /// Each parameter that makes a difference to it, as in `weight=2`.
    pub fn parameters(&self) -> impl Iterator<Item = String> {
        let used = Parameter::ALL.iter().filter(|it| it.applies_to(self.kind));
        let flag = (self.kind == WeightedAStar && !self.reopening).then(|| "no-reopening".into());
        used.map(|it| format!("{}={}", it.name, (it.value)(self))).chain(flag)
    }
}

/// A setting that only some algorithms have.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// The command's flag, and the key in a result file's settings.
    pub name: &'static str,
    meaning: &'static str,
    algorithms: &'static [AlgorithmKind],
    value: fn(&Method) -> String,
}

impl Parameter {
    /// How many times the optimum a solution may cost.
    pub const WEIGHT: Self = Self {
        name: "weight",
        meaning: "how many times the optimum a solution may cost; for ara, the first",
        algorithms: &[WeightedAStar, Focal, Ees, Ara, BatchAStar, QStar],
        value: |method| method.weight.to_string(),
    };

    /// The states that a beam keeps at each depth.
    pub const BEAM_WIDTH: Self = Self {
        name: "beam-width",
        meaning: "the states kept at each depth",
        algorithms: &[Beam],
        value: |method| method.beam_width.to_string(),
    };

    /// The open nodes that a step of batch A* takes, and the open moves that one of Q* takes.
    pub const BATCH_SIZE: Self = Self {
        name: "batch-size",
        meaning: "the nodes expanded at each step",
        algorithms: &[BatchAStar, QStar],
        value: |method| method.batch_size.to_string(),
    };

    /// The most memory for a transposition table.
    pub const TRANSPOSITION_MEMORY: Self = Self {
        name: "transposition-memory",
        meaning: "the most MiB for its table",
        algorithms: &[IdaTransposition],
        value: |method| (method.transposition_memory as f64 / f64::from(1 << 20)).to_string(),
    };

    /// How far RTA* and LRTA* look ahead, and the expansions of LSS-LRTA*.
    pub const DEPTH: Self = Self {
        name: "depth",
        meaning: "the moves of lookahead; for lss-lrta, the expansions",
        algorithms: &[Rta, Lrta, LssLrta],
        value: |method| method.depth.to_string(),
    };

    /// The genetic algorithm's members.
    pub const POPULATION: Self = Self {
        name: "population",
        meaning: "the members",
        algorithms: &[Genetic],
        value: |method| method.population.to_string(),
    };

    /// The generations after which that gives up.
    pub const GENERATIONS: Self = Self {
        name: "generations",
        meaning: "the generations before it gives up",
        algorithms: &[Genetic],
        value: |method| method.generations.to_string(),
    };

    /// The seed of whatever is random.
    pub const SEED: Self = Self {
        name: "seed",
        meaning: "the seed of whatever is random, and of the weights of learned",
        algorithms: &[Rta, Lrta, Genetic, RandomWalk],
        value: |method| method.seed.to_string(),
    };

    /// Every one.
    pub const ALL: &[Self] = &[
        Self::WEIGHT,
        Self::BEAM_WIDTH,
        Self::BATCH_SIZE,
        Self::TRANSPOSITION_MEMORY,
        Self::DEPTH,
        Self::POPULATION,
        Self::GENERATIONS,
        Self::SEED,
    ];

    /// Whether it makes a difference to `algorithm`.
    pub fn applies_to(&self, algorithm: AlgorithmKind) -> bool {
        self.algorithms.contains(&algorithm)
    }

    /// The algorithms that it applies to, as a phrase.
    pub fn users(&self) -> String {
        listed(self.algorithms)
    }

    /// A line for a list of options.
    pub fn help(&self) -> String {
        let default = (self.value)(&Method::default());
        format!("{}: {} [default: {default}]", self.users(), self.meaning)
    }
}
