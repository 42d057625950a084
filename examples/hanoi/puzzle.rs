//! The puzzle, and its additive pattern databases (Felner, Korf and Hanan 2004).

use taquin_core::{Additive, Control, Cost, Predecessors, Ranked, StateSpace, Sum, TableError};
use taquin_tables::{Abstraction, DistanceTable};

/// A state has two bits for each disc, the smallest lowest: its peg.
///
/// As a pattern, it is the puzzle of these `discs` alone, with the `smaller` ones taken away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hanoi {
    discs: u32,
    smaller: u32,
    goal: u64,
}

pub(crate) type Tables = Sum<DistanceTable<Hanoi>, DistanceTable<Hanoi>>;

impl Hanoi {
    /// The goal is all on peg 0.
    pub(crate) fn new(discs: u32) -> Self {
        Self { discs, smaller: 0, goal: 0 }
    }

    pub(crate) fn with_goal(self, goal: u64) -> Self {
        Self { goal, ..self }
    }

    /// A table of the `largest` discs, plus one of the others. A move is one disc's, so it counts in one only.
    pub(crate) fn tables(
        &self,
        largest: u32,
        control: &Control,
    ) -> Result<Additive<Tables>, TableError> {
        let table = |discs, smaller| {
            let pattern = Self { discs, smaller, goal: 0 };
            DistanceTable::build(pattern.with_goal(pattern.project(&self.goal)), control)
        };
        let others = self.discs - largest;
        Ok(Additive(Sum(table(largest, others)?, table(others, 0)?)))
    }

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
        state == self.goal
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
        std::iter::once(self.goal)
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
        self.relaxes_moves(whole, &Control::new()) && self.project(&whole.goal) == self.goal
    }

    fn relaxes_moves(&self, whole: &Hanoi, _: &Control) -> bool {
        self.smaller + self.discs <= whole.discs
    }
}
