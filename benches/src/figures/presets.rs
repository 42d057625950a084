//! The pattern databases.

use std::time::Duration;

use taquin::heuristics::Preset;
use taquin::heuristics::kernels::Recipe;
use taquin::search::{Ida, Instructions};
use taquin::tables::Cache;
use taquin::{Algorithm, Board, Control, Instance, Random, Settings, Solver, Suite};

use crate::{allocator, alternate, check_counts, pick, prepared, settings, timed, work};

/// The ten of Korf and Felner's instances that took their program the fewest nodes.
const EASIEST: [usize; 10] = [38, 40, 25, 32, 44, 37, 30, 13, 1, 28];

/// Says how long the tables took. They are built only if the cache lacks them.
fn ready(shape: &str, name: &str, settings: &Settings) -> Solver {
    let ((solver, seconds), peak) = allocator::peak(|| timed(|| prepared(shape, settings)));
    println!("{name}: tables ready in {seconds:.1} s, with a peak of {peak:.0} MiB");
    solver
}

pub(crate) fn fifteen() {
    let instances = Suite::Korf100.instances();
    let names = [("ida-classic", "pdb-7-8"), ("ida", "pdb-small"), ("ida", "pdb-large")];
    let solvers = names.map(|(algorithm, name)| {
        let cache = Cache::in_memory().with_build_threads(0);
        ready("4x4", name, &settings(algorithm, name).with_cache(cache))
    });
    let time = |index: usize| work(&solvers[index], &instances).elapsed.as_secs_f64();
    let seconds = alternate(&[&|| time(0), &|| time(1), &|| time(2)]);
    for (((_, name), solver), own) in names.iter().zip(&solvers).zip(&seconds) {
        println!(
            "korf100, {name}: {} nodes in {own:.3} s; {:.1} times the textbook",
            work(solver, &instances).generated,
            seconds[0] / own
        );
    }
    println!(
        "antipodes17, pdb-large: {:.1?}",
        work(&solvers[2], &Suite::Antipodes17.instances()).elapsed
    );
}

pub(crate) fn twenty_four(name: &str) {
    let solver = ready("5x5", name, &settings("ida", name));
    let each: Vec<_> =
        EASIEST.iter().map(|&id| work(&solver, &pick(Suite::KorfFelner50, &[id]))).collect();
    println!(
        "seconds for {EASIEST:?}: {:.2?}",
        each.iter().map(|it| it.elapsed.as_secs_f64()).collect::<Vec<_>>()
    );
    println!(
        "{} nodes in {:.1?}",
        each.iter().map(|it| it.generated).sum::<u64>(),
        each.iter().map(|it| it.elapsed).sum::<Duration>()
    );
}

pub(crate) fn published_counts() {
    let seconds = check_counts(
        &prepared("5x5", &settings("ida-classic", "pdb-6-6-6-6")),
        Suite::KorfFelner50,
        &EASIEST[..3],
        1,
    );
    println!(
        "instances 38, 40 and 25 have Korf and Felner's node counts, plus the root; {seconds:.0} s of search"
    );
}

/// As many of the 50 as an hour allows, in the order of their published node counts.
pub(crate) fn fifty() {
    let solver = ready("5x5", "pdb-large", &settings("ida", "pdb-large").with_threads(2));
    let mut instances: Vec<(u64, Instance)> = crate::published_nodes(Suite::KorfFelner50)
        .into_iter()
        .zip(Suite::KorfFelner50.instances())
        .collect();
    instances.sort_by_key(|&(nodes, _)| nodes);
    let mut spent = Duration::ZERO;
    for ((_, instance), count) in instances.iter().zip(1..) {
        let outcome = solver
            .solve(
                &instance.board,
                &Control::new().with_time_limit(Duration::from_secs(60 * 60).saturating_sub(spent)),
            )
            .unwrap();
        let Some(moves) = outcome.moves() else { return };
        assert_eq!(taquin::replay(solver.puzzle(), &instance.board, moves).ok(), instance.length);
        spent += outcome.counters().elapsed;
        println!(
            "{count} solved after {spent:.0?}; the last was {}, in {} nodes",
            instance.id,
            outcome.counters().generated
        );
    }
}

/// Adds one technique at a time, on seeded walks that no preset was tuned on.
pub(crate) fn techniques() {
    let cache = Cache::of_user();
    let control = Control::new();
    let mut random = Random::new(2026);
    let textbook = prepared("5x5", &settings("ida", "pdb-6-6-6-6"));
    let puzzle = textbook.puzzle();
    let boards: Vec<Board> = (0..24).map(|_| puzzle.random_walk(75, &mut random)).collect();
    let lengths = std::sync::OnceLock::new();
    let measure = |name: &str, solve: &dyn Fn(&Board) -> taquin::Outcome<taquin::BlankMove>| {
        let (outcomes, seconds) = timed(|| boards.iter().map(solve).collect::<Vec<_>>());
        let found: Vec<_> = outcomes.iter().map(|outcome| outcome.cost()).collect();
        assert_eq!(lengths.get_or_init(|| found.clone()), &found);
        println!(
            "{name}: {} nodes in {seconds:.2} s",
            outcomes.iter().map(|it| it.counters().generated).sum::<u64>()
        );
    };
    measure("6-6-6-6, reflected, in a byte an entry, with the automaton and dives", &|board| {
        textbook.solve(board, &control).unwrap()
    });

    let korf = [
        [1, 2, 5, 6, 7, 12],
        [3, 4, 8, 9, 13, 14],
        [10, 11, 15, 16, 20, 21],
        [17, 18, 19, 22, 23, 24],
    ];
    let both = [korf, korf.map(|cells| cells.map(|cell| cell % 5 * 5 + cell / 5))];
    let as_bits =
        |it: [[u32; 6]; 4]| it.map(|cells| cells.iter().map(|cell| 1 << cell).sum()).to_vec();
    let recipe =
        Recipe::new(Preset::Small, puzzle).unwrap().with_partitions(both.map(as_bits).to_vec());
    let bits = recipe.build(&cache, &control).unwrap();
    let plain = Ida::new().without_automaton().without_dives();
    measure("zero-aware bits", &|board| plain.search(puzzle, &bits, board, &control));
    let tuned = |ida: Ida, board: &Board, instructions| {
        ida.search_kernel(&bits.kernel(board, instructions).unwrap(), &control)
    };
    for instructions in Instructions::available() {
        measure(&format!("tuned kernel, {instructions}"), &|board| {
            tuned(plain, board, instructions)
        });
    }
    measure("automaton", &|board| tuned(Ida::new().without_dives(), board, Instructions::best()));
    measure("dives and order", &|board| tuned(Ida::new(), board, Instructions::best()));
    let small = prepared("5x5", &settings("ida", "pdb-small"));
    measure("three partitions and a direction, chosen for the board", &|board| {
        small.solve(board, &control).unwrap()
    });
}
