//! Counting the states at each distance.

use taquin::puzzle::{Definition, MoveMetric};
use taquin::tables::Census;
use taquin::{Control, Settings, Solver, parallel};

use crate::{allocator, puzzles, timed};

/// `last` is the published count of the last depth.
fn measure<S: Send>(
    name: &str,
    threads: usize,
    last: u64,
    count: impl FnOnce() -> Census<S> + Send,
) {
    let ((census, seconds), peak) =
        allocator::peak(|| timed(|| parallel::isolated(threads, count)));
    let depths = census.distribution();
    assert_eq!(depths.counts().last(), Some(&last));
    let (states, depth) = (depths.total(), depths.radius());
    println!(
        "{name}, {threads} threads: {states} to depth {depth} in {seconds:.2} s and {peak:.0} MiB"
    );
}

pub(crate) fn explore() {
    let control = &Control::new();
    for (shape, depth, last) in [("3x4", None, 18), ("2x6", None, 2), ("4x4", Some(22), 5_802_411)]
    {
        let solver = Solver::new(shape.parse().unwrap(), &Settings::new()).unwrap();
        measure(shape, 2, last, || solver.explore(depth, control).unwrap());
    }
    let named = |name| (name, Definition::named(name).unwrap());
    let cube = ("the cube in steps", puzzles::cube().with_metric(MoveMetric::Steps));
    for ((name, definition), threads, depth, last) in [
        (named("burnt-pancake:8"), 1, None, 1),
        (named("pancake:11"), 1, None, 6),
        (named("pancake:13"), 2, None, 2001),
        (cube, 1, Some(8), 76_843_595),
    ] {
        let puzzle = definition.build().unwrap();
        measure(name, threads, last, || puzzle.explore(depth, control).unwrap());
    }
}
