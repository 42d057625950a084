//! Weights that are equal by symmetry, and so are learned and stored once.
//!
//! Turning or reflecting the board changes no distance, and neither does naming the two tiles of a
//! pair the other way round. Each block is a rearranged copy of the least block that those changes
//! make of it.

use rustc_hash::FxHashMap;

use taquin_core::OnFirstUse;

use super::blocks::{Block, Kind, ROW, SURROUNDINGS, Vector, WeightLayout};
use crate::codes::{self, FAR, NEAR, NOWHERE};

/// A bit for each of four changes.
#[derive(Clone, Copy)]
struct Symmetry(usize);

const FLIP_ROWS: usize = 1;
const FLIP_COLUMNS: usize = 2;
const TRANSPOSE: usize = 4;
const SWAP_TILES: usize = 8;
const SYMMETRIES: usize = 16;

impl Symmetry {
    fn has(self, change: usize) -> bool {
        self.0 & change != 0
    }

    fn vector(self, (down, right): Vector) -> Vector {
        let (down, right) = if self.has(TRANSPOSE) { (right, down) } else { (down, right) };
        let flipped = |change, length: i32| if self.has(change) { -length } else { length };
        (flipped(FLIP_ROWS, down), flipped(FLIP_COLUMNS, right))
    }

    fn code(self, code: usize, reach: i32) -> usize {
        let is_real = code < codes::count(reach);
        if is_real { codes::encode(self.vector(codes::decode(code, reach)), reach) } else { code }
    }

    fn block(self, Block { kind, border, cell }: Block) -> Option<Block> {
        let (kind, cell) = match kind {
            Kind::Pair((down, right)) if self.has(SWAP_TILES) => {
                (Kind::Pair(self.vector((-down, -right))), (cell.0 + down, cell.1 + right))
            }
            Kind::Pair(offset) => (Kind::Pair(self.vector(offset)), cell),
            _ if self.has(SWAP_TILES) => return None,
            _ => (kind, cell),
        };
        Some(Block { kind, border: self.vector(border), cell: self.vector(cell) })
    }

    /// Where each entry of a block of `kind` goes.
    fn entries(self, kind: Kind) -> &'static [u16] {
        static ALL: OnFirstUse<Vec<[Vec<u16>; 3]>> = OnFirstUse::new(|| {
            (0..SYMMETRIES).map(|bits| Symmetry(bits).rearrangements()).collect()
        });
        let [single, around, pair] = &ALL[self.0];
        match kind {
            Kind::Tile | Kind::Blank => single,
            Kind::Around => around,
            Kind::Pair(_) => pair,
        }
    }

    fn rearrangements(self) -> [Vec<u16>; 3] {
        let near: Vec<usize> = (0..=NOWHERE.into()).map(|code| self.code(code, NEAR)).collect();
        let surrounding = |row: usize| {
            let image = self.vector(SURROUNDINGS[row]);
            SURROUNDINGS.partition_point(|&offset| offset < image)
        };
        let pair = |row: usize, column: usize| match self.has(SWAP_TILES) {
            true => near[column] * ROW + near[row],
            false => near[row] * ROW + near[column],
        };
        let list = |kind: Kind, image: &dyn Fn(usize, usize) -> usize| {
            (0..kind.rows() * ROW).map(|entry| image(entry / ROW, entry % ROW) as u16).collect()
        };
        [
            list(Kind::Tile, &|row, column| self.code(row * ROW + column, FAR)),
            list(Kind::Around, &|row, column| surrounding(row) * ROW + near[column]),
            list(Kind::Pair((0, 0)), &pair),
        ]
    }
}

/// Which blocks share their parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sharing {
    /// All of one kind.
    Everywhere,
    /// Those that lie alike to the border.
    ByBorder,
    /// None, but for mirror images if the goal is its own.
    ByCell { is_goal_symmetric: bool },
}

impl Sharing {
    fn image(self, block: Block, symmetry: Symmetry) -> Option<Block> {
        let image = symmetry.block(block)?;
        match self {
            Self::Everywhere => Some(Block { border: (0, 0), cell: (0, 0), ..image }),
            Self::ByBorder => Some(Block { cell: (0, 0), ..image }),
            Self::ByCell { is_goal_symmetric } => {
                let allowed = SWAP_TILES | if is_goal_symmetric { TRANSPOSE } else { 0 };
                (symmetry.0 & !allowed == 0).then_some(image)
            }
        }
    }
}

struct Tie {
    kind: Kind,
    first_weight: usize,
    first_parameter: usize,
    /// Every rearrangement that takes the block to its parameters.
    images: Vec<&'static [u16]>,
}

/// How the weights of a layout follow from fewer parameters.
pub(crate) struct Ties {
    ties: Vec<Tie>,
    /// The first parameter of each block that others copy.
    originals: FxHashMap<Block, usize>,
    pub(crate) parameters: usize,
}

impl Ties {
    pub(crate) fn new(layout: &WeightLayout, sharing: Sharing) -> Self {
        Self { ties: Vec::new(), originals: FxHashMap::default(), parameters: 0 }
            .of(layout, sharing)
    }

    /// The ties of another `layout` to the same parameters, and to new ones where it needs them.
    pub(crate) fn of(mut self, layout: &WeightLayout, sharing: Sharing) -> Self {
        let tie = |&(block, first_row): &(Block, usize)| {
            let symmetries = (0..SYMMETRIES).map(Symmetry);
            let original = symmetries.clone().filter_map(|it| sharing.image(block, it)).min();
            let first_parameter = *self.originals.entry(original?).or_insert_with(|| {
                self.parameters += block.kind.rows() * ROW;
                self.parameters - block.kind.rows() * ROW
            });
            let leading_there = symmetries.filter(|&it| sharing.image(block, it) == original);
            let images = leading_there.map(|it| it.entries(block.kind)).collect();
            Some(Tie { kind: block.kind, first_weight: first_row * ROW, first_parameter, images })
        };
        self.ties = layout.blocks.iter().filter_map(tie).collect();
        self
    }

    /// Adds to each of `weights` its parameter.
    pub(crate) fn spread(&self, parameters: &[i8], weights: &mut [i8]) {
        for tie in &self.ties {
            let parameters = &parameters[tie.first_parameter..];
            for (weight, &entry) in weights[tie.first_weight..].iter_mut().zip(tie.images[0]) {
                *weight = weight.saturating_add(parameters[usize::from(entry)]);
            }
        }
    }

    /// Adds the vote on each weight to those on all its images, which keeps the parameters
    /// symmetric. A pair's votes must be in the block of its earlier tile.
    pub(crate) fn gather(&self, on_weights: &[i32], on_parameters: &mut [i32]) {
        for tie in self.ties.iter().filter(|tie| !matches!(tie.kind, Kind::Pair(it) if it < (0, 0)))
        {
            let on_parameters = &mut on_parameters[tie.first_parameter..];
            for image in &tie.images {
                for (vote, &entry) in on_weights[tie.first_weight..].iter().zip(*image) {
                    on_parameters[usize::from(entry)] += vote;
                }
            }
        }
    }

    /// The parameters that [`spread`](Self::spread) would turn into `weights`.
    pub(crate) fn condense(&self, weights: &[i8]) -> Vec<i8> {
        let mut parameters = vec![0; self.parameters];
        for tie in &self.ties {
            for (&weight, &entry) in weights[tie.first_weight..].iter().zip(tie.images[0]) {
                parameters[tie.first_parameter + usize::from(entry)] = weight;
            }
        }
        parameters
    }
}
