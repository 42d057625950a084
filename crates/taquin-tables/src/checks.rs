//! What a build asks before it goes on.

use taquin_core::{Control, Stop, TableError, memory};

/// Fails if `needed` more bytes would not fit in memory.
pub fn check_memory(needed: u64) -> Result<(), TableError> {
    // Asking the system takes longer than building a small table.
    const ALWAYS_FITS: u64 = 16 << 20;
    if needed <= ALWAYS_FITS {
        return Ok(());
    }
    match memory::free() {
        Some(free) if free < needed => Err(TableError::TooLarge { needed, free }),
        // The build needs a little beside the table.
        _ if memory::can_allocate(needed.saturating_add(ALWAYS_FITS)) => Ok(()),
        _ => Err(TableError::TooLarge { needed, free: 0 }),
    }
}

/// Fails after a cancel or the deadline.
pub fn check_interruption(control: &Control) -> Result<(), TableError> {
    match control.interruption() {
        None => Ok(()),
        Some(Stop::Deadline) => Err(TableError::Deadline),
        Some(_) => Err(TableError::Cancelled),
    }
}
