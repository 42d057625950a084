//! The first phase's view of a cube, and its small tables.

use taquin_core::Control;
use taquin_tables::TableError;

use super::coordinate::{Coordinate, PairDistances, flips, slice_places, twists};
use crate::{Cube, Turn, TurnMetric};

pub(super) const TWIST_COUNT: usize = 2187;
pub(super) const FLIP_COUNT: usize = 2048;
pub(super) const SLICE_COUNT: usize = 495;

/// All that the first phase must bring to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct FirstCoordinates {
    pub(super) twists: u16,
    pub(super) flips: u16,
    pub(super) slice: u16,
}

impl FirstCoordinates {
    pub(super) fn of(cube: &Cube) -> Self {
        Self {
            twists: twists(cube) as u16,
            flips: flips(cube) as u16,
            slice: slice_places(cube) as u16,
        }
    }
}

#[derive(Debug)]
pub(super) struct FirstPhase {
    twists: Coordinate,
    flips: Coordinate,
    slice: Coordinate,
    twists_and_slice: PairDistances,
    flips_and_slice: PairDistances,
}

impl FirstPhase {
    pub(super) fn new(metric: TurnMetric, control: &Control) -> Result<Self, TableError> {
        let turns: Vec<Turn> = Turn::all().collect();
        let twists = Coordinate::new(twists, TWIST_COUNT, &turns);
        let flips = Coordinate::new(flips, FLIP_COUNT, &turns);
        let slice = Coordinate::new(slice_places, SLICE_COUNT, &turns);
        let steps: Vec<Turn> = metric.steps().collect();
        Ok(Self {
            twists_and_slice: PairDistances::new([&twists, &slice], &steps, metric, control)?,
            flips_and_slice: PairDistances::new([&flips, &slice], &steps, metric, control)?,
            twists,
            flips,
            slice,
        })
    }

    #[inline(always)]
    pub(super) fn after(&self, coordinates: FirstCoordinates, turn: Turn) -> FirstCoordinates {
        FirstCoordinates {
            twists: self.twists.after(coordinates.twists, turn),
            flips: self.flips.after(coordinates.flips, turn),
            slice: self.slice.after(coordinates.slice, turn),
        }
    }

    /// It is 0 only if all three are 0.
    #[inline(always)]
    pub(super) fn lower_bound(
        &self,
        FirstCoordinates { twists, flips, slice }: FirstCoordinates,
    ) -> u8 {
        self.twists_and_slice.of(twists, slice).max(self.flips_and_slice.of(flips, slice))
    }
}
