//! What makes patterns valid.

use taquin_board::Shape;

use crate::error::HeuristicError;

/// Fails unless `tiles` are 1 to `most` different tiles of `shape`.
pub(crate) fn check_pattern(
    shape: Shape,
    tiles: &[u16],
    most: usize,
) -> Result<(), HeuristicError> {
    if tiles.len() > most {
        return Err(HeuristicError::LargePattern { tiles: tiles.len() });
    }
    for (place, &tile) in tiles.iter().enumerate() {
        if !(1..shape.cells()).contains(&tile.into()) {
            return Err(HeuristicError::NoSuchTile { tile, shape });
        }
        if tiles[..place].contains(&tile) {
            return Err(HeuristicError::Repeated { tile });
        }
    }
    if tiles.is_empty() { Err(HeuristicError::Empty) } else { Ok(()) }
}

/// Fails unless each of `patterns` is valid, and no tile is in two.
pub(crate) fn check_partition(
    shape: Shape,
    patterns: &[Vec<u16>],
    most: usize,
) -> Result<(), HeuristicError> {
    let mut uses = vec![0usize; shape.cells()];
    for tiles in patterns {
        check_pattern(shape, tiles, most)?;
        tiles.iter().for_each(|&tile| uses[usize::from(tile)] += 1);
    }
    let shared = uses.iter().position(|&count| count > 1);
    shared.map_or(Ok(()), |tile| Err(HeuristicError::Overlap { tile: tile as u16 }))
}
