//! The method that people use: finish the rows from the top, then the last two by columns.

use std::collections::VecDeque;

use taquin_board::Board;

use crate::{BlankMove, MoveSet, SlidingPuzzle};

/// A solution in the usual four moves, or `None` if they cannot take `board` to `goal`.
///
/// It is far from the shortest, but takes time in proportion to its length, at any size.
pub fn row_first(goal: &Board, board: &Board) -> Option<Vec<BlankMove>> {
    solve(goal, board, &mut |_| true)
}

/// [`row_first`] that often tells `go_on` the number of moves so far, and gives up if that
/// returns false.
pub fn row_first_while(
    goal: &Board,
    board: &Board,
    mut go_on: impl FnMut(usize) -> bool,
) -> Option<Vec<BlankMove>> {
    solve(goal, board, &mut go_on)
}

fn solve(
    goal: &Board,
    board: &Board,
    go_on: &mut dyn FnMut(usize) -> bool,
) -> Option<Vec<BlankMove>> {
    let puzzle = SlidingPuzzle::new(goal.clone(), MoveSet::USUAL);
    puzzle.is_solvable(board).filter(|&solvable| solvable)?;
    let rows = goal.shape().rows();
    let columns = goal.shape().columns();

    // Solve for the goal with its blank pushed to the last corner, then push it back.
    let mut cornered = Work::new(&puzzle, goal);
    cornered.route_blank(rows * columns - 1)?;
    let mut work = Work::new(&puzzle, board);
    let target = &cornered.board;
    for row in 0..rows - 2 {
        for cell in row * columns..(row + 1) * columns - 2 {
            work.carry(target.tiles()[cell], cell, &[cell])?;
            work.locked[cell] = true;
            go_on(work.moves.len()).then_some(())?;
        }
        work.finish_pair(target, (row + 1) * columns - 2, 1, columns)?;
    }
    let last_rows = (rows - 2) * columns;
    for column in 0..columns - 2 {
        work.finish_pair(target, last_rows + column, columns, 1)?;
        go_on(work.moves.len()).then_some(())?;
    }
    let corner = last_rows + columns - 2;
    let window = [corner, corner + 1, corner + columns, corner + columns + 1];
    work.settle(target, [corner, corner + 1], &window)?;
    work.route_blank(rows * columns - 1)?;
    cornered.moves.iter().rev().for_each(|mv| work.make(mv.opposite()));
    (work.board == *goal).then_some(work.moves)
}

struct Work<'a> {
    puzzle: &'a SlidingPuzzle,
    board: Board,
    cells_by_tile: Vec<u16>,
    /// The row and column of each cell, to keep divisions out of the inner loop.
    positions: Vec<(usize, usize)>,
    locked: Vec<bool>,
    moves: Vec<BlankMove>,
    /// For routing the blank: the number of the last route to reach each cell, and by which step.
    reached: Vec<(u32, BlankMove)>,
    routes: u32,
    frontier: VecDeque<(usize, BlankMove)>,
    route: Vec<BlankMove>,
}

impl<'a> Work<'a> {
    fn new(puzzle: &'a SlidingPuzzle, board: &Board) -> Self {
        let shape = board.shape();
        Self {
            puzzle,
            board: board.clone(),
            cells_by_tile: board.cells_by_tile(),
            positions: (0..shape.cells()).map(|cell| shape.position(cell)).collect(),
            locked: vec![false; shape.cells()],
            moves: Vec::new(),
            reached: vec![(0, BlankMove::Up); shape.cells()],
            routes: 0,
            frontier: VecDeque::new(),
            route: Vec::new(),
        }
    }

    fn cell_of(&self, tile: u16) -> usize {
        self.cells_by_tile[usize::from(tile)].into()
    }

    fn distance(&self, from: usize, to: usize) -> usize {
        let from = self.positions[from];
        let to = self.positions[to];
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    fn open_steps(&self, cell: usize) -> impl Iterator<Item = (usize, BlankMove)> {
        let step = move |&mv| Some((self.puzzle.step(cell, mv)?, mv));
        BlankMove::ALL[..4].iter().filter_map(step).filter(|&(next, _)| !self.locked[next])
    }

    fn make(&mut self, mv: BlankMove) {
        let blank = self.board.blank();
        let Some(cell) = self.puzzle.step(blank, mv) else { return };
        self.cells_by_tile[usize::from(self.board.tiles()[cell])] = blank as u16;
        self.board.move_blank(cell);
        if self.moves.pop_if(|last| *last == mv.opposite()).is_none() {
            self.moves.push(mv);
        }
    }

    /// Takes the blank to `target` around the locked cells. Steps towards the target are tried
    /// first, so the search visits little more than the route.
    fn route_blank(&mut self, target: usize) -> Option<()> {
        self.routes += 1;
        let mut frontier = std::mem::take(&mut self.frontier);
        frontier.clear();
        frontier.push_back((self.board.blank(), BlankMove::Up));
        while self.reached[target].0 != self.routes {
            let (cell, by) = frontier.pop_front()?;
            if self.reached[cell].0 == self.routes {
                continue;
            }
            self.reached[cell] = (self.routes, by);
            for (next, mv) in self.open_steps(cell) {
                if self.distance(next, target) < self.distance(cell, target) {
                    frontier.push_front((next, mv));
                } else {
                    frontier.push_back((next, mv));
                }
            }
        }
        self.frontier = frontier;
        let mut cell = target;
        while cell != self.board.blank() {
            self.route.push(self.reached[cell].1);
            cell = self.puzzle.step(cell, self.reached[cell].1.opposite())?;
        }
        while let Some(mv) = self.route.pop() {
            self.make(mv);
        }
        Some(())
    }

    /// Moves `tile` towards `target` until it is in a cell that is near `enough`.
    fn carry(&mut self, tile: u16, target: usize, enough: &[usize]) -> Option<()> {
        let mut previous = None;
        while !enough.contains(&self.cell_of(tile)) {
            let cell = self.cell_of(tile);
            let nearer =
                |&(next, _): &(usize, _)| self.distance(next, target) < self.distance(cell, target);
            // A turn costs three moves and going straight on costs five.
            let (next, mv) =
                self.open_steps(cell).filter(nearer).min_by_key(|&(_, mv)| Some(mv) == previous)?;
            self.locked[cell] = true;
            self.route_blank(next)?;
            self.locked[cell] = false;
            self.make(mv.opposite());
            previous = Some(mv);
        }
        Some(())
    }

    /// Fills the last two cells of a line, `first` and `first + along`. They cannot be filled one
    /// at a time, so both tiles go into the window that reaches two lines further `inward`.
    fn finish_pair(
        &mut self,
        target: &Board,
        first: usize,
        along: usize,
        inward: usize,
    ) -> Option<()> {
        let pair = [first, first + along];
        let tiles = pair.map(|cell| target.tiles()[cell]);
        if tiles.map(|tile| self.cell_of(tile)) != pair {
            let window = [0, 1, 2].map(|line| pair.map(|cell| cell + line * inward));
            let window = window.as_flattened();
            self.carry(tiles[0], pair[1], &[pair[1]])?;
            self.locked[pair[1]] = true;
            self.carry(tiles[1], first + inward, window)?;
            if !window.contains(&self.board.blank()) {
                let second = self.cell_of(tiles[1]);
                self.locked[second] = true;
                self.route_blank(if second == window[4] { window[5] } else { window[4] })?;
                self.locked[second] = false;
            }
            self.locked[pair[1]] = false;
            self.settle(target, pair, window)?;
        }
        pair.iter().for_each(|&cell| self.locked[cell] = true);
        Some(())
    }

    /// Puts the right tiles on `pair` by breadth-first search, moving only inside `window`.
    fn settle(&mut self, target: &Board, pair: [usize; 2], window: &[usize]) -> Option<()> {
        let start = (pair.map(|cell| self.cell_of(target.tiles()[cell])), self.board.blank());
        // A window has at most 120 states, so a list serves as both the queue and the record.
        let mut found = vec![(start, Vec::new())];
        for index in 0.. {
            let ((cells, blank), path) = found.get(index)?.clone();
            if cells == pair {
                path.into_iter().for_each(|mv| self.make(mv));
                break;
            }
            for (next, mv) in self.open_steps(blank).filter(|(next, _)| window.contains(next)) {
                let child = (cells.map(|cell| if cell == next { blank } else { cell }), next);
                if found.iter().rev().all(|(known, _)| *known != child) {
                    found.push((child, [&path[..], &[mv]].concat()));
                }
            }
        }
        Some(())
    }
}
