//! Taking a whole list of edges back through the same turns.
//!
//! Some `turns` take the representative of one class to corners of another, its *neighbour*. The
//! neighbour's list shows edges with their symmetry undone. With that
//! [`EdgeSymmetry`] as the move `forth`, and `back` its inverse,
//!
//! ```text
//! listed = forth * (edges * turns) * back
//! edges  = back * listed * (forth * turns^-1)
//! ```
//!
//! The factor on the left renames slices and the one on the right moves positions. Both may flip
//! an edge, and both treat each position on its own. So the image of a word is the `|` of its four
//! triples' images, and those come from four tables that stay in the nearest cache.

use super::edges::{Edge, EdgeWord, ListedEdges};
use crate::pieces::{FLIPS, Pieces, inverse, number, orientation, product};
use crate::symmetry::EdgeSymmetry;

/// For each triple of a neighbour's positions, and each value that it may have, its image as a `W`.
pub(super) struct Mapping<W>([[W; ListedEdges::TRIPLE_VALUES]; 4]);

impl<W: EdgeWord> Mapping<W> {
    /// Room for a mapping, which [`set`](Self::set) fills.
    pub(super) fn new() -> Self {
        Self([[W::default(); _]; _])
    }

    /// Makes it the way back from the neighbour that `turns` lead to under `symmetry`.
    pub(super) fn set(&mut self, symmetry: &EdgeSymmetry, turns: &Pieces) {
        let singles = Self::single_images(symmetry, turns);
        let (triples, _) = singles.as_chunks();
        for (table, [first, second, third]) in self.0.iter_mut().zip(triples) {
            // The values come in rows of eight, which differ only at the first position.
            let (rows, _) = table.as_chunks_mut::<8>();
            for (index, row) in rows.iter_mut().enumerate() {
                let others = second[index % 8] | third[index / 8];
                *row = first.map(|image| image | others);
            }
        }
    }

    /// For each position of the neighbour, the image of each [`Edge`] that may be there.
    fn single_images(symmetry: &EdgeSymmetry, turns: &Pieces) -> [[W; 8]; 12] {
        let right_factor = product(&symmetry.forth, &inverse(turns, FLIPS), FLIPS);
        let destinations = inverse(&right_factor, FLIPS);
        let renamed: [Edge; 8] = std::array::from_fn(|bits| {
            let edge = Edge::from_bits(bits);
            Edge::of(symmetry.back[edge.piece()]).flipped(edge.flip())
        });
        std::array::from_fn(|position| {
            let to = destinations[position];
            renamed.map(|edge| W::single(number(to).into(), edge.flipped(orientation(to))))
        })
    }

    #[inline(always)]
    pub(super) fn image(&self, listed: ListedEdges) -> W {
        (0..4).fold(W::default(), |image, triple| image | self.0[triple][listed.triple(triple)])
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::Random;

    use super::*;
    use crate::Cube;
    use crate::symmetry::{SYMMETRIES, Symmetry};

    #[test]
    fn it_undoes_the_turns_and_the_symmetry() {
        let mut random = Random::new(0);
        let mut mapping = Mapping::<ListedEdges>::new();
        for number in (0..SYMMETRIES).cycle().take(10 * SYMMETRIES) {
            let symmetry = Symmetry::new(number).edges;
            let edges = Cube::random(&mut random).edges;
            let turns = Cube::random(&mut random).edges;
            let listed = [edges, turns, symmetry.back]
                .iter()
                .fold(symmetry.forth, |so_far, factor| product(&so_far, factor, FLIPS));
            mapping.set(&symmetry, &turns);
            assert_eq!(mapping.image(ListedEdges::of(&listed)), ListedEdges::of(&edges));
        }
    }
}
