//! Moves as the blank's way over the board, whatever the rules.

use taquin_moves::{Rules, SlideMetric};

/// The blank's way in one move.
#[derive(Clone, Copy)]
pub(super) struct Path {
    stride: i16,
    tiles: u16,
}

impl Path {
    /// Each step from `cell` on, as the cells before and after it.
    #[inline]
    pub(super) fn steps(self, cell: usize) -> impl Iterator<Item = (usize, usize)> {
        let after = move |steps: isize| cell.wrapping_add_signed(steps * isize::from(self.stride));
        (0..self.tiles as isize).map(move |steps| (after(steps), after(steps + 1)))
    }
}

/// Each move from `cell`, if `sign` is 1; each move into it backwards, if that is -1.
pub(super) fn paths(rules: &Rules, cell: usize, sign: isize) -> Vec<Path> {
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
