//! The options that several commands share.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::time::{Duration, Instant};

use taquin::solving::{Method, Parameter};
use taquin::text::listed;
use taquin::{AlgorithmKind, Control, HeuristicKind, Letters, Settings};

use crate::exit::Failure;
use crate::terminal::Terminal;

/// A list that begins with a negative number or a dash, such as a blank or a burnt pancake, gets a space
/// before it, so as not to look like an option.
pub(crate) fn shielded(argument: OsString) -> OsString {
    let is_list = |text: &&str| {
        let first = text.split_once([' ', ',', ';', '\t', '\n', '/']).map(|(first, _)| first);
        first.is_some_and(|it| matches!(it, "-" | "--") || it.parse().is_ok_and(i16::is_negative))
    };
    match argument.to_str().filter(is_list) {
        Some(list) => format!(" {list}").into(),
        None => argument,
    }
}

fn amount(text: &str) -> Option<f64> {
    text.parse().ok().filter(|&amount| amount >= 0.0)
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = amount(text).ok_or("give a number of seconds, 0 or more")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// A number, or `random`. A drawn seed is told at once, so that even a run that is killed can be repeated.
pub(crate) fn seed(text: &str) -> Result<u64, &'static str> {
    if !text.eq_ignore_ascii_case("random") {
        return text.parse().map_err(|_| "give a whole number, 0 or more, or random");
    }
    // Ten digits are still easy to type again.
    let seed = RandomState::new().hash_one(()) >> 32;
    // With standard error closed there is nobody to tell.
    let _ = writeln!(std::io::stderr(), "note: to repeat this, give --seed {seed}");
    Ok(seed)
}

/// When the arguments were read, and the time allowed from then on.
fn deadline(text: &str) -> Result<(Instant, Duration), &'static str> {
    Ok((Instant::now(), seconds(text)?))
}

pub(crate) fn mebibytes(text: &str) -> Result<u64, &'static str> {
    Ok((amount(text).ok_or("give a number of MiB, 0 or more")? * f64::from(1 << 20)) as u64)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// Wall time for each search, tables aside
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Wall time for the whole command, tables and waits included
    #[arg(long, value_name = "SECONDS", value_parser = deadline, allow_negative_numbers = true)]
    deadline: Option<(Instant, Duration)>,
    /// Generated nodes for each search
    #[arg(long, value_name = "NODES")]
    node_limit: Option<u64>,
    /// Memory for each search, tables aside
    #[arg(long, value_name = "MIB", value_parser = mebibytes, allow_negative_numbers = true)]
    memory_limit: Option<u64>,
    /// Threads; 0 means one a core
    #[arg(long, default_value_t = 0)]
    pub(crate) threads: usize,
}

impl Limits {
    pub(crate) fn control(&self, terminal: &Terminal) -> Control {
        let control =
            self.time_limit.into_iter().fold(terminal.control(), Control::with_time_limit);
        let left = self.deadline.map(|(start, allowed)| allowed.saturating_sub(start.elapsed()));
        let control = left.into_iter().fold(control, Control::with_deadline);
        let control = self.node_limit.into_iter().fold(control, Control::with_node_limit);
        self.memory_limit.into_iter().fold(control, Control::with_memory_limit)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The algorithms' own settings")]
pub(crate) struct Tuning {
    #[arg(long = Parameter::WEIGHT.name, help = Parameter::WEIGHT.help(), allow_negative_numbers = true, value_delimiter = ',')]
    weight: Vec<f64>,
    #[arg(long = Parameter::BEAM_WIDTH.name, help = Parameter::BEAM_WIDTH.help(), value_delimiter = ',')]
    beam_width: Vec<usize>,
    #[arg(long = Parameter::BATCH_SIZE.name, help = Parameter::BATCH_SIZE.help(), value_delimiter = ',')]
    batch_size: Vec<usize>,
    #[arg(long = Parameter::TRANSPOSITION_MEMORY.name, help = Parameter::TRANSPOSITION_MEMORY.help(), value_name = "MIB", value_parser = mebibytes, allow_negative_numbers = true, value_delimiter = ',')]
    transposition_memory: Vec<u64>,
    #[arg(long = Parameter::DEPTH.name, help = Parameter::DEPTH.help(), value_delimiter = ',')]
    depth: Vec<usize>,
    #[arg(long = Parameter::POPULATION.name, help = Parameter::POPULATION.help())]
    population: Option<usize>,
    #[arg(long = Parameter::GENERATIONS.name, help = Parameter::GENERATIONS.help())]
    generations: Option<u64>,
    #[arg(long = Parameter::SEED.name, help = Parameter::SEED.help() + "; or random, to draw and print one", value_parser = seed)]
    seed: Option<u64>,
    /// pdb-7-8, pdb-6-6-6-6: do not look up the mirror image
    #[arg(long)]
    no_reflection: bool,
    /// pdb:, pdb-max:, zpdb: also look up the mirror image
    #[arg(long)]
    reflection: bool,
    /// astar, ida, ida-classic: use bidirectional pathmax, for an inconsistent heuristic
    #[arg(long)]
    pathmax: bool,
    /// weighted-astar: do not expand a state again
    #[arg(long)]
    no_reopening: bool,
}

impl Tuning {
    /// `algorithm` with these options, each of which must have one value at most.
    pub(crate) fn method(&self, algorithm: AlgorithmKind) -> Result<Method, Failure> {
        let Some(Parameter { name, .. }) = self.lists().next() else {
            return Ok(self.sweep(algorithm)[0]);
        };
        Err(Failure::new(format!("--{name} takes one value here; compare takes a list")))
    }

    /// `settings` with `heuristic`, reflected as these options say.
    pub(crate) fn with_heuristic(&self, settings: Settings, heuristic: &HeuristicKind) -> Settings {
        let is_asked_for = self.reflection && heuristic.has_own_patterns();
        let settings = settings.with_heuristic(heuristic.clone());
        match is_asked_for || self.no_reflection {
            true => settings.with_reflected_patterns(is_asked_for),
            false => settings,
        }
    }

    /// Tells of each option that makes no difference to any of `algorithms` with any of `heuristics`.
    pub(crate) fn tell_ignored(
        &self,
        algorithms: &[AlgorithmKind],
        heuristics: &[HeuristicKind],
        terminal: &Terminal,
    ) {
        let of_algorithms = format!("--algorithm {}", listed(algorithms));
        let tell = |option: &str, chosen: &str, users: &str| {
            terminal.tell(&format!("note: --{option} is ignored with {chosen}; it is for {users}"));
        };
        // On large boards, auto follows the learned heuristic too.
        let is_learning = heuristics.contains(&HeuristicKind::Learned)
            || algorithms.contains(&AlgorithmKind::Auto);
        for (option, count) in self.counts() {
            let is_idle = count > 0 && !(is_learning && option.name == Parameter::SEED.name);
            if is_idle && !algorithms.iter().any(|&algorithm| option.applies_to(algorithm)) {
                tell(option.name, &of_algorithms, &option.users());
            }
        }
        if self.no_reopening && !algorithms.contains(&AlgorithmKind::WeightedAStar) {
            tell("no-reopening", &of_algorithms, "weighted-astar");
        }
        let is_named = heuristics.iter().any(|heuristic| *heuristic != HeuristicKind::Auto);
        if is_named && !algorithms.iter().any(|algorithm| algorithm.is_informed()) {
            tell("heuristic", &of_algorithms, "informed searches");
        }
        let chosen = format!("--heuristic {}", listed(heuristics));
        if self.no_reflection && !heuristics.iter().any(HeuristicKind::is_textbook) {
            tell("no-reflection", &chosen, "pdb-7-8, pdb-6-6-6-6");
        }
        if self.reflection && !heuristics.iter().any(HeuristicKind::has_own_patterns) {
            tell("reflection", &chosen, "pdb:, pdb-max:, zpdb:");
        }
    }

    /// The options that were given several values.
    pub(crate) fn lists(&self) -> impl Iterator<Item = Parameter> {
        self.counts().into_iter().filter(|&(_, count)| count > 1).map(|(option, _)| option)
    }

    /// How many values each option was given.
    fn counts(&self) -> [(Parameter, usize); 8] {
        [
            (Parameter::WEIGHT, self.weight.len()),
            (Parameter::BEAM_WIDTH, self.beam_width.len()),
            (Parameter::BATCH_SIZE, self.batch_size.len()),
            (Parameter::TRANSPOSITION_MEMORY, self.transposition_memory.len()),
            (Parameter::DEPTH, self.depth.len()),
            (Parameter::POPULATION, self.population.iter().len()),
            (Parameter::GENERATIONS, self.generations.iter().len()),
            (Parameter::SEED, self.seed.iter().len()),
        ]
    }

    /// `algorithm`, once for each combination of the values that bear on it.
    pub(crate) fn sweep(&self, algorithm: AlgorithmKind) -> Vec<Method> {
        let mut method = Method::default();
        method.kind = algorithm;
        method.pathmax = self.pathmax;
        method.reopening = !self.no_reopening;
        method.population = self.population.unwrap_or(method.population);
        method.generations = self.generations.unwrap_or(method.generations);
        method.seed = self.seed.unwrap_or(method.seed);
        let all = varied(vec![method], &Parameter::WEIGHT, &self.weight, |it| &mut it.weight);
        let all = varied(all, &Parameter::BEAM_WIDTH, &self.beam_width, |it| &mut it.beam_width);
        let all = varied(all, &Parameter::BATCH_SIZE, &self.batch_size, |it| &mut it.batch_size);
        let all = varied(all, &Parameter::TRANSPOSITION_MEMORY, &self.transposition_memory, |it| {
            &mut it.transposition_memory
        });
        varied(all, &Parameter::DEPTH, &self.depth, |it| &mut it.depth)
    }
}

/// Each of `all` with each of the `values` of `parameter`, or only with the first if they do not bear on it.
fn varied<T: Copy>(
    all: Vec<Method>,
    parameter: &Parameter,
    values: &[T],
    field: fn(&mut Method) -> &mut T,
) -> Vec<Method> {
    if values.is_empty() {
        return all;
    }
    let values = if parameter.applies_to(all[0].kind) { values } else { &values[..1] };
    let with = |mut method, value| {
        *field(&mut method) = value;
        method
    };
    all.iter().flat_map(|&method| values.iter().map(move |&value| with(method, value))).collect()
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Direction {
    Blank,
    Tile,
}

impl From<Direction> for Letters {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Blank => Self::Blank,
            Direction::Tile => Self::Tile,
        }
    }
}
