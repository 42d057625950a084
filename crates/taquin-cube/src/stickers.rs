//! The cube as 54 stickers in space. Turns, symmetries and pieces are all derived from this.

use std::ops::RangeInclusive;

use taquin_core::OnFirstUse;

use crate::CubeError;
use crate::pieces::{AT_HOME, Pieces, number, orientation, oriented};
use crate::turn::LETTERS;

/// Towards the right, up and front faces.
pub(crate) type Vector = [i8; 3];

/// Each piece's faces: clockwise for a corner, and the one that defines its orientation first.
/// Bit 2 of a corner's number is its tetrad, and bits 2 and 3 of an edge's are its slice.
pub(crate) const CORNERS: [&str; 8] = ["URF", "ULB", "DLF", "DRB", "UFL", "UBR", "DFR", "DBL"];
pub(crate) const EDGES: [&str; 12] =
    ["UF", "UB", "DF", "DB", "UR", "UL", "DR", "DL", "FR", "FL", "BR", "BL"];

/// For each face: outwards, along its rows, and down its columns.
const FRAMES: [[Vector; 3]; 6] = [
    [[0, 1, 0], [1, 0, 0], [0, 0, 1]],
    [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
    [[0, 0, 1], [1, 0, 0], [0, -1, 0]],
    [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
    [[-1, 0, 0], [0, 0, 1], [0, -1, 0]],
    [[0, 0, -1], [-1, 0, 0], [0, -1, 0]],
];

/// A sticker's middle, on a cube that reaches from -3 to 3.
fn place(sticker: usize) -> Vector {
    let [out, along, down] = FRAMES[sticker / 9];
    let row = (sticker % 9 / 3) as i8;
    let column = (sticker % 3) as i8;
    std::array::from_fn(|axis| {
        3 * out[axis] + 2 * (column - 1) * along[axis] + 2 * (row - 1) * down[axis]
    })
}

fn sticker_at(vector: Vector) -> usize {
    (0..54).find(|&sticker| place(sticker) == vector).expect("motions map stickers to stickers")
}

/// Whether `word` has the letters of the piece `name`, in any order.
pub(crate) fn is_named(name: &str, word: &str) -> bool {
    name.len() == word.len() && name.chars().all(|letter| word.contains(letter))
}

pub(crate) fn faces(piece: &str) -> impl Iterator<Item = usize> {
    piece.chars().filter_map(|letter| LETTERS.find(letter))
}

/// The stickers of a position, in the order of its name.
pub(crate) fn stickers_of(position: &str) -> Vec<usize> {
    let middle = |axis: usize| faces(position).map(|face| 2 * FRAMES[face][0][axis]).sum::<i8>();
    faces(position)
        .map(|face| sticker_at(std::array::from_fn(|axis| middle(axis) + FRAMES[face][0][axis])))
        .collect()
}

/// Where each sticker goes.
pub(crate) type Motion = [usize; 54];

pub(crate) fn motion(map: impl Fn(Vector) -> Vector) -> Motion {
    std::array::from_fn(|sticker| sticker_at(map(place(sticker))))
}

/// By face, then for its own layer, the middle one and the far one: a clockwise quarter turn.
static QUARTER_TURNS: OnFirstUse<[[Motion; 3]; 6]> = OnFirstUse::new(|| {
    FRAMES.map(|[out, ..]| {
        [1, 0, -1].map(|layer| {
            motion(|v| {
                let height: i8 = (0..3).map(|axis| v[axis] * out[axis]).sum();
                let cross = |axis: usize| {
                    v[(axis + 1) % 3] * out[(axis + 2) % 3]
                        - v[(axis + 2) % 3] * out[(axis + 1) % 3]
                };
                if height.signum() == layer {
                    std::array::from_fn(|axis| cross(axis) + height * out[axis])
                } else {
                    v
                }
            })
        })
    })
});

/// `motion`, and then a turn of some layers, counted from `face`, clockwise as seen from there.
pub(crate) fn turned(
    motion: Motion,
    face: usize,
    layers: RangeInclusive<usize>,
    quarters: usize,
) -> Motion {
    let turns = QUARTER_TURNS[face][layers].iter().flat_map(|it| std::iter::repeat_n(it, quarters));
    turns.fold(motion, |motion, turn| motion.map(|place| turn[place]))
}

/// The symbols of a list of facelets, in capitals. White space, commas and slashes are skipped.
pub(crate) fn facelet_symbols(text: &str) -> impl Iterator<Item = char> {
    let is_facelet = |&symbol: &char| !symbol.is_whitespace() && !",/\u{feff}".contains(symbol);
    text.chars().filter(is_facelet).map(|letter| letter.to_ascii_uppercase())
}

/// The colour of each sticker, named by a face.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stickers(pub(crate) [usize; 54]);

impl Stickers {
    pub(crate) fn solved() -> Self {
        Self(std::array::from_fn(|sticker| sticker / 9))
    }

    pub(crate) fn of(corners: &Pieces, edges: &Pieces) -> Self {
        let mut colours = Self::solved().0;
        for (names, pieces) in [(&CORNERS[..], corners), (&EDGES, edges)] {
            for (position, &piece) in names.iter().zip(pieces) {
                let stickers = stickers_of(position);
                for (face, turned) in
                    faces(names[usize::from(number(piece))]).zip(usize::from(orientation(piece))..)
                {
                    colours[stickers[turned % stickers.len()]] = face;
                }
            }
        }
        Self(colours)
    }

    /// Reads any six letters, in either case.
    pub(crate) fn parse(text: &str) -> Result<Self, CubeError> {
        let colours: Vec<char> = facelet_symbols(text).take(55).collect();
        if colours.len() != 54 {
            return Err(CubeError::FaceletCount { found: facelet_symbols(text).count() });
        }
        let counts = colours
            .iter()
            .map(|&colour| (colours.iter().filter(|&&other| other == colour).count(), colour));
        if let Some((found, colour)) = counts.filter(|&(count, _)| count != 9).min() {
            return Err(CubeError::StickerCount { colour, found });
        }
        let centres: Vec<char> = colours.iter().copied().skip(4).step_by(9).collect();
        if let Some(face) = (0..6).find(|&face| centres[..face].contains(&centres[face])) {
            return Err(CubeError::SameCentres { colour: centres[face] });
        }
        Ok(Self(std::array::from_fn(|sticker| {
            centres.iter().take_while(|&&centre| centre != colours[sticker]).count()
        })))
    }

    pub(crate) fn letters(&self) -> String {
        self.0.iter().map(|&face| &LETTERS[face..=face]).collect()
    }

    /// A solved cube after `motion`.
    pub(crate) fn after(motion: &Motion) -> Self {
        let mut colours = [0; 54];
        (0..).zip(motion).for_each(|(sticker, &to)| colours[to] = sticker / 9);
        Self(colours)
    }

    /// The pieces in the positions `names`, by their colours as they are.
    pub(crate) fn pieces(&self, names: &[&'static str]) -> Result<Pieces, CubeError> {
        let mut pieces = AT_HOME;
        for (index, &position) in names.iter().enumerate() {
            let colours: Vec<usize> =
                stickers_of(position).into_iter().map(|sticker| self.0[sticker]).collect();
            let fits = |&(piece, turned): &(usize, usize)| {
                let rotated = colours[turned..].iter().chain(&colours[..turned]);
                faces(names[piece]).eq(rotated.copied())
            };
            let mut ways = (0..names.len())
                .flat_map(|piece| (0..colours.len()).map(move |turned| (piece, turned)));
            let faces = || colours.iter().map(|&face| &LETTERS[face..=face]).collect();
            let (piece, turned) = ways
                .find(fits)
                .ok_or_else(|| CubeError::NoSuchPiece { position, faces: faces() })?;
            if pieces[..index].iter().any(|&other| usize::from(number(other)) == piece) {
                return Err(CubeError::RepeatedPiece { piece: names[piece] });
            }
            pieces[index] = oriented(piece as u8, turned as u8);
        }
        Ok(pieces)
    }

    /// The same stickers, each colour named by the face whose centre has it.
    pub(crate) fn named_by_centres(&self) -> Self {
        let face_of = |colour| (0..6).take_while(|face| self.0[9 * face + 4] != colour).count();
        Self(self.0.map(face_of))
    }
}
