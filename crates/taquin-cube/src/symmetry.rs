//! The 48 rotations and reflections of the whole cube.
//!
//! To *conjugate* a cube by a symmetry is to move it as a whole, and then to rename its colours so
//! that the centres read as before. That maps turns to turns, so it changes no distance.
//!
//! ```text
//! a symmetry's number = 8 * order + signs
//!                           |       a bit for each axis that is reversed
//!                           one of the six orders of the axes
//! ```

use std::array::from_fn;

use crate::cube::TURNS;
use crate::pieces::{AT_HOME, FLIPS, Pieces, inverse, number, orientation, oriented, product};
use crate::stickers::{CORNERS, EDGES, Stickers, motion, stickers_of};
use crate::{Cube, Turn};

pub(crate) const SYMMETRIES: usize = 48;

const AXIS_ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// What a symmetry does to the edges, as if it were a move. The conjugate of `edges` is the
/// product `back * edges * forth`, and `forth * edges * back` undoes that.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EdgeSymmetry {
    pub(crate) forth: Pieces,
    pub(crate) back: Pieces,
}

/// One of the three stickers of a corner's position, counted clockwise.
#[derive(Clone, Copy, Debug)]
struct CornerSticker {
    corner: u8,
    side: u8,
}

/// Where a symmetry takes each sticker of each corner. A reflection reverses the order of a
/// corner's stickers, as no move does, so products cannot conjugate corners.
pub(crate) struct CornerSymmetry([[CornerSticker; 3]; 8]);

impl CornerSymmetry {
    /// A corner's twist is the side on which its first sticker lies. So follow that sticker, from
    /// where it is and from its home.
    pub(crate) fn conjugate(&self, corners: &Pieces) -> Pieces {
        let mut image = AT_HOME;
        for (sides, &piece) in self.0.iter().zip(corners) {
            let place = sides[usize::from(orientation(piece))];
            let home = self.0[usize::from(number(piece))][0];
            let twist = (3 + place.side - home.side) % 3;
            image[usize::from(place.corner)] = oriented(home.corner, twist);
        }
        image
    }
}

/// A symmetry of whole cubes.
pub(crate) struct Symmetry {
    pub(crate) corners: CornerSymmetry,
    pub(crate) edges: EdgeSymmetry,
}

impl Symmetry {
    pub(crate) fn new(number: usize) -> Self {
        let axes = AXIS_ORDERS[number / 8];
        let sign = |axis: usize| if number >> axis & 1 == 0 { 1 } else { -1 };
        let motion = motion(|vector| from_fn(|axis| sign(axis) * vector[axes[axis]]));

        let stickers = CORNERS.map(stickers_of).concat();
        let image = |corner: usize, side: usize| {
            let target = motion[stickers[3 * corner + side]];
            let place = stickers.iter().take_while(|&&sticker| sticker != target).count() as u8;
            CornerSticker { corner: place / 3, side: place % 3 }
        };
        let corners = CornerSymmetry(from_fn(|corner| from_fn(|side| image(corner, side))));

        let forth = Stickers::after(&motion).pieces(&EDGES).expect("edges are mapped to edges");
        Self { corners, edges: EdgeSymmetry { forth, back: inverse(&forth, FLIPS) } }
    }

    pub(crate) fn conjugate(&self, cube: &Cube) -> Cube {
        let renamed = product(&self.edges.back, &cube.edges, FLIPS);
        Cube {
            corners: self.corners.conjugate(&cube.corners),
            edges: product(&renamed, &self.edges.forth, FLIPS),
        }
    }

    /// The turn that is to a cube what `turn` is to its conjugate.
    pub(crate) fn original(&self, turn: Turn) -> Turn {
        let is_original = |it: &Turn| self.conjugate(&TURNS[it.index()]) == TURNS[turn.index()];
        Turn::all().find(is_original).expect("a symmetry maps turns to turns")
    }
}
