//! The small tables of both phases, which a process makes once for each metric.

use std::sync::OnceLock;

use taquin_core::{Control, TableError};

use super::coordinate::{
    FLIP_COUNT, Key, Phase, SLICE_COUNT, TWIST_COUNT, flips, slice_places, twists,
};
use super::second::SecondPhase;
use crate::{Turn, TurnMetric};

#[derive(Debug)]
pub(crate) struct SmallTables {
    pub(super) first: Phase,
    pub(super) second: SecondPhase,
}

static SMALL_TABLES: [OnceLock<SmallTables>; 2] = [const { OnceLock::new() }; 2];

/// They take 7 MB and about 0.4 s, once. It fails only if `control` interrupts that.
pub(crate) fn small_tables(
    metric: TurnMetric,
    control: &Control,
) -> Result<&'static SmallTables, TableError> {
    let known = &SMALL_TABLES[metric as usize];
    if let Some(tables) = known.get() {
        return Ok(tables);
    }
    let keys = [(twists as Key, TWIST_COUNT), (flips, FLIP_COUNT), (slice_places, SLICE_COUNT)];
    let first = Phase::new(keys, &Vec::from_iter(Turn::all()), metric, control)?;
    let second = SecondPhase::new(metric, control)?;
    Ok(known.get_or_init(|| SmallTables { first, second }))
}
