//! A coset table as a heuristic.

use std::sync::Arc;

use taquin_core::{Control, Cost, Estimate, Heuristic, prefetch};
use taquin_tables::store::Table;
use taquin_tables::{Cache, TableError};

use super::build::build;
use super::filter::{Filter, MasksByDistance};
use super::format::{CosetFormat, CosetSize};
use super::numbering::Numbering;
use crate::{Cube, RubiksCube, Turn, TurnMetric};

/// The strongest heuristic for the cube: a symmetry-reduced table, looked up for a position and
/// for its inverse. It is admissible, but not consistent. Clones share the table.
#[derive(Clone, Debug)]
pub struct CosetTable {
    pub(super) numbering: Arc<Numbering>,
    pub(super) masks: Arc<MasksByDistance>,
    pub(super) format: CosetFormat,
    table: Arc<Table>,
}

impl CosetTable {
    /// Takes the table from `cache`, or builds it on all cores and puts it there.
    pub fn new(size: CosetSize, cache: &Cache, control: &Control) -> Result<Self, TableError> {
        Self::of_format(CosetFormat::of_size(size, TurnMetric::Half), cache, control)
    }

    /// As [`new`](Self::new), for any size and metric.
    pub fn of_format(
        format: CosetFormat,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, TableError> {
        // The numbering waits for a build or for the table, so that a refusal costs nothing.
        let mut from_build = None;
        let table = cache.get(&format.spec(), control, || {
            build(from_build.insert(Numbering::new(control)?), format, control)
        })?;
        let numbering = Arc::new(from_build.map_or_else(|| Numbering::new(control), Ok)?);
        Ok(Self { numbering, masks: Arc::new(format.masks()), format, table })
    }

    /// The memory that the table takes.
    pub fn bytes(&self) -> u64 {
        self.format.bytes()
    }

    #[inline]
    pub(super) fn filter(&self) -> Filter<'_> {
        Filter::new(self.table.bytes())
    }

    /// The lower bounds from `cube` and from its inverse.
    #[inline]
    pub(super) fn lower_bounds(&self, cube: &Cube) -> [u8; 2] {
        [cube, &cube.inverse()].map(|cube| {
            let entry = self.numbering.entry(cube);
            let word = u64::from_le_bytes(*self.filter().word(entry));
            let is_too_near = |&turns: &u8| !self.masks.of(turns).admits(word, entry.key);
            (0..=self.format.top).rev().find(is_too_near).map_or(0, |turns| turns + 1)
        })
    }
}

impl Heuristic<RubiksCube> for CosetTable {
    type Memo = ();

    #[inline]
    fn evaluate(&self, _: &RubiksCube, cube: &Cube) -> Estimate {
        let [own, inverse] = self.lower_bounds(cube);
        Cost::from(own.max(inverse)).into()
    }

    #[inline]
    fn prefetch(&self, _: &RubiksCube, _: &Cube, _: Turn, child: &Cube) {
        for cube in [child, &child.inverse()] {
            prefetch(self.filter().word(self.numbering.entry(cube)));
        }
    }

    fn is_admissible(&self, _: &RubiksCube) -> bool {
        self.format.metric == TurnMetric::Half
    }
}
