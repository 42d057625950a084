//! A random walk that leads away from the goal, and so bounds its own distance.
//!
//! A board is no farther from the goal than the walk is long, and no nearer than its Manhattan
//! distance. A plain random walk soon parts the two, since half of its steps bring a tile nearer
//! home. This one looks a few steps ahead, for the way that takes tiles farthest from home.
//!
//! That alone would trap the blank: a tile leaves home when the blank goes towards that home, which
//! lies in the part that is already stirred. So a step also counts if it nears a *waypoint*, a random
//! cell that is drawn anew when the blank gets there or tarries. On any shape, about half of the walk's
//! length or more is then Manhattan distance, until the board is half shuffled.
//!
//! The draws are fixed: a seed must give the same boards for ever.

use taquin_board::Board;
use taquin_core::{Control, Cost, Error, Meter, Random, Stop};
use taquin_moves::{BlankMove, SlidingPuzzle};

/// So many steps are made whatever the limits. They are enough for any level on 50x50.
const STEPS_BETWEEN_CHECKS: Cost = 1 << 17;
/// No tile moves twice in three straight steps, so they can be judged without being made.
const STEPS_AHEAD: u32 = 3;

pub(super) struct Climb<'a> {
    puzzle: &'a SlidingPuzzle,
    pub(super) board: Board,
    /// A solution of `board`, last move first.
    way_back: Vec<BlankMove>,
    pub(super) manhattan: Cost,
    came_from: Option<usize>,
    waypoint: usize,
    /// The steps left in which to reach the waypoint.
    patience: i64,
}

impl<'a> Climb<'a> {
    pub(super) fn from_goal(puzzle: &'a SlidingPuzzle) -> Self {
        let board = puzzle.goal().clone();
        let way_back = Vec::new();
        Self { puzzle, board, way_back, manhattan: 0, came_from: None, waypoint: 0, patience: 0 }
    }

    /// The length of the shortest solution known.
    pub(super) fn length(&self) -> Cost {
        self.way_back.len() as Cost
    }

    pub(super) fn solution(&self) -> Vec<BlankMove> {
        self.way_back.iter().rev().copied().collect()
    }

    pub(super) fn take_shortcut(&mut self, solution: &[BlankMove]) {
        self.way_back = solution.iter().rev().copied().collect();
    }

    /// Walks on until it has this Manhattan distance or this length, or no move leads in. It returns
    /// false if a limit ends it sooner, and fails on a cancel or a deadline.
    pub(super) fn walk(
        &mut self,
        manhattan: Cost,
        length: Cost,
        random: &mut Random,
        control: &Control,
    ) -> Result<bool, Error> {
        let mut meter = Meter::start(control);
        let mut steps = Vec::new();
        while self.manhattan < manhattan && self.length() < length {
            if (self.length() + 1).is_multiple_of(STEPS_BETWEEN_CHECKS) {
                match meter.count(0, STEPS_BETWEEN_CHECKS) {
                    Ok(()) => {}
                    Err(Stop::Time | Stop::Nodes) => return Ok(false),
                    Err(stop) => return Err(Error::Stopped(stop)),
                }
            }
            self.renew_waypoint(random);
            self.list_best_steps(&mut steps);
            let Some((cell, way_back, _)) = random.choose(&steps) else { break };
            let blank = self.board.blank();
            self.manhattan = self.manhattan.saturating_add_signed(self.gain(blank, cell));
            self.came_from = Some(blank);
            self.patience -= 1;
            self.board.move_blank(cell);
            self.way_back.push(way_back);
        }
        Ok(true)
    }

    fn renew_waypoint(&mut self, random: &mut Random) {
        let blank = self.board.blank();
        while self.waypoint == blank || self.patience == 0 {
            self.waypoint = random.index(self.puzzle.shape().cells());
            self.patience = 2 * self.steps_between(blank, self.waypoint);
        }
    }

    /// Each best step's cell, the move back, and its worth. It goes back only from a dead end.
    fn list_best_steps(&self, steps: &mut Vec<(usize, BlankMove, i64)>) {
        let blank = self.board.blank();
        let judged = |(cell, way_back)| match Some(cell) == self.came_from {
            true => (cell, way_back, i64::MIN),
            false => (cell, way_back, self.worth(blank, cell, STEPS_AHEAD)),
        };
        steps.clear();
        steps.extend(self.puzzle.steps_into(blank).map(judged));
        let best = steps.iter().map(|&(.., worth)| worth).max();
        steps.retain(|&(.., worth)| Some(worth) == best);
    }

    /// The most that `steps` steps gain, beginning with this one, less what they leave to the waypoint.
    fn worth(&self, blank: usize, cell: usize, steps: u32) -> i64 {
        let onward = self.puzzle.steps_into(cell).filter(|&(next, _)| next != blank);
        let best_onward = match steps {
            1 => None,
            _ => onward.map(|(next, _)| self.worth(cell, next, steps - 1)).max(),
        };
        self.gain(blank, cell)
            + best_onward.unwrap_or_else(|| -self.steps_between(cell, self.waypoint))
    }

    /// What the Manhattan distance gains when the tile in `cell` slides to `blank`.
    fn gain(&self, blank: usize, cell: usize) -> i64 {
        let home = self.puzzle.home(self.board.tiles()[cell]);
        self.steps_between(blank, home) - self.steps_between(cell, home)
    }

    /// A diagonal step may cover a row and a column at once.
    fn steps_between(&self, from: usize, to: usize) -> i64 {
        let from = self.puzzle.shape().position(from);
        let to = self.puzzle.shape().position(to);
        let rows = from.0.abs_diff(to.0) as i64;
        let columns = from.1.abs_diff(to.1) as i64;
        if self.puzzle.move_set().has_diagonals() { rows.max(columns) } else { rows + columns }
    }
}
