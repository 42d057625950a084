//! Pruning a depth-first search by the moves that led to a node.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use crate::Control;

/// A finite automaton over up to eight moves, which rejects sequences that IDA* need not try (Taylor
/// and Korf 1993).
///
/// A node carries the number of the *transition* that made it, and so one read gives both the moves
/// to try and its children's transitions. The first transitions lead to the start states.
pub struct Automaton {
    starts: usize,
    moves: usize,
    make_rows: Box<MakeRows>,
    states: OnceLock<Box<[AutomatonState]>>,
}

type MakeRows = dyn Fn(&Control) -> Option<Vec<u32>> + Send + Sync + RefUnwindSafe + UnwindSafe;

/// Where a transition leads.
///
/// ```text
///  31                    8 7                     0
/// | its first transition  | a bit for each move   |
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct AutomatonState(pub u32);

impl AutomatonState {
    /// The bits of the moves.
    pub const MOVE_BITS: u32 = 8;

    /// A bit for each move that may follow.
    #[inline(always)]
    pub fn allowed(self) -> u8 {
        self.0 as u8
    }

    /// The transition of the move of this number.
    #[inline(always)]
    pub fn transition(self, mv: usize) -> u32 {
        (self.0 >> Self::MOVE_BITS) + mv as u32
    }
}

impl Automaton {
    /// Stands for the next state of a move that is rejected.
    pub const REJECTED: u32 = u32::MAX;

    /// An automaton that is built when it is first read, so that a search which keeps duplicates pays nothing.
    ///
    /// `make_rows` gives a row for each state, with the next state by each of so many `moves`. It may give
    /// `None` if its control is interrupted. A search may begin in any of the first `starts` states. The
    /// build panics if there are no moves or more than eight, or 2^24 transitions.
    pub fn new(
        starts: usize,
        moves: usize,
        make_rows: impl Fn(&Control) -> Option<Vec<u32>>
        + Send
        + Sync
        + RefUnwindSafe
        + UnwindSafe
        + 'static,
    ) -> Self {
        Self { starts, moves, make_rows: Box::new(make_rows), states: OnceLock::new() }
    }

    /// Builds it now, unless `control` interrupts that.
    pub fn prepare(&self, control: &Control) {
        if self.states.get().is_none()
            && let Some(rows) = (self.make_rows)(control)
        {
            // Automata outlive their searches, so as in `OnFirstUse` no thread waits for another's build.
            let states = self.pack(&rows);
            self.states.get_or_init(|| states);
        }
    }

    fn pack(&self, rows: &[u32]) -> Box<[AutomatonState]> {
        let Self { starts, moves, .. } = *self;
        assert!(
            (1..=8).contains(&moves) && starts + rows.len() < 1 << 24,
            "too large an automaton"
        );
        let state = |(number, row): (usize, &[u32])| {
            let allowed =
                row.iter().rfold(0, |bits, &to| 2 * bits + u32::from(to != Self::REJECTED));
            AutomatonState(
                ((starts + number * moves) as u32) << AutomatonState::MOVE_BITS | allowed,
            )
        };
        let states = Vec::from_iter(rows.chunks(moves).enumerate().map(state));
        let targets = (0..starts).chain(rows.iter().map(|&to| to as usize));
        targets.map(|to| states.get(to).copied().unwrap_or_default()).collect()
    }

    /// The state after each transition.
    pub fn states(&self) -> &[AutomatonState] {
        self.states.get().unwrap_or_else(|| {
            self.prepare(&Control::new());
            self.states.get().expect("nothing interrupts it")
        })
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Automaton").field("moves", &self.moves).finish_non_exhaustive()
    }
}

/// What [`StateSpace::pruning`](crate::StateSpace::pruning) gives IDA*.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pruning {
    /// Its moves are those of [`StateSpace::move_number`](crate::StateSpace::move_number).
    pub automaton: Arc<Automaton>,
    /// The state that it begins in.
    pub start: u32,
}

impl Pruning {
    /// `automaton`, beginning in its state `start`.
    #[inline]
    pub fn new(automaton: Arc<Automaton>, start: u32) -> Self {
        Self { automaton, start }
    }
}
