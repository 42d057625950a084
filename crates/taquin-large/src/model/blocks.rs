//! Where each weight is stored.
//!
//! The weights are rows of one length, grouped in blocks. In the *shared* layout all the tiles that
//! lie alike to the board's border use one block, so it serves every size. In a board's *own* layout
//! each tile and pair has its own.

use taquin_board::Shape;
use taquin_core::OnFirstUse;

use crate::codes::{self, FAR, NEAR};

pub(crate) type Vector = (i32, i32);

/// A weight for each near code, and for `NOWHERE`.
pub(crate) const ROW: usize = codes::count(NEAR) + 1;

/// The offsets of at most `reach` steps, in reading order. So the later half are the earlier half
/// negated, in reverse.
const fn diamond<const N: usize>(reach: i32) -> [Vector; N] {
    let mut offsets = [(0, 0); N];
    let mut found = 0;
    let mut code = 0;
    while code < codes::count(reach) {
        let (down, right) = codes::decode(code, reach);
        if down.abs() + right.abs() <= reach && (down != 0 || right != 0) {
            offsets[found] = (down, right);
            found += 1;
        }
        code += 1;
    }
    offsets
}

/// From a tile's home to those of the tiles that it is paired with.
pub(crate) const PARTNERS: [Vector; 24] = diamond(3);
/// From the blank to the cells whose tiles it is paired with.
pub(crate) const SURROUNDINGS: [Vector; 12] = diamond(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    /// By the far code of a tile.
    Tile,
    /// By the far code of the blank.
    Blank,
    /// A row for each of the `SURROUNDINGS`, by the near code of the tile there.
    Around,
    /// A row for each near code of the partner at this offset, by that of the tile.
    Pair(Vector),
}

impl Kind {
    pub(crate) fn rows(self) -> usize {
        match self {
            Self::Tile | Self::Blank => codes::count(FAR).div_ceil(ROW),
            Self::Around => SURROUNDINGS.len(),
            Self::Pair(_) => ROW,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Block {
    pub(crate) kind: Kind,
    /// For rows and columns: -1 if its homes touch the first, 1 if the last, or else 0.
    pub(crate) border: Vector,
    /// The tile's home, or for `Around` the blank's cell; (0, 0) in the shared layout.
    pub(crate) cell: Vector,
}

/// The first rows of the blocks that belong to one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Places {
    /// 0 where there is no partner.
    pub(crate) pairs: [u32; PARTNERS.len()],
    pub(crate) single: u32,
    pub(crate) around: u32,
}

/// No block begins before this row. A missing partner reads the last of those, which is all zero.
const FIRST_ROW: usize = ROW;

/// The blocks of a layout, each with its first row.
#[derive(Debug)]
pub(crate) struct WeightLayout {
    pub(crate) blocks: Vec<(Block, usize)>,
    pub(crate) rows: usize,
}

impl WeightLayout {
    const EMPTY: Self = Self { blocks: Vec::new(), rows: FIRST_ROW };

    fn add(&mut self, block: Block) -> usize {
        self.blocks.push((block, self.rows));
        self.rows += block.kind.rows();
        self.rows - block.kind.rows()
    }

    pub(crate) fn own(shape: Shape, blank_home: usize) -> (Self, Vec<Places>) {
        let mut layout = Self::EMPTY;
        let places = places(shape, blank_home, &mut |block| layout.add(block));
        (layout, places)
    }
}

/// Its blocks are sorted.
pub(crate) static SHARED_LAYOUT: OnFirstUse<WeightLayout> = OnFirstUse::new(|| {
    let mut layout = WeightLayout::EMPTY;
    for kind in [Kind::Tile, Kind::Blank, Kind::Around].into_iter().chain(PARTNERS.map(Kind::Pair))
    {
        for border in (0..codes::count(1)).map(|code| codes::decode(code, 1)) {
            layout.add(Block { kind, border, cell: (0, 0) });
        }
    }
    layout
});

/// The places of a board's cells in the shared layout.
pub(crate) fn shared_places(shape: Shape, blank_home: usize) -> Vec<Places> {
    let blocks = &SHARED_LAYOUT.blocks;
    places(shape, blank_home, &mut |block| {
        let block = Block { cell: (0, 0), ..block };
        blocks[blocks.partition_point(|(known, _)| *known < block)].1
    })
}

fn places(
    shape: Shape,
    blank_home: usize,
    first_row: &mut dyn FnMut(Block) -> usize,
) -> Vec<Places> {
    let side = |one: usize, other: usize, length: usize| match (one.min(other), one.max(other)) {
        (0, _) => -1,
        (_, last) => i32::from(last == length - 1),
    };
    let of_cell = |home: usize| {
        let (row, column) = shape.position(home);
        let mut place = |kind, other: usize| {
            let other = shape.position(other);
            let border = (side(row, other.0, shape.rows()), side(column, other.1, shape.columns()));
            first_row(Block { kind, border, cell: (row as i32, column as i32) }) as u32
        };
        let pairs = PARTNERS.map(|(down, right)| {
            let partner = shape.offset(home, down as isize, right as isize);
            let partner = partner.filter(|&partner| partner != blank_home && home != blank_home);
            partner.map_or(0, |partner| place(Kind::Pair((down, right)), partner))
        });
        let single = place(if home == blank_home { Kind::Blank } else { Kind::Tile }, home);
        Places { pairs, single, around: place(Kind::Around, home) }
    };
    (0..shape.cells()).map(of_cell).collect()
}
