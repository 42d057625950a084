//! Tables that cannot be had, and builds that are interrupted.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use taquin_core::{Cancel, Control, Progress, parallel};
use taquin_cube::kernels::{CosetFormat, FirstPhaseTable};
use taquin_cube::{CosetSize, CosetTable, KorfTables, TurnMetric};
use taquin_tables::{Cache, TableError};

fn refusals(cache: &Cache, control: &Control) -> [TableError; 4] {
    [
        CosetTable::new(CosetSize::Small, cache, control).map(drop).unwrap_err(),
        CosetTable::new(CosetSize::Large, cache, control).map(drop).unwrap_err(),
        KorfTables::new(cache, control).map(drop).unwrap_err(),
        FirstPhaseTable::new(TurnMetric::Half, cache, control).map(drop).unwrap_err(),
    ]
}

#[test]
fn a_cache_that_may_not_build_lacks_every_table() {
    for error in refusals(&Cache::in_memory().without_building(), &Control::new()) {
        assert!(matches!(error, TableError::Missing), "{error}");
    }
}

#[test]
fn no_build_begins_after_the_deadline() {
    for error in refusals(&Cache::in_memory(), &Control::new().with_deadline(Duration::ZERO)) {
        assert!(matches!(error, TableError::Deadline), "{error}");
    }
}

#[test]
fn a_cancelled_build_finishes_at_most_a_class_on_each_thread() {
    let cancel = Cancel::new();
    let reports = Arc::new(AtomicUsize::new(0));
    let control = Control::new().with_cancel(&cancel).with_progress({
        let cancel = cancel.clone();
        let reports = reports.clone();
        move |progress| {
            if matches!(progress, Progress::Table { .. }) {
                cancel.cancel();
                reports.fetch_add(1, Ordering::Relaxed);
            }
        }
    });
    let format = CosetFormat::within(4 << 20, TurnMetric::Half);
    assert!(matches!(
        CosetTable::of_format(format, &Cache::in_memory(), &control),
        Err(TableError::Cancelled)
    ));
    assert!((1..=parallel::thread_count(0)).contains(&reports.load(Ordering::Relaxed)));
}

#[test]
fn a_coset_table_fills_its_budget() {
    for bytes in [41_000, 1 << 20, 3_000_000] {
        let format = CosetFormat::within(bytes, TurnMetric::Quarter);
        let table = CosetTable::of_format(format, &Cache::in_memory(), &Control::new()).unwrap();
        assert!((bytes - 8..=bytes).contains(&table.bytes()));
    }
}
