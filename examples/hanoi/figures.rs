//! The work of several searches on ten random starts. Every answer is checked against a table of the whole puzzle.

use taquin_core::{Admissible, Control, Counters, Error, Random, Shared, replay};
use taquin_search::{AStar, Algorithm, BaeStar, Ida, Outcome, TranspositionIda};
use taquin_solving::{Engine, Guided};
use taquin_tables::DistanceTable;

use crate::puzzle::Hanoi;

type Search<'a> = &'a dyn Fn(u64) -> Result<Outcome<(u32, u64)>, Error>;

/// With tables of the `largest` discs and of the others, and at most so many `nodes` for each start.
pub(crate) fn measure(discs: u32, largest: u32, nodes: u64) -> Result<(), Error> {
    let control = &Control::new().with_node_limit(nodes);
    let whole = Hanoi::new(discs);
    let exact = DistanceTable::build(whole, control)?;
    let sum = whole.tables(largest, control)?;

    let row = |name: &str, search: Search<'_>| {
        let mut random = Random::new(1);
        let (mut proved, mut total) = (0, Counters::default());
        for start in (0..10).map(|_| random.below(4u64.pow(discs))) {
            let outcome = search(start)?;
            assert!(Some(outcome.lower_bound()) <= exact.distance(&start));
            if let Some(moves) = outcome.moves().filter(|_| outcome.is_optimal()) {
                assert_eq!(replay(&whole, &start, moves).ok(), exact.distance(&start));
                proved += 1;
            }
            total += outcome.counters();
        }
        let (nodes, mib) = (total.generated as f64 / 1e6, total.memory as f64 / f64::from(1 << 20));
        println!(
            "{name}: {proved} proved, {nodes:.2} million nodes, {:.2?}, {mib:.1} MiB",
            total.elapsed
        );
        Ok::<(), Error>(())
    };

    row("astar", &|start| Ok(AStar::new().search(&whole, &sum, &start, control)))?;
    let engine = Engine::new(Guided::new(whole, sum.clone())).with_threads(1);
    row("auto", &|start| engine.solve(start, &Control::new()))?;
    let from = |start| whole.with_goal(start).tables(largest, control);
    row("bae, Additive", &|start| {
        Ok(BaeStar::new(from(start)?).search(&whole, &sum, &start, control))
    })?;
    row("bae, Admissible", &|start| {
        let to_goal = Admissible(Shared(&sum.0));
        Ok(BaeStar::new(Admissible(from(start)?.0)).search(&whole, &to_goal, &start, control))
    })?;
    for mib in [64, 16, 4, 1] {
        row(&format!("ida-transposition, {mib} MiB"), &|start| {
            Ok(TranspositionIda::new(mib << 20).search(&whole, &sum, &start, control))
        })?;
    }
    row("ida", &|start| Ok(Ida::new().search(&whole, &sum, &start, control)))
}

#[test]
fn every_answer_is_right_on_a_small_puzzle() {
    measure(6, 4, 20_000).unwrap();
}
