//! The weights in memory, and those that ship with the crate.
//!
//! A weight is a signed byte, since a beam's speed is bound by how many of them the cache holds.

use std::sync::Arc;

use taquin_core::OnFirstUse;
use taquin_tables::Distribution;
use taquin_tables::store::{Contents, Pages, Table};

use super::blocks::{ROW, SHARED_LAYOUT, WeightLayout};
use super::ties::{Sharing, Ties};

/// The scale, and then the parameters of the shared layout. `cargo run --release --bin train` makes
/// it again.
const BUILT_IN: &[u8] = include_bytes!("built-in.weights");

/// The weights of some layout. The first, which belongs to no block, is the scale: the score that
/// stands for one move.
#[derive(Clone, Debug)]
pub(crate) struct Weights(pub(crate) Arc<Table>);

impl Weights {
    pub(crate) fn built_in() -> Self {
        static WEIGHTS: OnFirstUse<Weights> = OnFirstUse::new(|| {
            let mut table = blank_table(&SHARED_LAYOUT).expect("the built-in weights are small");
            let weights = table_bytes(&mut table);
            weights[0] = BUILT_IN[0] as i8;
            shared_ties().spread(built_in_parameters(), weights);
            Weights(Arc::new(table))
        });
        WEIGHTS.clone()
    }

    #[inline]
    pub(crate) fn all(&self) -> &[i8] {
        bytemuck::cast_slice(self.0.bytes())
    }
}

pub(crate) fn blank_table(layout: &WeightLayout) -> Result<Table, taquin_tables::TableError> {
    let pages = Pages::zeroed((layout.rows * ROW) as u64)?;
    let contents = Contents { pages, distribution: Distribution::default() };
    Ok(Table { name: String::new(), contents })
}

pub(crate) fn table_bytes(table: &mut Table) -> &mut [i8] {
    bytemuck::cast_slice_mut(table.contents.pages.bytes_mut())
}

pub(crate) fn shared_ties() -> Ties {
    Ties::new(&SHARED_LAYOUT, Sharing::ByBorder)
}

/// Those of [`shared_ties`].
pub(crate) fn built_in_parameters() -> &'static [i8] {
    bytemuck::cast_slice(&BUILT_IN[1..])
}
