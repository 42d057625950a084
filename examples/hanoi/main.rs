//! The Towers of Hanoi with four pegs, in which many paths lead to each state:
//! `cargo run --release --bin hanoi`. It compiles none of taquin's code for tiles.
//!
//! With `--figures` it measures what docs/benchmarks.md reports.

mod figures;
mod puzzle;

use taquin_core::{Blind, Control, Error, Random, Shared};
use taquin_experiments::Audit;
use taquin_experiments::compare::{Comparison, Measure, Problem, Report};
use taquin_search::{AStar, TranspositionIda};

use puzzle::Hanoi;

/// Compares A* with no table, with one of the largest discs, and with that plus one of the others. Plain IDA*
/// would hardly end, but with a transposition table it does.
fn compare(discs: u32, largest: u32) -> Result<Report, Error> {
    let control = &Control::new();
    let whole = Hanoi::new(discs);
    let sum = whole.tables(largest, control)?;
    let audit = Audit::exhaustive(&whole, &sum, control)?;
    println!("the sum: {audit}");
    assert!(audit.is_clean());

    let states = 4u64.pow(discs);
    let mut random = Random::new(1);
    let mut problems = vec![Problem::new("tower", whole, states - 1)];
    problems.extend((1..10).map(|id| Problem::new(id.to_string(), whole, random.below(states))));
    Comparison::new()
        .with("astar", AStar::new(), "none", Blind)
        .with("astar", AStar::new(), "largest discs", Shared(&sum.0.0))
        .with("astar", AStar::new(), "sum", Shared(&sum))
        .with("ida-transposition", TranspositionIda::new(16 << 20), "sum", Shared(&sum))
        .run(&problems, control, |_, _| Ok(()))
}

fn main() -> Result<(), Error> {
    let argument = std::env::args().nth(1);
    if argument.as_deref() == Some("--figures") {
        return figures::measure(11, 8, 200_000_000);
    }
    let report = compare(10, 7)?;
    println!("{report}");
    let path = argument.unwrap_or("hanoi.svg".into());
    std::fs::write(&path, report.plot_solved(Measure::Generated).to_svg())?;
    println!("the plot is in {path}");
    Ok(())
}

#[test]
fn a_tower_takes_the_moves_of_frame_and_stewart_and_the_sum_saves_nodes() {
    let report = compare(6, 4).unwrap();
    let towers = report.rows().iter().filter(|row| row.id == "tower" && row.is_optimal());
    assert_eq!(Vec::from_iter(towers.map(|row| row.cost)), [Some(17); 4]);
    let [_, largest, sum, _] = report.summaries().try_into().unwrap();
    assert!(sum.node_ratio < largest.node_ratio && largest.node_ratio < Some(1.0));
}
