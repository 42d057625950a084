//! Tiles that look alike, and so may end in each other's cells.

use taquin_board::{Board, Picture};

use crate::tiles::Tiles;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct AlikeTiles {
    /// The tiles of each label that has several.
    groups: Vec<Vec<u16>>,
    /// For each tile, the first that looks like it.
    looks: Vec<u16>,
}

impl AlikeTiles {
    /// `None` if all the tiles differ.
    pub(crate) fn of(picture: &Picture) -> Option<Self> {
        let mut groups = picture.groups();
        groups.retain(|tiles| tiles.len() > 1);
        let mut looks = Vec::from_iter(0..picture.goal().shape().cells() as u16);
        for tiles in &groups {
            tiles.iter().for_each(|&tile| looks[usize::from(tile)] = tiles[0]);
        }
        (!groups.is_empty()).then_some(Self { groups, looks })
    }

    pub(crate) fn look_same(&self, state: &impl Tiles, board: &Board) -> bool {
        let look = |tile: u16| self.looks.get(usize::from(tile));
        board.tiles().iter().zip(0..).all(|(&tile, cell)| look(state.tile(cell)) == look(tile))
    }

    /// Every other board that looks like `board`, as far as `u64` counts.
    pub(crate) fn rearrangements(&self, board: &Board) -> impl Iterator<Item = Board> {
        let cells = board.cells_by_tile();
        (1..u64::MAX).map_while(move |mut number| {
            // The digits of the number are the choices of a Fisher-Yates shuffle of each group.
            let mut tiles = board.tiles().to_vec();
            for group in &self.groups {
                let cell = |place: u64| usize::from(cells[usize::from(group[place as usize])]);
                for last in 1..group.len() as u64 {
                    tiles.swap(cell(last), cell(last - number % (last + 1)));
                    number /= last + 1;
                }
            }
            Board::new(board.shape(), tiles).ok().filter(|_| number == 0)
        })
    }
}
