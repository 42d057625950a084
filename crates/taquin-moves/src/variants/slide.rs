//! A move of several tiles in a line, and how such moves are counted.

use std::fmt;

use crate::{BlankMove, Letters};

/// What counts as one move. It is written and read as `single` or `multi`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SlideMetric {
    /// A step of one tile.
    #[default]
    Single,
    /// A slide of any number of tiles in a line.
    Multi,
}

impl SlideMetric {
    /// The blank's `steps` as moves of this metric.
    pub fn slides(self, steps: &[BlankMove]) -> Vec<Slide> {
        let runs = steps.chunk_by(|one, next| self == Self::Multi && one == next);
        // No board has room for a longer run, so that stays illegal.
        runs.map(|run| Slide { direction: run[0], tiles: run.len().try_into().unwrap_or(u8::MAX) })
            .collect()
    }
}

taquin_text::named!(SlideMetric, "a metric": Single = "single", Multi = "multi");

/// Some steps of the blank in one direction. It is written as `R`, or as `R2` for two tiles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slide {
    pub(crate) direction: BlankMove,
    pub(crate) tiles: u8,
}

impl Slide {
    /// The four ways that the blank can go.
    pub const DIRECTIONS: [BlankMove; 4] =
        [BlankMove::Up, BlankMove::Left, BlankMove::Right, BlankMove::Down];

    /// So many `tiles` in one `direction` of the blank.
    #[inline]
    pub fn new(direction: BlankMove, tiles: u8) -> Self {
        Self { direction, tiles }
    }

    /// Where the blank goes.
    #[inline]
    pub fn direction(self) -> BlankMove {
        self.direction
    }

    /// The blank's steps, one for each tile.
    pub fn steps(self) -> impl Iterator<Item = BlankMove> {
        std::iter::repeat_n(self.direction, self.tiles.into())
    }

    /// How it is written with these `letters`.
    pub fn name(self, letters: Letters) -> String {
        match self.tiles {
            1 => letters.name(self.direction).into(),
            tiles => format!("{}{tiles}", letters.name(self.direction)),
        }
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name(Letters::Blank))
    }
}

impl fmt::Debug for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
