//! Other rules for tiles, and the algorithms side by side.

use std::time::Duration;

use taquin::rules::{Costs, SlideMetric};
use taquin::{Board, Control, Counters, Goal, Outcome, Random, Solver, Suite};

use crate::{prepared, settings, timed};

fn solved(solver: &Solver, board: &Board, control: &Control) -> Outcome<taquin::BlankMove> {
    let outcome = solver.solve(board, control).unwrap();
    assert_eq!(outcome.moves().map(|steps| solver.replay(board, steps).unwrap()), outcome.cost());
    outcome
}

/// Optimal solutions of 100 uniform 15-puzzles.
pub(crate) fn optimal() {
    let base = settings("auto", "pdb-small").with_goal(Goal::Last);
    for (name, settings) in [
        ("slides", base.clone().with_metric(SlideMetric::Multi)),
        ("heavy", base.clone().with_costs(Costs::Heavy)),
        ("inverse", base.with_costs(Costs::Inverse)),
    ] {
        let (solver, seconds) = timed(|| prepared("4x4", &settings));
        let mut random = Random::new(18);
        let mut work = Counters::default();
        for _ in 0..100 {
            let outcome = solved(
                &solver,
                &solver.puzzle().random_board(&mut random).unwrap(),
                &Control::new(),
            );
            assert!(outcome.is_optimal());
            work += outcome.counters();
        }
        println!(
            "{name}: tables in {seconds:.1} s; {} nodes and {:.3?} each",
            work.generated / 100,
            work.elapsed / 100
        );
    }
}

fn korf_optima(costs: &Costs) -> Vec<(Board, f64)> {
    let solver =
        prepared("4x4", &settings("ida", "pdb-small").with_costs(costs.clone()).with_threads(0));
    let optimum = |board: &Board| solved(&solver, board, &Control::new()).cost().unwrap() as f64;
    Suite::Korf100
        .instances()
        .into_iter()
        .map(|it| (it.board.clone(), optimum(&it.board)))
        .collect()
}

/// Prints the boards solved within the limit, their mean cost over the optimum, and the mean work
/// on all. Two boards are searched at once.
fn report(name: &str, solver: &Solver, optima: &[(Board, f64)], control: &Control) {
    let outcomes =
        taquin::parallel::map(optima.iter(), |(board, _)| solved(solver, board, control));
    let mut work = Counters::default();
    let mut ratios = Vec::new();
    for (outcome, (_, optimum)) in outcomes.iter().zip(optima) {
        assert!(outcome.lower_bound() as f64 <= *optimum);
        work += outcome.counters();
        ratios.extend(outcome.cost().map(|cost| cost as f64 / optimum));
    }
    println!(
        "{name}: {} solved, {} proved, {:.2} times the optimum; {} expanded and {:.1?} each",
        ratios.len(),
        outcomes.iter().filter(|outcome| outcome.is_optimal()).count(),
        ratios.iter().sum::<f64>() / ratios.len() as f64,
        work.expanded / 100,
        work.elapsed / 100
    );
}

pub(crate) fn heavy_weighted() {
    let optima = korf_optima(&Costs::Heavy);
    let heavy = |algorithm| settings(algorithm, "manhattan").with_costs(Costs::Heavy);
    for weight in [1.5, 2.0, 5.0, 10.0, 20.0, 50.0] {
        for reopening in [true, false] {
            let settings = heavy("weighted-astar").with_weight(weight).with_reopening(reopening);
            let name = format!("weight {weight}, reopening {reopening}");
            report(&name, &prepared("4x4", &settings), &optima, &Control::new());
        }
    }
    report("greedy", &prepared("4x4", &heavy("greedy")), &optima, &Control::new());
}

/// Each algorithm with its default settings, linear conflict, and a quarter of a second a board.
pub(crate) fn algorithms() {
    let control = Control::new().with_time_limit(Duration::from_millis(250));
    for costs in [Costs::Unit, Costs::Heavy] {
        let optima = korf_optima(&costs);
        for algorithm in [
            "ida",
            "bts",
            "astar",
            "bae",
            "ara",
            "weighted-astar",
            "focal",
            "ees",
            "beam",
            "greedy",
            "lss-lrta",
            "rta",
        ] {
            let solver =
                prepared("4x4", &settings(algorithm, "linear-conflict").with_costs(costs.clone()));
            report(&format!("{costs} {algorithm}"), &solver, &optima, &control);
        }
    }
}
