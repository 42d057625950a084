//! The estimates that need no table.
//!
//! Rows and columns are two problems of their own. Along either axis, the cheapest way to send tiles
//! that look alike to their homes keeps them in order: the first goes to the first home, and so on.

use smallvec::SmallVec;
use taquin_core::Cost;
use taquin_moves::{Layout, RuledPuzzle, SlideMetric};

/// The rows, or the columns.
#[derive(Debug)]
struct Axis {
    /// The cells, line after line.
    cells: Vec<u16>,
    line_length: usize,
    /// By face, the lines of its homes, in order.
    home_lines: Vec<Vec<u8>>,
}

impl Axis {
    fn new(goal: &Layout, cells: Vec<u16>, line_length: usize) -> Self {
        let mut home_lines = vec![Vec::new(); cells.len()];
        for (place, &cell) in cells.iter().enumerate() {
            home_lines[usize::from(goal.faces()[usize::from(cell)])]
                .push((place / line_length) as u8);
        }
        Self { cells, line_length, home_lines }
    }

    /// Shows `visit` each tile's face, its line, and the line that it is sent to.
    #[inline]
    fn assignments(&self, layout: &Layout, mut visit: impl FnMut(usize, usize, usize)) {
        let mut seen: SmallVec<[u16; 32]> = SmallVec::from_elem(0, self.cells.len());
        for (line, cells) in self.cells.chunks(self.line_length).enumerate() {
            let faces = cells.iter().map(|&cell| usize::from(layout.faces()[usize::from(cell)]));
            for face in faces.filter(|&face| face != 0) {
                visit(face, line, self.home_lines[face][usize::from(seen[face])].into());
                seen[face] += 1;
            }
        }
    }

    /// A slide takes at most one tile over each border between lines, and all in one direction.
    fn least_slides(&self, layout: &Layout) -> Cost {
        let lines = self.cells.len() / self.line_length;
        let mut crossings: SmallVec<[[u16; 2]; 8]> = SmallVec::from_elem([0; 2], lines);
        self.assignments(layout, |_, from, to| {
            let borders = &mut crossings[from.min(to)..from.max(to)];
            borders.iter_mut().for_each(|border| border[usize::from(from < to)] += 1);
        });
        let busiest =
            |way: usize| crossings.iter().map(|border| Cost::from(border[way])).max().unwrap_or(0);
        busiest(0) + busiest(1)
    }

    /// The cost of the tiles that must step out of their home line, and back, to let others pass.
    /// Those that stay are in order, so at best they are the dearest such run.
    fn detours(&self, across: &Self, cost_of: &[Cost], layout: &Layout) -> Cost {
        let in_line = |(cells, line): (&[u16], u8)| {
            // For each tile so far: its home's place, and the dearest run that ends with it.
            let mut runs: SmallVec<[(u8, Cost); 8]> = SmallVec::new();
            let mut all = 0;
            let faces = cells.iter().map(|&cell| usize::from(layout.faces()[usize::from(cell)]));
            for face in faces.filter(|&face| face != 0 && self.home_lines[face][..] == [line]) {
                let place = across.home_lines[face][0];
                let before =
                    runs.iter().filter(|run| run.0 < place).map(|run| run.1).max().unwrap_or(0);
                runs.push((place, before + cost_of[face]));
                all += cost_of[face];
            }
            2 * (all - runs.iter().map(|run| run.1).max().unwrap_or(0))
        };
        self.cells.chunks(self.line_length).zip(0..).map(in_line).sum()
    }
}

#[derive(Debug)]
pub(crate) struct Distances {
    puzzle: RuledPuzzle,
    axes: [Axis; 2],
}

impl Distances {
    pub(crate) fn new(puzzle: &RuledPuzzle) -> Self {
        let shape = puzzle.shape();
        let by_rows: Vec<u16> = (0..shape.cells() as u16).collect();
        let cell = |place| (place % shape.rows() * shape.columns() + place / shape.rows()) as u16;
        let by_columns = (0..shape.cells()).map(cell).collect();
        let goal = puzzle.goal();
        let axes =
            [Axis::new(goal, by_rows, shape.columns()), Axis::new(goal, by_columns, shape.rows())];
        Self { puzzle: puzzle.clone(), axes }
    }

    /// The cost of moving each misplaced tile once.
    pub(crate) fn hamming(&self, layout: &Layout) -> Cost {
        let puzzle = &self.puzzle;
        let pairs = layout.faces().iter().zip(puzzle.goal().faces());
        let misplaced = pairs.filter(|(face, wanted)| face != wanted);
        let cost: Cost = misplaced.map(|(&face, _)| puzzle.costs()[usize::from(face)]).sum();
        let longest_slide = match puzzle.metric() {
            SlideMetric::Multi => puzzle.shape().rows().max(puzzle.shape().columns()) - 1,
            _ => 1,
        };
        cost.div_ceil(longest_slide as Cost)
    }

    pub(crate) fn manhattan(&self, layout: &Layout) -> Cost {
        if self.puzzle.metric() == SlideMetric::Multi {
            return self.axes.iter().map(|axis| axis.least_slides(layout)).sum();
        }
        let cost_of = self.puzzle.costs();
        let mut cost = 0;
        for axis in &self.axes {
            axis.assignments(layout, |face, from, to| {
                cost += cost_of[face] * from.abs_diff(to) as Cost
            });
        }
        cost
    }

    /// Only a tile that looks like no other has a home line.
    pub(crate) fn linear_conflict(&self, layout: &Layout) -> Cost {
        let [rows, columns] = &self.axes;
        let cost_of = self.puzzle.costs();
        self.manhattan(layout)
            + rows.detours(columns, cost_of, layout)
            + columns.detours(rows, cost_of, layout)
    }
}
