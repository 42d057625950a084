//! The heuristic and its tables.

use rustc_hash::FxHashMap;
use taquin_core::{Control, Cost, Estimate, Heuristic};
use taquin_moves::{BlankMove, SlidingPuzzle, Tiles};

use crate::HeuristicError;
use crate::interruption::check_now_and_then;

const NAME: &str = "walking distance";
const MOST_STATES: usize = 400_000;
const MOST_LINES: usize = 8;

/// The vertical moves needed if tiles were told apart only by their goal row, plus the same for
/// columns. It is consistent, and at least the Manhattan distance.
#[derive(Clone, Debug)]
pub struct WalkingDistance {
    pub(super) rules: SlidingPuzzle,
    axes: [Axis; 2],
    /// Those of the rows' states, and then of the columns'. A state's are by whether the blank
    /// goes to the next line, and then by the tile's home line.
    pub(super) successors: Vec<AxisState>,
}

/// A state of one axis. It carries its distance, so that a move takes one read.
///
/// ```text
///  31                    8 7        0
/// | its first successor   | distance |
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct AxisState(u32);

impl AxisState {
    fn new(first_successor: usize, distance: u32) -> Self {
        const { assert!(2 * (MOST_STATES + 2 * MOST_LINES) * 2 * MOST_LINES < 1 << 24) };
        Self((first_successor as u32) << 8 | distance.min(u8::MAX.into()))
    }

    #[inline(always)]
    pub(super) fn first_successor(self) -> usize {
        self.0 as usize >> 8
    }

    #[inline(always)]
    pub(super) fn distance(self) -> u32 {
        self.0 & u32::from(u8::MAX)
    }
}

/// For each line, how many of its tiles belong in each line.
type Tally = [[u8; MOST_LINES]; MOST_LINES];

/// The puzzle as the rows, or the columns, see it.
#[derive(Clone, Debug)]
struct Axis {
    lines: usize,
    line_of_cell: Vec<u8>,
    home_of_tile: Vec<u8>,
    states: FxHashMap<Tally, AxisState>,
}

impl Axis {
    /// Searches breadth first from the goal, and adds the axis's successors.
    fn new<T: Tiles>(
        puzzle: &SlidingPuzzle<T>,
        axis: usize,
        successors: &mut Vec<AxisState>,
        control: &Control,
    ) -> Result<Self, HeuristicError> {
        let shape = puzzle.shape();
        let limit = "boards up to 4x4, 3x5 and 2x6, where its tables are small";
        let too_large = HeuristicError::OtherShape { heuristic: NAME, limit, shape };
        let lines = [shape.rows(), shape.columns()][axis];
        if lines > MOST_LINES {
            return Err(too_large);
        }
        let line = |cell| <[usize; 2]>::from(shape.position(cell))[axis] as u8;
        let mut this = Self {
            lines,
            line_of_cell: (0..shape.cells()).map(line).collect(),
            home_of_tile: (0..shape.cells() as u16).map(|tile| line(puzzle.home(tile))).collect(),
            states: FxHashMap::default(),
        };
        let goal = AxisState::new(successors.len(), 0);
        let mut queue = vec![(this.tally(puzzle.goal()), usize::from(this.home(0)), goal)];
        this.states.insert(queue[0].0, goal);
        let mut current = 0;
        while let Some(&(tally, blank, state)) = queue.get(current) {
            check_now_and_then(current, control)?;
            for place in 0..2 * lines {
                let (from, home) = if place < lines {
                    (blank.wrapping_sub(1), place)
                } else {
                    (blank + 1, place - lines)
                };
                let mut next = tally;
                if from < lines && tally[from][home] > 0 {
                    next[from][home] -= 1;
                    next[blank][home] += 1;
                }
                successors.push(*this.states.entry(next).or_insert_with(|| {
                    let first_successor = goal.first_successor() + queue.len() * 2 * lines;
                    let new = AxisState::new(first_successor, state.distance() + 1);
                    queue.push((next, from, new));
                    new
                }));
            }
            if queue.len() > MOST_STATES {
                return Err(too_large);
            }
            current += 1;
        }
        Ok(this)
    }

    #[inline]
    fn home(&self, tile: u16) -> u8 {
        self.home_of_tile.get(usize::from(tile)).copied().unwrap_or(0)
    }

    fn tally(&self, state: &impl Tiles) -> Tally {
        let mut tally = Tally::default();
        for (cell, &line) in self.line_of_cell.iter().enumerate() {
            let tile = state.tile(cell);
            tally[usize::from(line)][usize::from(self.home(tile))] += u8::from(tile != 0);
        }
        tally
    }
}

/// A board's state on each axis.
type Walk = [AxisState; 2];

impl WalkingDistance {
    /// Builds the two tables. They are small enough on boards up to 4x4, 3x5 and 2x6.
    pub fn new<T: Tiles>(puzzle: &SlidingPuzzle<T>) -> Result<Self, HeuristicError> {
        Self::build(puzzle, &Control::new())
    }

    /// As [`new`](Self::new), but it stops at a cancel or the deadline.
    pub fn build<T: Tiles>(
        puzzle: &SlidingPuzzle<T>,
        control: &Control,
    ) -> Result<Self, HeuristicError> {
        if puzzle.move_set().has_diagonals() {
            return Err(HeuristicError::Diagonals { heuristic: NAME });
        }
        let mut successors = Vec::new();
        let rows = Axis::new(puzzle, 0, &mut successors, control)?;
        let columns = Axis::new(puzzle, 1, &mut successors, control)?;
        Ok(Self { rules: puzzle.numbered(), axes: [rows, columns], successors })
    }

    /// The place, among a state's successors, of the one after `mv` has taken `tile`.
    #[inline]
    pub(super) fn place(&self, mv: BlankMove, tile: u16) -> usize {
        let axis = &self.axes[axis_of(mv)];
        usize::from(mv >= BlankMove::Right) * axis.lines + usize::from(axis.home(tile))
    }
}

#[inline]
pub(super) fn axis_of(mv: BlankMove) -> usize {
    usize::from(matches!(mv, BlankMove::Left | BlankMove::Right))
}

#[inline]
fn estimate(states: Walk) -> Estimate<Walk> {
    Estimate { cost: Cost::from(states[0].distance() + states[1].distance()), memo: states }
}

impl<T: Tiles> Heuristic<SlidingPuzzle<T>> for WalkingDistance {
    type Memo = Walk;

    fn evaluate(&self, _: &SlidingPuzzle<T>, state: &T) -> Estimate<Walk> {
        let on = |axis: &Axis| axis.states.get(&axis.tally(state)).copied().unwrap_or_default();
        estimate(self.axes.each_ref().map(on))
    }

    #[inline]
    fn update(
        &self,
        _: &SlidingPuzzle<T>,
        parent: &T,
        Estimate { memo: mut states, .. }: Estimate<Walk>,
        mv: BlankMove,
        child: &T,
    ) -> Estimate<Walk> {
        let state = &mut states[axis_of(mv)];
        let index = state.first_successor() + self.place(mv, parent.tile(child.blank()));
        *state = self.successors.get(index).copied().unwrap_or_default();
        estimate(states)
    }

    fn is_admissible(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.rules == *puzzle
    }

    fn is_consistent(&self, puzzle: &SlidingPuzzle<T>) -> bool {
        self.rules == *puzzle
    }
}
