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

use super::edges::Edge;
use crate::pieces::{FLIPS, Pieces, inverse, number, orientation, product};
use crate::symmetry::EdgeSymmetry;

const TRIPLE_VALUES: usize = 1 << 9;

/// For each triple of a neighbour's positions, and each value that it may have, its image.
pub(super) struct Mapping<L> {
    /// How an image holds an edge at a position: one of the layouts in [`edges`](super::edges).
    layout: L,
    images: [[u64; TRIPLE_VALUES]; 4],
}

impl<L: Fn(usize, Edge) -> u64> Mapping<L> {
    /// Room for a mapping, which [`set`](Self::set) fills.
    pub(super) fn new(layout: L) -> Self {
        Self { layout, images: [[0; _]; _] }
    }

    /// Makes it the way back from the neighbour that `turns` lead to under `symmetry`.
    pub(super) fn set(&mut self, symmetry: &EdgeSymmetry, turns: &Pieces) {
        let right_factor = product(&symmetry.forth, &inverse(turns, FLIPS), FLIPS);
        let destinations = inverse(&right_factor, FLIPS);
        let renamed: [Edge; 8] = std::array::from_fn(|bits| {
            let edge = Edge(bits as u8);
            Edge::of(symmetry.back[edge.piece()]).flipped(edge.flip())
        });
        // For each position of the neighbour, the image of each edge that may be there.
        let singles: [[u64; 8]; 12] = std::array::from_fn(|position| {
            let to = destinations[position];
            renamed.map(|edge| (self.layout)(number(to).into(), edge.flipped(orientation(to))))
        });
        for (table, [first, second, third]) in self.images.iter_mut().zip(singles.as_chunks().0) {
            // The values come in rows of eight, which differ only at the first position.
            let (rows, _) = table.as_chunks_mut::<8>();
            for (index, row) in rows.iter_mut().enumerate() {
                let others = second[index % 8] | third[index / 8];
                *row = first.map(|image| image | others);
            }
        }
    }

    #[inline(always)]
    pub(super) fn image(&self, listed: u64) -> u64 {
        let value = |triple: usize| (listed >> (9 * triple)) as usize % TRIPLE_VALUES;
        (0..4).fold(0, |image, triple| image | self.images[triple][value(triple)])
    }
}

#[cfg(test)]
mod tests {
    use taquin_core::Random;

    use super::*;
    use crate::Cube;
    use crate::coset::build::edges::{all_listed, listed};
    use crate::symmetry::{SYMMETRIES, Symmetry};

    #[test]
    fn it_undoes_the_turns_and_the_symmetry() {
        let mut random = Random::new(0);
        let mut mapping = Mapping::new(listed);
        for number in (0..SYMMETRIES).cycle().take(10 * SYMMETRIES) {
            let symmetry = Symmetry::new(number).edges;
            let edges = Cube::random(&mut random).edges;
            let turns = Cube::random(&mut random).edges;
            let listed = [edges, turns, symmetry.back]
                .iter()
                .fold(symmetry.forth, |so_far, factor| product(&so_far, factor, FLIPS));
            mapping.set(&symmetry, &turns);
            assert_eq!(mapping.image(all_listed(&listed)), all_listed(&edges));
        }
    }
}
