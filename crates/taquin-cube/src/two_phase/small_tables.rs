//! The small tables of both phases, which a process makes once for each metric.

use std::sync::OnceLock;

use taquin_core::Control;
use taquin_tables::TableError;

use super::first::FirstPhase;
use super::second::SecondPhase;
use crate::TurnMetric;

#[derive(Debug)]
pub(super) struct SmallTables {
    pub(super) first: FirstPhase,
    pub(super) second: SecondPhase,
}

static SMALL_TABLES: [OnceLock<SmallTables>; 2] = [const { OnceLock::new() }; 2];

/// They take 7 MB and about 0.4 s, once. It fails only if `control` interrupts that.
pub(super) fn small_tables(
    metric: TurnMetric,
    control: &Control,
) -> Result<&'static SmallTables, TableError> {
    let known = &SMALL_TABLES[metric as usize];
    if let Some(tables) = known.get() {
        return Ok(tables);
    }
    let first = FirstPhase::new(metric, control)?;
    let second = SecondPhase::new(metric, control)?;
    Ok(known.get_or_init(|| SmallTables { first, second }))
}

/// Makes now the small tables that the first search would, unless `control` interrupts that.
pub(crate) fn prepare_two_phase(metric: TurnMetric, control: &Control) -> Result<(), TableError> {
    small_tables(metric, control).map(drop)
}
