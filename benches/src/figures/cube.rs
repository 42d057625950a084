//! Rubik's cube.

use taquin::cube::kernels::CosetKernel;
use taquin::cube::{
    CosetSize, CosetTable, Cube, CubeAlgorithmKind, CubeHeuristicKind, CubeInstance, CubeSolver,
    RubiksCube, TurnMetric,
};
use taquin::search::Ida;
use taquin::tables::Cache;
use taquin::{Control, Random, replay};

use crate::{allocator, median, timed};

/// Solves the first `count` of Korf's cubes, and the scrambles of up to `longest` turns.
pub(crate) fn solve(heuristic: &str, count: usize, longest: u64) {
    let control = Control::new();
    let cache = Cache::of_user();
    let solver = |threads| {
        CubeSolver::new()
            .with_heuristic(heuristic.parse().unwrap())
            .with_cache(cache.clone())
            .with_threads(threads)
    };
    let one = solver(1);
    let two = solver(2);
    let ((_, seconds), peak) = allocator::peak(|| timed(|| one.prepare(&control).unwrap()));
    println!("tables ready in {seconds:.1} s, with a peak of {peak:.0} MiB");
    let check = |solver: &CubeSolver, instance: &CubeInstance| {
        let outcome = solver.solve(&instance.cube, &control).unwrap();
        assert_eq!(
            replay(&RubiksCube, &instance.cube, outcome.moves().unwrap()).ok(),
            instance.length
        );
        outcome.counters().elapsed.as_secs_f64()
    };
    let scrambles = CubeInstance::read_all(&include_bytes!("cube-scrambles.csv")[..]).unwrap();
    for instance in scrambles.iter().filter(|instance| instance.length <= Some(longest)) {
        check(&one, instance);
        check(&two, instance);
    }
    println!("the scrambles of up to {longest} turns have their lengths, on one thread and on two");
    let solver = if heuristic == "korf" { &two } else { &one };
    let threads = if heuristic == "korf" { "two threads" } else { "one thread" };
    let seconds: Vec<f64> =
        CubeInstance::korf10().iter().take(count).map(|instance| check(solver, instance)).collect();
    println!(
        "Korf's cubes on {threads}: {seconds:.2?}; {:.1} s in all",
        seconds.iter().sum::<f64>()
    );
}

/// The mean work of `solver` on one thread, for `count` uniformly random cubes.
fn report(solver: CubeSolver, count: u32) {
    let control = Control::new();
    let solver = solver.with_cache(Cache::of_user().with_build_threads(0)).with_threads(1);
    println!("tables ready in {:.1} s", timed(|| solver.prepare(&control).unwrap()).1);
    let mut random = Random::new(17);
    let mut work = taquin::Counters::default();
    let mut length = 0;
    for cube in (0..count).map(|_| Cube::random(&mut random)) {
        let outcome = solver.solve(&cube, &control).unwrap();
        replay(&RubiksCube, &cube, outcome.moves().unwrap()).unwrap();
        work += outcome.counters();
        length += outcome.cost().unwrap();
    }
    println!(
        "{count} cubes: {:.2} turns, {} nodes and {:.3?} each",
        length as f64 / f64::from(count),
        work.generated / u64::from(count),
        work.elapsed / count
    );
}

pub(crate) fn random(metric: TurnMetric, count: u32) {
    report(
        CubeSolver::new().with_metric(metric).with_heuristic(CubeHeuristicKind::PdbLarge),
        count,
    );
}

fn large_table() -> CosetTable {
    CosetTable::new(CosetSize::Large, &Cache::of_user(), &Control::new()).unwrap()
}

/// How often `pdb-large` is read for each cube of the file on standard input.
pub(crate) fn probes() {
    let instances = CubeInstance::read_all(std::io::stdin()).unwrap();
    assert!(!instances.is_empty(), "give a file of cubes on standard input");
    let table = large_table();
    let (mut millions, mut all_seconds) = (Vec::new(), 0.0);
    println!("id\tlength\tprobes\tnodes\tseconds");
    for CubeInstance { id, cube, length, .. } in &instances {
        let kernel = CosetKernel::new(&table, cube).for_one_solution();
        let (outcome, seconds) = timed(|| Ida::new().search_kernel(&kernel, &Control::new()));
        let turns = replay(&RubiksCube, cube, outcome.moves().unwrap()).unwrap();
        assert!(length.is_none_or(|length| length == turns), "cube {id}");
        let (probes, nodes) = (kernel.probes(), outcome.counters().generated);
        println!("{id}\t{turns}\t{probes}\t{nodes}\t{seconds:.3}");
        millions.push(probes as f64 / 1e6);
        all_seconds += seconds;
    }
    millions.sort_by(f64::total_cmp);
    let count = millions.len() as f64;
    println!(
        "million probes: mean {:.1}, from {:.1} to {:.1}, median {:.1}; {:.2} s each",
        millions.iter().sum::<f64>() / count,
        millions[0],
        millions[millions.len() - 1],
        median(millions.clone()),
        all_seconds / count,
    );
}

/// The proof that the superflip needs more than 18 turns, with its symmetries and without.
pub(crate) fn symmetric() {
    let superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2".parse().unwrap();
    let table = large_table();
    let kernel = || CosetKernel::new(&table, &superflip);
    for (name, kernel) in [("with", kernel().for_one_solution()), ("without", kernel())] {
        let ida = Ida::new().with_upper_bound(19);
        let (outcome, seconds) = timed(|| ida.search_kernel(&kernel, &Control::new()));
        assert_eq!(outcome.lower_bound(), 19);
        println!("{name} symmetries: {} probes in {seconds:.2} s", kernel.probes());
    }
}

pub(crate) fn two_phase() {
    for metric in [TurnMetric::Half, TurnMetric::Quarter] {
        report(
            CubeSolver::new().with_metric(metric).with_algorithm(CubeAlgorithmKind::TwoPhase),
            1000,
        );
    }
}
