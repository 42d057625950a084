//! Boards by cosets or, where tiles look alike, by ranks.

use taquin_board::Board;
use taquin_core::vector::Instructions;
use taquin_rank::MultisetTable;
use taquin_rank::group::Permutation;
use taquin_tables::TableError;
use taquin_tables::census::{Bitmaps, Classes, Numbering};

use super::keys::Keys;
use super::paths::{Path, paths};

/// Larger boards of different tiles are too many, and need not wait for their group to show it.
const MOST_CELLS: usize = 20;

pub(super) fn bitmaps<'a>(keys: &'a Keys<'a>) -> Option<Bitmaps<'a, Board>> {
    match keys.rules.variant().filter(|variant| variant.has_alike_tiles()) {
        Some(variant) => {
            let faces = variant.tiles_by_face().iter().map(Vec::len);
            let table =
                MultisetTable::new(&Vec::from_iter(faces), &Vec::from_iter(0..keys.goal.len()))?;
            Some(Bitmaps::of_numbering(Pictures { keys, table }))
        }
        None => of_group(keys),
    }
}

/// Where all tiles differ, a board is its blank's cell and a renaming of the tiles of one board that has
/// the blank there. A move changes that renaming in the same way, whatever it is.
fn of_group<'a>(keys: &'a Keys<'a>) -> Option<Bitmaps<'a, Board>> {
    (keys.goal.len() <= MOST_CELLS).then_some(())?;
    let goal = keys.goal.iter().copied().map(usize::from).collect();
    let mut boards = vec![(keys.rules.puzzle().goal().blank(), goal)];
    let mut next = 0;
    while let Some((cell, board)) = boards.get(next).cloned() {
        for earlier in keys.backwards[cell].iter().map(|&path| slid(&board, cell, path)) {
            boards.extend(boards.iter().all(|known| known.0 != earlier.0).then_some(earlier));
        }
        next += 1;
    }
    let moves = boards.iter().map(|&(cell, ref board)| {
        let children = paths(keys.rules, cell, 1).into_iter().map(|it| slid(board, cell, it));
        // A blank that is in any other cell never gets home.
        let renaming = |(cell, child): (usize, Permutation)| {
            let node = boards.iter().position(|known| known.0 == cell)?;
            Some((node, child.then(&boards[node].1.inverse())))
        };
        children.filter_map(renaming).collect()
    });
    let moves = moves.collect();
    let state = move |node: usize, renaming: &Permutation| {
        keys.board(renaming.then(&boards[node].1).sources()).expect("it has each tile once")
    };
    Bitmaps::of_group(keys.goal.len(), moves, state, Instructions::best())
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

/// Every arrangement of the faces.
struct Pictures<'a> {
    keys: &'a Keys<'a>,
    table: MultisetTable,
}

impl Pictures<'_> {
    #[inline]
    fn rank(&self, key: &[u64]) -> u64 {
        self.table.rank((0..self.keys.goal.len()).map(|cell| self.keys.face(key, cell) as u8))
    }

    fn unrank(&self, ranks: &[u64]) -> Vec<u64> {
        let words = self.keys.key_words();
        let mut keys = vec![0; ranks.len() * words];
        self.table.unrank(ranks.iter().copied(), |key, cell, face| {
            self.keys.toggle(&mut keys[key * words..], cell, face.into());
        });
        keys
    }
}

impl Numbering for Pictures<'_> {
    type State = Board;

    fn size(&self) -> u64 {
        self.table.count()
    }

    fn goals(&self) -> Result<Vec<u64>, TableError> {
        Ok(vec![self.rank(&self.keys.goal())])
    }

    fn expand(&self, ranks: &[u64], earlier: &mut Vec<u64>) -> Result<(), TableError> {
        let mut records = Vec::new();
        self.keys.expand(&self.unrank(ranks), &mut records);
        earlier.extend(records.chunks(self.keys.key_words() + 1).map(|record| self.rank(record)));
        Ok(())
    }

    fn state(&self, rank: u64) -> Option<Board> {
        self.keys.members(&self.unrank(&[rank])).pop()
    }
}
