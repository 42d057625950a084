//! Three-dimensional Manhattan distance (Korf 1997).

use std::collections::VecDeque;

use taquin_core::{Cost, Estimate, Heuristic};

use crate::RubiksCube;
use crate::cube::{Cube, TURNS};
use crate::pieces::{FLIPS, Pieces, TWISTS, number};

/// For each position, and each piece and orientation there, the turns that would take it home.
type Distances = [[u8; 64]; 12];

/// The turns that each piece would need on its own, added up and divided by the number of pieces
/// that a turn moves. It is consistent, needs no table, and is weak.
#[derive(Clone, Debug)]
pub struct PieceDistance {
    edges: Distances,
    corners: Option<Distances>,
}

fn distances(pieces: fn(&Cube) -> &Pieces, count: usize, modulus: u8) -> Distances {
    let mut distances = [[u8::MAX; 64]; 12];
    let mut queue = VecDeque::from_iter((0..count).map(|home| (home, home as u8, 0)));
    while let Some((position, piece, turns)) = queue.pop_front() {
        if turns < distances[position][usize::from(piece)] {
            distances[position][usize::from(piece)] = turns;
            let arrivals = TURNS.iter().flat_map(|turn| pieces(turn).iter().enumerate());
            for (to, from) in arrivals.filter(|&(_, &from)| usize::from(number(from)) == position) {
                queue.push_back((to, (piece + (from & 0xf0)) % modulus, turns + 1));
            }
        }
    }
    distances
}

#[inline]
fn total(distances: &[[u8; 64]], pieces: &Pieces) -> Cost {
    distances.iter().zip(pieces).map(|(row, &piece)| Cost::from(row[usize::from(piece % 64)])).sum()
}

impl PieceDistance {
    /// The sum over the edges, divided by 4. It is the stronger of the two.
    pub fn edges() -> Self {
        Self { edges: distances(|cube| &cube.edges, 12, FLIPS), corners: None }
    }

    /// The sum over all the pieces, divided by 8.
    pub fn all_pieces() -> Self {
        Self { corners: Some(distances(|cube| &cube.corners, 8, TWISTS)), ..Self::edges() }
    }
}

impl Heuristic<RubiksCube> for PieceDistance {
    type Memo = ();

    #[inline]
    fn evaluate(&self, _: &RubiksCube, cube: &Cube) -> Estimate {
        let edges = total(&self.edges, &cube.edges);
        let Some(corners) = &self.corners else { return edges.div_ceil(4).into() };
        (edges + total(&corners[..8], &cube.corners)).div_ceil(8).into()
    }

    fn is_admissible(&self, _: &RubiksCube) -> bool {
        true
    }

    fn is_consistent(&self, _: &RubiksCube) -> bool {
        true
    }
}
