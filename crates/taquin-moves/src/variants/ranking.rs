//! Numbering layouts. Each face in turn chooses its cells from those that are left, and each choice
//! is a digit: its rank in the combinatorial number system.

use smallvec::SmallVec;
use taquin_core::Ranked;
use taquin_rank::nth_cell;

use crate::{Layout, RuledPuzzle};

const MOST_CELLS: usize = 32;

/// Pascal's triangle.
static CHOICES: [[u32; MOST_CELLS + 1]; MOST_CELLS + 1] = {
    let mut choices = [[0; MOST_CELLS + 1]; MOST_CELLS + 1];
    let mut of = 0;
    while of <= MOST_CELLS {
        choices[of][0] = 1;
        let mut chosen = 1;
        while chosen <= of {
            choices[of][chosen] = choices[of - 1][chosen - 1] + choices[of - 1][chosen];
            chosen += 1;
        }
        of += 1;
    }
    choices
};

impl RuledPuzzle {
    /// Each face, the number of its tiles, and the ways to place those after the faces before it.
    fn digits(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        let faces =
            self.0.tiles_of.iter().map(Vec::len).enumerate().filter(|&(_, count)| count > 0);
        faces.scan(self.shape().cells(), |left, (face, count)| {
            let ways = CHOICES[*left][count];
            *left -= count;
            Some((face, count, ways.into()))
        })
    }
}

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
        let mut free = u32::MAX;
        let mut rank: u64 = 0;
        let mut weight: u64 = 1;
        for (face, count, ways) in self.digits() {
            let mut cells = cells_of[face];
            for chosen in (0..count).map(|before| before + 1) {
                let lowest = cells & cells.wrapping_neg();
                let place = (free & lowest.checked_sub(1)?).count_ones();
                rank =
                    rank.checked_add(weight.checked_mul(CHOICES[place as usize][chosen].into())?)?;
                cells ^= lowest;
            }
            free &= !cells_of[face];
            weight = weight.checked_mul(ways)?;
        }
        Some(rank)
    }

    fn unrank(&self, mut rank: u64) -> Option<Layout> {
        self.size().filter(|&size| rank < size)?;
        let mut faces = SmallVec::from_elem(0, self.shape().cells());
        let mut free = u32::MAX;
        for (face, count, ways) in self.digits() {
            let mut digit = (rank % ways) as u32;
            rank /= ways;
            for chosen in (1..=count).rev() {
                let place =
                    (0..MOST_CELLS).take_while(|&place| CHOICES[place][chosen] <= digit).last()?;
                digit -= CHOICES[place][chosen];
                let cell = nth_cell(free, place);
                faces[cell as usize] = face as u16;
                free &= !(1 << cell);
            }
        }
        let blank = faces.iter().position(|&face| face == 0)? as u16;
        Some(Layout { faces, blank })
    }
}
