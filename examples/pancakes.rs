//! Plugs in another puzzle: sorting a stack of pancakes by flipping its top.

use taquin::{Algorithm, Control, StateSpace, heuristics::Admissible, search::Ida};

struct Pancakes;

impl StateSpace for Pancakes {
    type State = [u8; 20];
    /// How many pancakes to flip.
    type Move = usize;

    fn moves(&self, stack: &Self::State) -> impl Iterator<Item = usize> {
        2..=stack.len()
    }

    fn apply(&self, stack: &mut Self::State, count: usize) {
        stack[..count].reverse();
    }

    fn is_goal(&self, stack: &Self::State) -> bool {
        stack.is_sorted()
    }
}

fn main() {
    // A flip closes at most one gap between neighbours that do not belong together.
    let gaps = |stack: &[u8; 20]| {
        stack.windows(2).filter(|two| two[0].abs_diff(two[1]) > 1).count() as u64
    };
    let start = [7, 15, 2, 11, 19, 4, 0, 13, 9, 17, 5, 1, 18, 10, 3, 14, 8, 12, 6, 16];
    let outcome = Ida::new().search(&Pancakes, &Admissible(gaps), &start, &Control::new());
    println!("flips: {:?}; optimal: {}", outcome.moves(), outcome.is_optimal());
}
