//! Keeping a table's build within milliseconds of a cancel or the deadline.

use taquin_core::Control;
use taquin_tables::TableError;
use taquin_tables::store::{Contents, Pages, UNREACHED, check_interruption};

const STEPS_PER_CHECK: usize = 1 << 10;
const BYTES_PER_CHECK: usize = 1 << 20;

/// For a loop whose steps take too little time to read the clock at each.
#[inline]
pub(crate) fn check_now_and_then(step: usize, control: &Control) -> Result<(), TableError> {
    if step.is_multiple_of(STEPS_PER_CHECK) { check_interruption(control) } else { Ok(()) }
}

/// A table of a byte an entry, with none reached yet.
pub(crate) fn unreached_bytes(entries: u64, control: &Control) -> Result<Pages, TableError> {
    let mut pages = Pages::zeroed(entries)?;
    for part in pages.bytes_mut().chunks_mut(BYTES_PER_CHECK) {
        check_interruption(control)?;
        part.fill(UNREACHED);
    }
    Ok(pages)
}

/// A finished table of a byte an entry, with the count of each value.
pub(crate) fn counted(pages: Pages, control: &Control) -> Result<Contents, TableError> {
    let mut counts = vec![0; 256];
    for part in pages.bytes().chunks(BYTES_PER_CHECK) {
        check_interruption(control)?;
        part.iter().for_each(|&entry| counts[usize::from(entry)] += 1);
    }
    counts[usize::from(UNREACHED)] = 0;
    Ok(Contents { pages, distribution: taquin_tables::Distribution::new(counts) })
}
