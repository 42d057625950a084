//! The algorithms' own options. The command's flags, its help and result files all draw on this list.

use taquin_text::listed;

use super::AlgorithmKind::{
    self, Ara, Beam, Ees, Focal, Genetic, Lrta, LssLrta, RandomWalk, Rta, WeightedAStar,
};
use super::{HeuristicKind, Settings};

/// A setting that only some algorithms have.
#[derive(Debug)]
pub struct AlgorithmOption {
    /// The command's flag, and the key in a result file's settings.
    pub name: &'static str,
    meaning: &'static str,
    algorithms: &'static [AlgorithmKind],
    value: fn(&Settings) -> String,
}

/// [`Settings::with_weight`].
pub const WEIGHT: AlgorithmOption = AlgorithmOption {
    name: "weight",
    meaning: "how many times the optimum a solution may cost; for ara, the first",
    algorithms: &[WeightedAStar, Focal, Ees, Ara],
    value: |settings| settings.weight.to_string(),
};

/// [`Settings::with_beam_width`].
pub const BEAM_WIDTH: AlgorithmOption = AlgorithmOption {
    name: "beam-width",
    meaning: "the states kept at each depth",
    algorithms: &[Beam],
    value: |settings| settings.beam_width.to_string(),
};

/// [`Settings::with_depth`].
pub const DEPTH: AlgorithmOption = AlgorithmOption {
    name: "depth",
    meaning: "the moves of lookahead; for lss-lrta, the expansions",
    algorithms: &[Rta, Lrta, LssLrta],
    value: |settings| settings.depth.to_string(),
};

/// [`Settings::with_population`].
pub const POPULATION: AlgorithmOption = AlgorithmOption {
    name: "population",
    meaning: "the members",
    algorithms: &[Genetic],
    value: |settings| settings.population.to_string(),
};

/// [`Settings::with_generations`].
pub const GENERATIONS: AlgorithmOption = AlgorithmOption {
    name: "generations",
    meaning: "the generations before it gives up",
    algorithms: &[Genetic],
    value: |settings| settings.generations.to_string(),
};

/// [`Settings::with_seed`].
pub const SEED: AlgorithmOption = AlgorithmOption {
    name: "seed",
    meaning: "the seed of whatever is random, and of the weights of learned",
    algorithms: &[Rta, Lrta, Genetic, RandomWalk],
    value: |settings| settings.seed.to_string(),
};

const ALL: [AlgorithmOption; 6] = [WEIGHT, BEAM_WIDTH, DEPTH, POPULATION, GENERATIONS, SEED];

impl AlgorithmOption {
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
        let default = (self.value)(&Settings::new());
        format!("{}: {} [default: {default}]", self.users(), self.meaning)
    }
}

/// Whether [`Settings::with_reflection`] makes a difference to `heuristic`.
pub fn is_textbook(heuristic: &HeuristicKind) -> bool {
    matches!(heuristic, HeuristicKind::PdbSevenEight | HeuristicKind::PdbFourSixes)
}

/// Whether [`Settings::with_reflected_patterns`] makes a difference to `heuristic`.
pub fn has_own_patterns(heuristic: &HeuristicKind) -> bool {
    use HeuristicKind::{PdbMax, PdbSum, ZeroAware};
    matches!(heuristic, PdbSum(_) | PdbMax(_) | ZeroAware(_))
}

const NO_REFLECTION: &str = "no-reflection";

/// Whether a word of [`describe`] makes a difference with the heuristic of this name.
pub(crate) fn bears_on(word: &str, heuristic: &str) -> bool {
    word != NO_REFLECTION || heuristic.parse().is_ok_and(|kind| is_textbook(&kind))
}

/// The settings that bear on a method's results, as a result file has them.
pub(crate) fn describe(settings: &Settings) -> String {
    let mut words = vec![format!("moves={}", settings.moves)];
    words.extend(settings.other_rules());
    for option in ALL.iter().filter(|option| option.applies_to(settings.algorithm)) {
        words.push(format!("{}={}", option.name, (option.value)(settings)));
    }
    let is_trained =
        settings.heuristic == HeuristicKind::Learned && !SEED.applies_to(settings.algorithm);
    words.extend(is_trained.then(|| format!("{}={}", SEED.name, settings.seed)));
    words.extend((!settings.reflection).then(|| NO_REFLECTION.into()));
    let is_reflected = settings.reflected_patterns && has_own_patterns(&settings.heuristic);
    words.extend(is_reflected.then(|| "reflection".into()));
    words.extend(settings.pathmax.then(|| "pathmax".into()));
    words.extend(settings.all.then(|| "all".into()));
    words.join(" ")
}
