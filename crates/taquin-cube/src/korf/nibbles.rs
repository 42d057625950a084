//! A coordinate's distances, at four bits an entry. None is above 11.
//!
//! ```text
//! bit      7 6 5 4        3 2 1 0
//! byte n   entry 2n + 1   entry 2n
//! ```

use std::sync::Arc;

use taquin_core::{Control, prefetch};
use taquin_tables::store::{Contents, Pages, Spec, Table, check_interruption, distances};
use taquin_tables::{Cache, Distribution, TableError};

use crate::coordinates::{Coordinate, Space};

/// How much is packed between two looks at the control.
const BYTES_AT_ONCE: usize = 1 << 18;

/// For each value of a coordinate, the fewest turns that solve it.
#[derive(Clone, Debug)]
pub(super) struct Nibbles(Arc<Table>);

impl Nibbles {
    /// The table of the pieces that `pattern` names, whose coordinate has `count` values.
    pub(super) fn spec(pattern: &str, count: u32) -> Spec {
        let name = format!("cube nibbles; face turns; pattern: {pattern}");
        Spec { name, bytes: Some(u64::from(count / 2)) }
    }

    /// Takes the table from `cache`. Only a build needs the move tables that `coordinate` makes.
    pub(super) fn new<C: Coordinate + Sync>(
        spec: &Spec,
        coordinate: fn(&Control) -> Result<C, TableError>,
        cache: &Cache,
        control: &Control,
    ) -> Result<Self, TableError> {
        let build = || {
            let Contents { pages, distribution } =
                distances(&Space(coordinate(control)?), &spec.name, control)?;
            Ok(Contents { pages: pack(pages.bytes(), control)?, distribution })
        };
        cache.get(spec, control, build).map(Self)
    }

    pub(super) fn distribution(&self) -> &Distribution {
        &self.0.contents.distribution
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, rank: u32) {
        prefetch(&self.0.bytes()[rank as usize / 2]);
    }

    #[inline(always)]
    pub(super) fn distance(&self, rank: u32) -> u8 {
        self.0.bytes()[rank as usize / 2] >> (rank % 2 * 4) & 15
    }
}

/// From a byte an entry.
fn pack(distances: &[u8], control: &Control) -> Result<Pages, TableError> {
    let (pairs, _) = distances.as_chunks();
    let mut pages = Pages::zeroed(pairs.len() as u64)?;
    let parts = pages.bytes_mut().chunks_mut(BYTES_AT_ONCE).zip(pairs.chunks(BYTES_AT_ONCE));
    for (bytes, pairs) in parts {
        check_interruption(control)?;
        for (byte, [even, odd]) in bytes.iter_mut().zip(pairs) {
            *byte = even | odd << 4;
        }
    }
    Ok(pages)
}
