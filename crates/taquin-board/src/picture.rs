//! A goal whose tiles have labels.

use std::collections::BinaryHeap;
use std::fmt;
use std::sync::Arc;

use crate::{Board, BoardError, Shape};

/// A goal whose tiles have labels, such as letters. Tiles with one label look alike, and any of them
/// may stand for another.
///
/// A [`Board`] still gives each tile a number of its own. The picture chooses those, so let it read
/// and write its boards.
///
/// ```
/// use taquin_board::Picture;
///
/// let picture: Picture = "A A B/B C 0".parse()?;
/// let board = picture.board("B A A/B _ C")?;
/// assert_eq!(picture.text(&board), "B A A/B 0 C");
/// # Ok::<(), taquin_text::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    goal: Board,
    /// By tile.
    labels: Arc<[String]>,
}

/// The places that have labels, each with its label: numbers first, by value, and then the others.
fn by_label<'a>(labels: &[Option<&'a str>]) -> Vec<(usize, &'a str)> {
    let mut heap = BinaryHeap::new();
    for (place, label) in labels.iter().enumerate() {
        if let Some(label) = *label {
            heap.push((label.parse().unwrap_or(u64::MAX), label, place));
        }
    }
    heap.into_sorted_vec().into_iter().map(|(_, label, place)| (place, label)).collect()
}

impl Picture {
    /// `labels` has one for each cell, and `None` for the one blank.
    pub(crate) fn new(shape: Shape, labels: &[Option<&str>]) -> Result<Self, BoardError> {
        let by_label = by_label(labels);
        let mut tiles = vec![0; labels.len()];
        let mut names = vec![String::new(); labels.len()];
        names[0] = "0".into();
        // A tile keeps its number where it can, so that a goal of "1 2 3/x x 0" suits any plain board.
        for keeps_number in [true, false] {
            let mut spare = 0;
            for &(cell, label) in &by_label {
                let is_spare = |tile: &usize| names.get(*tile).is_some_and(String::is_empty);
                let tile = match keeps_number {
                    _ if tiles[cell] != 0 => None,
                    true => label.parse().ok().filter(is_spare),
                    false => (spare..names.len()).find(is_spare).inspect(|&tile| spare = tile),
                };
                if let Some(tile) = tile {
                    tiles[cell] = tile as u16;
                    names[tile] = label.into();
                }
            }
        }
        Ok(Self { goal: Board::new(shape, tiles)?, labels: names.into() })
    }

    /// One of the boards that show the picture.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// What is written on `tile`: `0` on the blank, and nothing if there is no such tile.
    pub fn label(&self, tile: u16) -> &str {
        self.labels.get(usize::from(tile)).map_or("", String::as_str)
    }

    /// The tiles, in groups that look alike. Numbers come first, by value, and then other labels.
    pub fn groups(&self) -> Vec<Vec<u16>> {
        let mut labels = Vec::from_iter(self.labels.iter().map(|label| Some(label.as_str())));
        labels[0] = None;
        let tiles = |group: &[(usize, &str)]| group.iter().map(|&(tile, _)| tile as u16).collect();
        by_label(&labels).chunk_by(|one, other| one.1 == other.1).map(tiles).collect()
    }

    /// `board` with its tiles' labels, as in `A B/A 0`.
    pub fn text(&self, board: &Board) -> String {
        let row =
            |tiles: &[u16]| Vec::from_iter(tiles.iter().map(|&tile| self.label(tile))).join(" ");
        Vec::from_iter(board.tiles().chunks(board.shape().columns()).map(row)).join("/")
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(&self.goal))
    }
}
