//! Counting the boards at each distance from the goal.

use taquin_board::Board;
use taquin_core::vector::Instructions;
use taquin_core::{Control, Error, parallel};
use taquin_moves::{Rules, SlideMetric};
use taquin_rank::group::Permutation;
use taquin_solving::Solve;
use taquin_tables::census::{Bitmaps, Classes};
use taquin_tables::{Census, TableError};

use crate::solver::Solver;

/// The largest boards whose states may have bitmaps.
const MOST_CELLS: usize = 20;

impl Solver {
    /// Counts the boards at each distance from the goal under this solver's rules, on all threads, as far as
    /// `max_depth` and the limits of `control` allow. Where tiles have costs, a depth is a cost.
    ///
    /// With no depth and no limit, it refuses boards that are too many for the machine.
    ///
    /// ```
    /// use taquin_core::Control;
    /// use taquin_tiles::{Settings, Solver};
    ///
    /// let solver = Solver::new("3x3".parse()?, &Settings::new())?;
    /// assert_eq!(solver.explore(None, &Control::new())?.distribution().radius(), 31);
    /// # Ok::<(), taquin_core::Error>(())
    /// ```
    pub fn explore(
        &self,
        max_depth: Option<u64>,
        control: &Control,
    ) -> Result<Census<Board>, Error> {
        let (rules, threads) = (self.rules(), self.engine().options().threads);
        let census = parallel::at_most(threads, || match rules.variant() {
            Some(variant) if variant.has_costs() || variant.has_alike_tiles() => {
                let layout = |faces: &[u16]| variant.layout(&numbered(rules, faces)).ok();
                let census = match variant.has_costs() {
                    true => Census::explore_by_cost(variant, max_depth, control),
                    false => Slides::new(rules, layout).count(
                        Bitmaps::of_ranks(variant),
                        max_depth,
                        control,
                    ),
                };
                Ok(census?
                    .with_farthest(|all| all.iter().filter_map(|it| variant.board(it)).collect()))
            }
            _ => {
                let slides = Slides::new(rules, |tiles| Board::new(rules.shape(), tiles).ok());
                slides.count(slides.bitmaps(), max_depth, control)
            }
        })?;
        Ok(census.with_farthest(|mut farthest| {
            farthest.sort_unstable_by(|one, other| one.tiles().cmp(other.tiles()));
            farthest
        }))
    }
}

/// A board that shows these `faces`.
fn numbered(rules: &Rules, faces: &[u16]) -> Board {
    let mut unused = rules.variant().map_or(Vec::new(), |variant| variant.tiles_by_face().to_vec());
    let tiles = Vec::from_iter(faces.iter().filter_map(|&face| unused[usize::from(face)].pop()));
    Board::new(rules.shape(), tiles).expect("moves only exchange the goal's faces")
}

/// The blank's way in one move.
#[derive(Clone, Copy)]
struct Path {
    stride: i16,
    tiles: u16,
}

impl Path {
    /// Each step from `cell` on, as the cells before and after it.
    #[inline]
    fn steps(self, cell: usize) -> impl Iterator<Item = (usize, usize)> {
        let after = move |steps: isize| cell.wrapping_add_signed(steps * isize::from(self.stride));
        (0..self.tiles as isize).map(move |steps| (after(steps), after(steps + 1)))
    }
}

/// The rules as paths of the blank. A key has the face in each cell, and each board is a class of its own.
struct Slides<'a, F> {
    rules: &'a Rules,
    goal: &'a [u16],
    /// By cell, each move into it, backwards.
    backwards: Vec<Vec<Path>>,
    branching: usize,
    /// The bits of a cell in a key.
    bits: usize,
    state: F,
}

/// Each move from `cell`, if `sign` is 1; each move into it backwards, if that is -1.
fn paths(rules: &Rules, cell: usize, sign: isize) -> Vec<Path> {
    let longest = if rules.metric() == SlideMetric::Single { 1 } else { usize::MAX };
    let mut paths = Vec::new();
    for (down, right) in rules.puzzle().move_set().iter().map(|mv| mv.offset()) {
        let next = |&cell: &usize| rules.shape().offset(cell, sign * down, sign * right);
        let stride = (sign * (down * rules.shape().columns() as isize + right)) as i16;
        let line = std::iter::successors(next(&cell), next).take(longest);
        paths.extend(line.zip(1..).map(|(_, tiles)| Path { stride, tiles }));
    }
    paths
}

/// The board after the blank has gone from `cell` along `path`.
fn slid(board: &Permutation, cell: usize, path: Path) -> (usize, Permutation) {
    let mut tiles = board.sources().to_vec();
    path.steps(cell).for_each(|(from, to)| tiles.swap(from, to));
    (
        path.steps(cell).last().map_or(cell, |(_, to)| to),
        tiles.into_iter().map(usize::from).collect(),
    )
}

impl<'a, S: 'a, F: Fn(&[u16]) -> Option<S> + Sync> Slides<'a, F> {
    fn new(rules: &'a Rules, state: F) -> Self {
        let goal = rules.variant().map_or(rules.puzzle().goal().tiles(), |it| it.goal().faces());
        let backwards = Vec::from_iter((0..goal.len()).map(|cell| paths(rules, cell, -1)));
        let branching = backwards.iter().map(Vec::len).max().unwrap_or(0);
        let bits = ((goal.len() - 1).ilog2() as usize + 1).next_power_of_two();
        Self { rules, goal, backwards, branching, bits, state }
    }

    fn count(
        &self,
        bitmaps: Option<Bitmaps<'_, S>>,
        max_depth: Option<u64>,
        control: &Control,
    ) -> Result<Census<S>, TableError> {
        if max_depth.is_none() && !control.has_limit() {
            bitmaps.as_ref().ok_or(TableError::TooManyStates)?.check_room(control)?;
        }
        Census::explore(self, bitmaps, max_depth, control)
    }

    /// Where all tiles differ, a board is its blank's cell and a renaming of the tiles of one board that has
    /// the blank there. A move changes that renaming in the same way, whatever it is.
    fn bitmaps(&self) -> Option<Bitmaps<'_, S>> {
        (self.goal.len() <= MOST_CELLS).then_some(())?;
        let goal = self.goal.iter().copied().map(usize::from).collect();
        let mut boards = vec![(self.rules.puzzle().goal().blank(), goal)];
        let mut next = 0;
        while let Some((cell, board)) = boards.get(next).cloned() {
            for earlier in self.backwards[cell].iter().map(|&path| slid(&board, cell, path)) {
                boards.extend(boards.iter().all(|known| known.0 != earlier.0).then_some(earlier));
            }
            next += 1;
        }
        let moves = boards.iter().map(|&(cell, ref board)| {
            let children = paths(self.rules, cell, 1).into_iter().map(|it| slid(board, cell, it));
            // A blank that is in any other cell never gets home.
            let renaming = |(cell, child): (usize, Permutation)| {
                let node = boards.iter().position(|known| known.0 == cell)?;
                Some((node, child.then(&boards[node].1.inverse())))
            };
            children.filter_map(renaming).collect()
        });
        let moves = moves.collect();
        let state = move |node: usize, renaming: &Permutation| {
            (self.state)(renaming.then(&boards[node].1).sources()).expect("it has each tile once")
        };
        Bitmaps::of_group(self.goal.len(), moves, state, Instructions::best())
    }

    #[inline]
    fn face(&self, key: &[u64], cell: usize) -> u64 {
        (key[cell * self.bits / 64] >> (cell * self.bits % 64)) & ((1 << self.bits) - 1)
    }

    /// Puts `face` into a blank cell, or takes it out.
    #[inline]
    fn toggle(&self, key: &mut [u64], cell: usize, face: u64) {
        key[cell * self.bits / 64] ^= face << (cell * self.bits % 64);
    }
}

impl<S, F: Fn(&[u16]) -> Option<S> + Sync> Classes for Slides<'_, F> {
    type State = S;

    fn key_words(&self) -> usize {
        (self.goal.len() * self.bits).div_ceil(64)
    }

    fn largest(&self) -> u64 {
        1
    }

    fn branching(&self) -> usize {
        self.branching
    }

    fn goal(&self) -> Vec<u64> {
        let mut record = vec![0; self.key_words()];
        (0..).zip(self.goal).for_each(|(cell, &face)| self.toggle(&mut record, cell, face.into()));
        record.push(1);
        record
    }

    fn expand(&self, keys: &[u64], records: &mut Vec<u64>) {
        for key in keys.chunks(self.key_words()) {
            let blank = (0..self.goal.len()).find(|&cell| self.face(key, cell) == 0);
            let blank = blank.expect("a board has a blank");
            for path in &self.backwards[blank] {
                let first = records.len();
                records.extend_from_slice(key);
                records.push(1);
                for (from, to) in path.steps(blank) {
                    let face = self.face(key, to);
                    self.toggle(&mut records[first..], to, face);
                    self.toggle(&mut records[first..], from, face);
                }
            }
        }
    }

    fn members(&self, key: &[u64]) -> Vec<S> {
        let faces = (0..self.goal.len()).map(|cell| self.face(key, cell) as u16);
        Vec::from_iter((self.state)(&Vec::from_iter(faces)))
    }
}
