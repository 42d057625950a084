//! Short measurements for everyday tuning: `cargo bench -p taquin-benches`.
#![allow(missing_docs)]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use taquin::heuristics::kernels::ManhattanKernel;
use taquin::rank::Permutations;
use taquin::search::{Ida, Instructions};
use taquin::{Board, Control, Goal, Random, Settings, Solver, Suite};
use taquin_benches::{HandWritten, pathfinding_astar};

fn korf(id: usize) -> Board {
    Suite::Korf100.instances().swap_remove(id - 1).board
}

fn solver(algorithm: &str, heuristic: &str, threads: usize) -> Solver {
    let settings = Settings::new().with_goal(Goal::First).with_threads(threads);
    let settings = settings
        .with_algorithm(algorithm.parse().unwrap())
        .with_heuristic(heuristic.parse().unwrap());
    Solver::new(korf(1).shape(), &settings).unwrap()
}

fn manhattan_node_rate(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("manhattan");
    let board = korf(6);
    let control = Control::new();
    let mut measure = |name: String, nodes: &dyn Fn() -> u64| {
        group
            .sample_size(10)
            .throughput(Throughput::Elements(nodes()))
            .bench_function(name, |bencher| bencher.iter(nodes));
    };
    measure("hand-written".into(), &|| HandWritten::solve(&board).1);
    for (algorithm, threads) in [("ida-classic", 1), ("ida", 2)] {
        let solver = solver(algorithm, "manhattan", threads);
        measure(format!("{algorithm}, {threads} threads"), &|| {
            solver.solve(&board, &control).unwrap().counters().generated
        });
    }
    for instructions in Instructions::available() {
        let kernel =
            ManhattanKernel::new(solver("ida", "manhattan", 1).puzzle(), &board, instructions)
                .unwrap();
        measure(format!("ida, {instructions}"), &|| {
            Ida::new().search_kernel(&kernel, &control).counters().generated
        });
    }
}

fn astar(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("astar");
    let board = korf(12);
    let solver = solver("astar", "manhattan", 1);
    group
        .sample_size(10)
        .bench_function("pathfinding", |bencher| bencher.iter(|| pathfinding_astar(&board)));
    group
        .bench_function("taquin", |bencher| bencher.iter(|| solver.solve(&board, &Control::new())));
}

fn pattern_databases(criterion: &mut Criterion) {
    let instances = Suite::Korf100.instances();
    let solver = solver("ida", "pdb-small", 1);
    solver.prepare(&Control::new()).unwrap();
    criterion.benchmark_group("korf100").sample_size(10).bench_function("pdb-small", |bencher| {
        bencher.iter(|| {
            instances.iter().map(|it| solver.solve(&it.board, &Control::new())).collect::<Vec<_>>()
        });
    });
}

fn ranking(criterion: &mut Criterion) {
    let ranking = Permutations::new(16).unwrap();
    let mut items = Vec::from_iter(0..16);
    Random::new(0).shuffle(&mut items);
    criterion.bench_function("rank 16 items", |bencher| {
        bencher.iter(|| ranking.rank(black_box(&items)))
    });
    criterion.bench_function("unrank 16 items", |bencher| {
        bencher.iter(|| ranking.unrank(black_box(1 << 44)))
    });
}

criterion_group!(benches, manhattan_node_rate, astar, pattern_databases, ranking);
criterion_main!(benches);
