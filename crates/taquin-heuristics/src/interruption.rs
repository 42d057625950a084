//! Keeping a table's build within milliseconds of a cancel or the deadline.

use taquin_core::Control;
use taquin_tables::TableError;
use taquin_tables::store::check_interruption;

const STEPS_PER_CHECK: usize = 1 << 10;

/// For a loop whose steps take too little time to read the clock at each.
#[inline]
pub(crate) fn check_now_and_then(step: usize, control: &Control) -> Result<(), TableError> {
    if step.is_multiple_of(STEPS_PER_CHECK) { check_interruption(control) } else { Ok(()) }
}
