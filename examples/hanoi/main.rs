//! The Towers of Hanoi with four pegs, and additive pattern databases (Felner, Korf and Hanan 2004):
//! `cargo run --release --bin hanoi`. It compiles none of taquin's code for tiles.

use taquin_core::{
    Blind, Consistent, Control, Cost, Error, Predecessors, Random, Ranked, Shared, StateSpace, Sum,
};
use taquin_experiments::Audit;
use taquin_experiments::compare::{Comparison, Measure, Problem, Report};
use taquin_search::AStar;
use taquin_tables::{Abstraction, DistanceTable};

/// A state has two bits for each disc, the smallest lowest: its peg. The goal is all on peg 0.
///
/// As a pattern, it is the puzzle of these `discs` alone, with the `smaller` ones taken away.
#[derive(Clone, Copy, Debug)]
struct Hanoi {
    discs: u32,
    smaller: u32,
}

impl Hanoi {
    /// The smallest disc on each peg.
    fn tops(&self, state: u64) -> [Option<u32>; 4] {
        [0, 1, 2, 3].map(|peg| (0..self.discs).find(|disc| state >> (2 * disc) & 3 == peg))
    }
}

impl StateSpace for Hanoi {
    type State = u64;
    /// A disc, and the peg that it goes to.
    type Move = (u32, u64);

    fn moves(&self, &state: &u64) -> impl Iterator<Item = (u32, u64)> {
        let tops = self.tops(state);
        let fits = move |&(disc, peg): &(u32, u64)| tops[peg as usize].is_none_or(|top| disc < top);
        tops.into_iter().flatten().flat_map(|disc| (0..4).map(move |peg| (disc, peg))).filter(fits)
    }

    fn apply(&self, state: &mut u64, (disc, peg): (u32, u64)) {
        *state = *state & !(3 << (2 * disc)) | peg << (2 * disc);
    }

    fn is_goal(&self, &state: &u64) -> bool {
        state == 0
    }
}

// The rest is what a table needs: numbered states, a way back from the goal, and the projection.

impl Ranked for Hanoi {
    fn size(&self) -> Option<u64> {
        4u64.checked_pow(self.discs)
    }

    fn rank(&self, &state: &u64) -> Option<u64> {
        Some(state)
    }

    fn unrank(&self, rank: u64) -> Option<u64> {
        Some(rank)
    }
}

impl Predecessors for Hanoi {
    fn goals(&self) -> impl Iterator<Item = u64> {
        std::iter::once(0)
    }

    fn predecessors(&self, state: &u64) -> impl Iterator<Item = (u64, Cost)> {
        self.moves(state).map(|mv| (self.child(state, mv), 1))
    }
}

impl Abstraction<Hanoi> for Hanoi {
    fn project(&self, state: &u64) -> u64 {
        state >> (2 * self.smaller) & ((1 << (2 * self.discs)) - 1)
    }

    fn relaxes(&self, whole: &Hanoi) -> bool {
        self.smaller + self.discs <= whole.discs
    }
}

/// Compares A* with no table, with one of the largest discs, and with that plus one of the others.
fn compare(discs: u32, largest: u32) -> Result<Report, Error> {
    let control = &Control::new();
    let whole = Hanoi { discs, smaller: 0 };
    let large = DistanceTable::build(Hanoi { discs: largest, smaller: discs - largest }, control)?;
    let small = DistanceTable::build(Hanoi { discs: discs - largest, smaller: 0 }, control)?;
    // A move is one disc's, so it counts in one table only, and the sum is a lower bound too.
    let sum = Consistent(Sum(Shared(&large), Shared(&small)));
    let audit = Audit::exhaustive(&whole, &sum, control)?;
    println!("the sum: {audit}");
    assert_eq!(audit.overestimates.count + audit.drops.count, 0);

    let states = 4u64.pow(discs);
    let mut random = Random::new(1);
    let mut problems = vec![Problem::new("tower", whole, states - 1)];
    problems.extend((1..10).map(|id| Problem::new(id.to_string(), whole, random.below(states))));
    Comparison::new()
        .with("astar", AStar::new(), "none", Blind)
        .with("astar", AStar::new(), "largest discs", Shared(&large))
        .with("astar", AStar::new(), "sum", sum)
        .run(&problems, control, |_, _| Ok(()))
}

fn main() -> Result<(), Error> {
    let report = compare(10, 7)?;
    println!("{report}");
    let path = std::env::args().nth(1).unwrap_or("hanoi.svg".into());
    std::fs::write(&path, report.plot_solved(Measure::Generated).to_svg())?;
    println!("the plot is in {path}");
    Ok(())
}

#[test]
fn a_tower_takes_the_moves_of_frame_and_stewart_and_the_sum_saves_nodes() {
    let report = compare(6, 4).unwrap();
    let towers = report.rows().iter().filter(|row| row.id == "tower" && row.is_optimal());
    assert_eq!(Vec::from_iter(towers.map(|row| row.cost)), [Some(17); 3]);
    let [_, largest, sum] = report.summaries().try_into().unwrap();
    assert!(sum.node_ratio < largest.node_ratio && largest.node_ratio < Some(1.0));
}
