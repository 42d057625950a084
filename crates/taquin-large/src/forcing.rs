//! Bringing one or two tiles home with no regard for the others, which cannot fail.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::grid::{self, Cell, Grid, STEPS};
use crate::scramble::Direction;

/// The cells of the blank and of the two tiles, which are the same if there is one.
type Places = [Cell; 3];

/// Moves that finish `group` and enter no locked cell. It is a best-first search that sees only the
/// group and the blank, so its states are few and it tries them all if it must.
pub(crate) fn force(grid: &Grid, is_locked: &[bool], group: &[Cell]) -> Vec<Direction> {
    let homes = [group[0], group[group.len() - 1]];
    let estimate = |[blank, cells @ ..]: Places| {
        let away = cells.into_iter().zip(homes).filter(|(cell, home)| cell != home);
        // A tile takes three to five moves for a step.
        let carrying: i32 = away.clone().map(|(cell, home)| 5 * grid::distance(cell, home)).sum();
        carrying + away.map(|(cell, _)| grid::distance(cell, blank)).min().unwrap_or(0)
    };
    let [first, second] = homes.map(|tile| grid.cell_of[usize::from(tile)]);
    let start = [grid.blank, first, second];
    let mut reached = FxHashMap::from_iter([(start, None)]);
    let mut open = BinaryHeap::from([Reverse((0, 0, start))]);
    let mut places = loop {
        let Reverse((_, moves, places)) =
            open.pop().expect("the bands leave room to finish each group");
        if places[1..] == homes {
            break places;
        }
        for (step, direction) in STEPS.into_iter().zip(0..) {
            let blank = places[0].wrapping_add(step);
            let slid = |cell| if cell == blank { places[0] } else { cell };
            let child = [blank, slid(places[1]), slid(places[2])];
            if grid.is_on_board(blank)
                && !is_locked[usize::from(blank)]
                && !reached.contains_key(&child)
            {
                reached.insert(child, Some((places, direction)));
                open.push(Reverse((moves + 1 + 2 * estimate(child), moves + 1, child)));
            }
        }
    };
    let mut moves = Vec::new();
    while let Some((parent, direction)) = reached[&places] {
        moves.push(direction);
        places = parent;
    }
    moves.reverse();
    moves
}

#[cfg(test)]
mod tests {
    use taquin_board::Shape;
    use taquin_core::Random;

    use super::*;
    use crate::bands::Bands;
    use crate::scramble::Scramble;

    #[test]
    fn every_group_of_every_band_can_be_forced() {
        let mut random = Random::new(1);
        let sides = [2, 3, 4, 9, 10, 11, 14, 19];
        for (rows, columns) in
            sides.into_iter().flat_map(|rows| sides.map(|columns| (rows, columns)))
        {
            let shape = Shape::new(rows, columns).unwrap();
            let mut board = Scramble::solved(shape, random.index(shape.cells()));
            (0..20_000).for_each(|_| _ = board.slide(random.index(4) as Direction));
            let mut grid = Grid::new(&board);
            let mut is_locked = vec![false; grid::span(shape)];
            let mut bands = Bands::new(&board);
            while let Some(groups) = bands.next(grid.blank) {
                for group in groups {
                    force(&grid, &is_locked, &group)
                        .into_iter()
                        .for_each(|step| grid.slide(step, true));
                    group.iter().for_each(|&cell| is_locked[usize::from(cell)] = true);
                }
            }
            let is_finished = |cell: Cell| cell != grid.blank && grid.tile(cell) == cell;
            let finished =
                grid::cells(shape).filter(|&it| is_locked[usize::from(it)] && is_finished(it));
            assert_eq!(finished.count(), shape.cells() - bands.left.shape().cells());
        }
    }
}
