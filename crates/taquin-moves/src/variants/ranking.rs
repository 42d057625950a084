//! Numbering layouts as permutations of a multiset. The first face has the lowest digit.

use smallvec::SmallVec;
use taquin_core::{Ranked, SelfAbstraction};
use taquin_rank::{MultisetDigits, pop_digit};

use crate::{Layout, RuledPuzzle};

const MOST_CELLS: usize = 32;

impl RuledPuzzle {
    /// Each face, the number of its tiles, and the ways to place those after the faces before it.
    fn digits(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        let faces =
            self.0.tiles_of.iter().map(Vec::len).enumerate().filter(|&(_, count)| count > 0);
        faces.scan(self.shape().cells(), |left, (face, count)| {
            let ways = MultisetDigits::radix(*left, count);
            *left -= count;
            Some((face, count, ways))
        })
    }
}

impl SelfAbstraction for RuledPuzzle {}

/// Layouts of up to 32 cells have ranks, if there are few enough. Unsolvable ones have them too.
impl Ranked for RuledPuzzle {
    fn size(&self) -> Option<u64> {
        let product = || self.digits().try_fold(1u64, |size, (.., ways)| size.checked_mul(ways));
        (self.shape().cells() <= MOST_CELLS).then(product)?
    }

    fn rank(&self, layout: &Layout) -> Option<u64> {
        if layout.faces.len() != self.shape().cells() || layout.faces.len() > MOST_CELLS {
            return None;
        }
        let mut cells_of = [0u32; MOST_CELLS];
        for (cell, &face) in layout.faces.iter().enumerate() {
            *cells_of.get_mut(usize::from(face))? |= 1 << cell;
        }
        let mut digits = MultisetDigits::new(layout.faces.len());
        let mut rank: u64 = 0;
        let mut weight: u64 = 1;
        for (face, count, ways) in self.digits() {
            let digit = digits.rank(count, cells_of[face].into())?;
            rank = rank.checked_add(weight.checked_mul(digit)?)?;
            weight = weight.checked_mul(ways)?;
        }
        Some(rank)
    }

    fn unrank(&self, mut rank: u64) -> Option<Layout> {
        self.size().filter(|&size| rank < size)?;
        let mut faces = SmallVec::from_elem(0, self.shape().cells());
        let cells = &mut faces[..];
        let mut digits = MultisetDigits::new(cells.len());
        for (face, count, ways) in self.digits() {
            digits.unrank(count, pop_digit(&mut rank, ways), |cell| cells[cell] = face as u16);
        }
        let blank = faces.iter().position(|&face| face == 0)? as u16;
        Some(Layout { faces, blank })
    }
}
