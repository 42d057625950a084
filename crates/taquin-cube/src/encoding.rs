//! Cubes as rows of numbers.

use taquin_core::{Encodable, Error, OnFirstUse};

use crate::cube::TURNS;
use crate::pieces::{AT_HOME, Pieces, number, orientation, oriented};
use crate::stickers::{CORNERS, EDGES};
use crate::{Cube, QuarterTurnCube, RubiksCube, Turn};

const PLACES: usize = CORNERS.len() + EDGES.len();
/// Eight corners in three orientations, or twelve edges in two.
pub(crate) const VALUES: u8 = 24;

pub(crate) fn invalid(message: String) -> Error {
    Error::Input(message.into())
}

/// The number in a row for `piece`, which is one of `count` corners or edges.
#[inline]
pub(crate) fn value(piece: u8, count: u8) -> u8 {
    number(piece) + count * orientation(piece)
}

/// The corners or the edges that have these `values` in the positions with these `names`.
pub(crate) fn arranged(values: impl Iterator<Item = u16>, names: &[&str]) -> Result<Pieces, Error> {
    let count = names.len() as u8;
    let mut pieces = AT_HOME;
    let mut seen = 0u16;
    for ((piece, value), position) in pieces.iter_mut().zip(values).zip(names) {
        let Some(value) = u8::try_from(value).ok().filter(|&value| value < VALUES) else {
            let most = VALUES - 1;
            return Err(invalid(format!(
                "position {position} holds {value}, but a cube's numbers go from 0 to {most}"
            )));
        };
        let number = value % count;
        if seen >> number & 1 == 1 {
            let name = names[usize::from(number)];
            return Err(invalid(format!(
                "the piece {name} appears twice, the second time as {value} in position {position}"
            )));
        }
        seen |= 1 << number;
        *piece = oriented(number, value / count);
    }
    Ok(pieces)
}

impl Cube {
    /// What is in each position: the 8 corners, and then the 12 edges. Every number is below 24.
    ///
    /// | places | positions, and pieces from 0 | number |
    /// | --- | --- | --- |
    /// | 0 to 7 | URF ULB DLF DRB UFL UBR DFR DBL | piece + 8 × twist |
    /// | 8 to 19 | UF UB DF DB UR UL DR DL FR FL BR BL | piece + 12 × flip |
    ///
    /// A twist or a flip says which of the position's faces, counted from 0 along its name, shows the
    /// first colour of the piece's name.
    #[inline]
    pub fn pieces(&self) -> [u8; PLACES] {
        let mut values = [0; PLACES];
        let (corners, edges) = values.split_at_mut(8);
        corners.iter_mut().zip(self.corners).for_each(|(place, corner)| *place = value(corner, 8));
        edges.iter_mut().zip(self.edges).for_each(|(place, edge)| *place = value(edge, 12));
        values
    }

    /// The cube with these [`pieces`](Self::pieces), if turns can solve it. For a twist, a flip or a swap
    /// the error holds a [`CubeError`](crate::CubeError).
    pub fn from_pieces(pieces: &[u8]) -> Result<Self, Error> {
        Self::from_values(pieces)
    }

    fn from_values(values: &[impl Copy + Into<u16>]) -> Result<Self, Error> {
        if values.len() != PLACES {
            let found = values.len();
            return Err(invalid(format!(
                "a cube has {PLACES} pieces, 8 corners and then 12 edges, but {found} were given"
            )));
        }
        let values = || values.iter().map(|&value| value.into());
        Ok(Self::checked(arranged(values(), &CORNERS)?, arranged(values().skip(8), &EDGES)?)?)
    }
}

/// A piece that a turn moves, by places in a row.
#[derive(Clone, Copy)]
struct Moved {
    from: u8,
    to: u8,
    /// What its twist or flip adds to its number.
    added: u8,
}

/// For each turn, its four corners and four edges.
static MOVED: OnFirstUse<[[Moved; 8]; 18]> = OnFirstUse::new(|| {
    TURNS.map(|turn| {
        let all = turn.pieces().into_iter().zip(0..).map(|(value, to)| {
            let (first, count) = if to < 8 { (0, 8) } else { (8, 12) };
            Moved { from: first + value % count, to, added: value - value % count }
        });
        let mut moved = all.filter(|piece| piece.from != piece.to);
        std::array::from_fn(|_| moved.next().expect("a turn moves eight pieces"))
    })
});

#[inline]
fn turn_row(turn: Turn, row: &mut [u16]) {
    let Some(row) = row.first_chunk_mut::<PLACES>() else { return };
    let before = *row;
    for piece in &MOVED[turn.index()] {
        let sum = before[usize::from(piece.from)].wrapping_add(piece.added.into());
        // Below the modulus the difference wraps round, and is the greater of the two.
        row[usize::from(piece.to)] = sum.min(sum.wrapping_sub(VALUES.into()));
    }
}

macro_rules! encodable {
    ($rules:ty) => {
        /// A row is the cube's [`pieces`](Cube::pieces). The moves are the 18 of [`Turn::all`].
        impl Encodable for $rules {
            #[inline]
            fn row_len(&self) -> usize {
                PLACES
            }

            #[inline]
            fn value_count(&self) -> usize {
                VALUES.into()
            }

            #[inline]
            fn encode(&self, cube: &Cube, row: &mut [u16]) {
                row.iter_mut().zip(cube.pieces()).for_each(|(place, value)| *place = value.into());
            }

            fn decode(&self, row: &[u16]) -> Result<Cube, Error> {
                Cube::from_values(row)
            }

            fn all_moves(&self) -> impl Iterator<Item = Turn> {
                Turn::all()
            }

            #[inline]
            fn apply_to_row(&self, _: &Cube, turn: Turn, row: &mut [u16]) {
                turn_row(turn, row);
            }
        }
    };
}

encodable!(RubiksCube);
encodable!(QuarterTurnCube);
