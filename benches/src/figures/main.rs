//! The long measurements: `cargo run --release --bin figures -- NAME...`. Every length is checked.
//! Tables go to the folder that the `taquin` command uses. `--avx2` turns AVX-512 off.

mod allocator;
mod answers;
mod any_puzzle;
mod batches;
mod census;
mod cube;
mod games;
mod long_searches;
mod manhattan;
mod other_rules;
mod own_tables;
mod presets;
mod puzzles;
mod short;
mod training;

use std::time::Instant;

use taquin::cube::TurnMetric;
use taquin::search::Instructions;
use taquin::tables::Cache;
use taquin::{Control, Counters, Goal, Instance, Settings, Solver, Suite};

const FIGURES: [(&str, fn()); 41] = [
    ("manhattan", manhattan::node_rates),
    ("korf-counts", manhattan::published_counts),
    ("astar", manhattan::astar),
    ("fifteen", presets::fifteen),
    ("twenty-four-small", || presets::twenty_four("pdb-small")),
    ("twenty-four-large", || presets::twenty_four("pdb-large")),
    ("textbook-counts", presets::published_counts),
    ("techniques", presets::techniques),
    ("byte-tables", own_tables::byte_tables),
    ("lines", own_tables::lines),
    ("zero-aware", own_tables::zero_aware),
    ("budgets", own_tables::budgets),
    ("outside", own_tables::outside),
    ("puzzles", puzzles::from_their_moves),
    ("any-puzzle-plot", any_puzzle::plot),
    ("other-rules", other_rules::optimal),
    ("heavy-weighted", other_rules::heavy_weighted),
    ("algorithms", other_rules::algorithms),
    ("batches", batches::children),
    ("fifty", presets::fifty),
    ("checkpoint", long_searches::checkpoint),
    ("thousand-ranks", long_searches::thousand_ranks),
    ("answers", answers::quick_answers),
    ("short", short::lengths),
    ("short-plot", short::plot),
    ("frames", games::frames),
    ("rows", training::rows),
    ("labels", training::labels),
    ("distances", training::distances),
    ("cube-labels", training::cube_labels),
    ("limits", answers::limits),
    ("reading", answers::reading),
    ("explore", census::explore),
    ("cube-korf", || cube::solve("korf", 1, 13)),
    ("cube-small", || cube::solve("pdb-small", 4, 16)),
    ("cube-large", || cube::solve("pdb-large", 10, 18)),
    ("cube-random", || cube::random(TurnMetric::Half, 30)),
    ("cube-quarter", || cube::random(TurnMetric::Quarter, 15)),
    ("cube-probes", cube::probes),
    ("cube-symmetric", cube::symmetric),
    ("cube-two-phase", cube::two_phase),
];

fn main() {
    let (options, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|it| it == "--avx2");
    if !options.is_empty() {
        Instructions::forgo_avx512();
    }
    let chosen: Option<Vec<_>> =
        names.into_iter().map(|name| FIGURES.iter().find(|figure| figure.0 == name)).collect();
    let Some(chosen) = chosen.filter(|chosen| !chosen.is_empty()) else {
        eprintln!("name some of: {}", FIGURES.map(|figure| figure.0).join(" "));
        std::process::exit(2);
    };
    for (name, measure) in chosen {
        println!("== {name}");
        measure();
    }
}

fn timed<R>(work: impl FnOnce() -> R) -> (R, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs the contestants in turn, three times over, and gives each one's median.
fn alternate(contestants: &[&dyn Fn() -> f64]) -> Vec<f64> {
    let rounds = [(); 3].map(|()| contestants.iter().map(|run| run()).collect::<Vec<_>>());
    (0..contestants.len())
        .map(|index| median(rounds.iter().map(|round| round[index]).collect()))
        .collect()
}

fn pick(suite: Suite, ids: &[usize]) -> Vec<Instance> {
    let instances = suite.instances();
    ids.iter().map(|id| instances[id - 1].clone()).collect()
}

/// For the suites' goal, on one thread.
fn settings(algorithm: &str, heuristic: &str) -> Settings {
    let cache = Cache::of_user().with_build_threads(0);
    let settings = Settings::new().with_goal(Goal::First).with_threads(1).with_cache(cache);
    settings.with_algorithm(algorithm.parse().unwrap()).with_heuristic(heuristic.parse().unwrap())
}

fn prepared(shape: &str, settings: &Settings) -> Solver {
    let solver = Solver::new(shape.parse().unwrap(), settings).unwrap();
    solver.prepare(&Control::new()).unwrap();
    solver
}

/// Solves each instance, checks its length, and adds up the work.
fn work(solver: &Solver, instances: &[Instance]) -> Counters {
    instances.iter().fold(Counters::default(), |mut total, instance| {
        let outcome = solver.solve(&instance.board, &Control::new()).unwrap();
        assert_eq!(
            taquin::replay(solver.puzzle(), &instance.board, outcome.moves().unwrap()).ok(),
            instance.length
        );
        assert!(outcome.is_optimal());
        total += outcome.counters();
        total
    })
}

fn published_nodes(suite: Suite) -> Vec<u64> {
    let text = match suite {
        Suite::Korf100 => include_str!("../../../crates/taquin-board/suites/korf100.csv"),
        _ => include_str!("../../../crates/taquin-board/suites/korf-felner50.csv"),
    };
    text.lines().filter_map(|line| line.rsplit(',').next()?.parse().ok()).collect()
}

/// Checks that `solver` generates the published nodes, plus `extra`, and gives the time that it took.
fn check_counts(solver: &Solver, suite: Suite, ids: &[usize], extra: u64) -> f64 {
    let counts = published_nodes(suite);
    let seconds = taquin::parallel::map(ids.iter(), |&id| {
        let counters = work(solver, &pick(suite, &[id]));
        // One digit of this count is misprinted: a hand-written solver also generates 750,745,755.
        let misprint = if (suite, id) == (Suite::Korf100, 22) { 1000 } else { 0 };
        assert_eq!(counters.generated, counts[id - 1] + extra - misprint, "instance {id}");
        counters.elapsed.as_secs_f64()
    });
    seconds.iter().sum()
}
