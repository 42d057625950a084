//! Rust 1.95 miscompiles a loop into which this `apply` is inlined: part of the state stays in
//! registers, and the loop ends in a wrong state unless the library guards it.

use taquin::compare::{Comparison, Problem};
use taquin::heuristics::Admissible;
use taquin::search::AStar;
use taquin::solving::{Checkpoint, Engine, Guided};
use taquin::{Algorithm, Audit, Control, Random, StateSpace, replay};

#[derive(Clone, Debug)]
struct Pancakes;

impl StateSpace for Pancakes {
    type State = [u8; 6];
    type Move = usize;

    fn moves(&self, _: &[u8; 6]) -> impl Iterator<Item = usize> {
        2..=6
    }
    fn apply(&self, stack: &mut [u8; 6], count: usize) {
        stack[..count].reverse();
    }
    fn is_goal(&self, stack: &[u8; 6]) -> bool {
        stack.is_sorted()
    }
}

fn gaps(stack: &[u8; 6]) -> u64 {
    stack.windows(2).filter(|two| two[0].abs_diff(two[1]) > 1).count() as u64
}

fn main() {
    let control = Control::new();
    let mut random = Random::new(1);
    let mut start = [3, 5, 1, 4, 0, 2];
    for round in 0..40 {
        let outcome = AStar::new().search(&Pancakes, &Admissible(gaps), &start, &control);
        let solution = outcome.solution().expect("every stack can be sorted");
        assert_eq!(replay(&Pancakes, &start, solution.moves()), Ok(solution.cost()));

        let report = Comparison::new()
            .with("astar", AStar::new(), "gaps", Admissible(gaps))
            .run(&[Problem::new("stack", Pancakes, start)], &control, |_, _| Ok(()))
            .unwrap();
        assert_eq!(report.rows()[0].fault, None);

        let audit = Audit::sampled(&Pancakes, &Admissible(gaps), [(start, solution.cost())]);
        assert!(audit.has_seen_goal && audit.overestimates.count == 0);

        // The second search has only the solution that the first has saved.
        let engine = Engine::new(Guided::new(Pancakes, Admissible(gaps)).with_name("pancakes"));
        for nodes in [u64::MAX, 0] {
            let checkpoint = Checkpoint::open(format!("pancakes-{round}")).unwrap();
            let mut search = engine.begin(start).with_checkpoint(&checkpoint).unwrap();
            let outcome = search.advance(&Control::new().with_node_limit(nodes)).unwrap();
            assert_eq!(replay(&Pancakes, &start, outcome.moves().unwrap()), Ok(solution.cost()));
        }
        random.shuffle(&mut start);
    }
}
