//! Whether more memory can be had.
//!
//! It runs out in two ways. A machine or a control group grants any allocation, and kills the
//! process later: only its figures warn of that. A limit such as `ulimit -v` refuses the allocation,
//! and Rust then aborts: a trial allocation finds that out in time.

/// Searches ask again whenever they have grown by this many bytes.
pub const STRIDE: u64 = 8 << 20;
/// Room for several threads to grow by a stride. A trial of this size is also too large to stay in
/// the allocator's own pools.
const LEAST_RESERVE: u64 = 40 << 20;
/// The most that a search with no limit holds where the system gives no figures.
const ASSUMED: u64 = 2 << 30;

/// The bytes that the machine and the process's control groups all have free, if they say.
#[cfg(target_os = "linux")]
pub fn free() -> Option<u64> {
    let figures = std::fs::read_to_string("/proc/meminfo").unwrap_or_default();
    least_known(available_in(&figures).unwrap_or(0), crate::control_groups::free())
}

/// The bytes that the text of `/proc/meminfo` says can be had without swapping.
#[cfg(target_os = "linux")]
fn available_in(figures: &str) -> Option<u64> {
    let line = figures.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    line.strip_suffix("kB")?.trim().parse::<u64>().ok()?.checked_mul(1024)
}

/// The bytes that the machine has free, if it says.
#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
pub fn free() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    least_known(system.available_memory(), None)
}

/// WebAssembly gives no figures.
#[cfg(target_family = "wasm")]
pub fn free() -> Option<u64> {
    least_known(0, None)
}

/// A machine that runs this has something free, so its 0 means that it does not know.
fn least_known(free_in_machine: u64, free_in_group: Option<u64>) -> Option<u64> {
    Some(free_in_machine).filter(|&bytes| bytes > 0).into_iter().chain(free_in_group).min()
}

/// Whether the allocator grants `bytes` now. They are not touched, so the trial costs no memory.
pub fn can_allocate(bytes: u64) -> bool {
    // WebAssembly's memory never shrinks, so there a trial would cost what it tries.
    if cfg!(target_family = "wasm") {
        return true;
    }
    let mut trial = Vec::<u8>::new();
    let is_granted = usize::try_from(bytes).is_ok_and(|len| trial.try_reserve_exact(len).is_ok());
    // An allocation that nothing uses would be optimised away.
    std::hint::black_box(trial);
    is_granted
}

/// Whether a search that `holds` so many bytes, and has just asked for `growth`, may go on.
pub(crate) fn search_may_grow(holds: u64, growth: u64, has_limit: bool) -> bool {
    // One of its lists may double next, and that takes addresses before it takes memory.
    let doubling = holds / 3;
    has_room(free(), holds, growth, has_limit)
        && can_allocate(LEAST_RESERVE.saturating_add(growth.max(doubling)))
}

/// A large search leaves more to others, so that the machine does not thrash.
fn has_room(free: Option<u64>, holds: u64, growth: u64, has_limit: bool) -> bool {
    match free {
        Some(free) => free >= LEAST_RESERVE.saturating_add(growth.max(holds / 16)),
        None => has_limit || holds < ASSUMED,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GIB: u64 = 1 << 30;

    #[test]
    fn the_tighter_of_machine_and_group_counts_and_silence_refuses_nothing() {
        assert_eq!(least_known(40 * GIB, None), Some(40 * GIB));
        assert_eq!(least_known(40 * GIB, Some(GIB)), Some(GIB));
        assert_eq!(least_known(GIB, Some(40 * GIB)), Some(GIB));
        assert_eq!(least_known(0, Some(GIB)), Some(GIB));
        assert_eq!(least_known(0, None), None);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn linux_counts_in_kibibytes() {
        assert_eq!(available_in("MemFree:   1 kB\nMemAvailable:   3 kB\n"), Some(3072));
        assert_eq!(available_in("MemFree:   1 kB\n"), None);
        assert!(free().is_some());
    }

    #[test]
    fn the_reserve_follows_the_search_and_not_the_machine() {
        assert!(has_room(Some(GIB / 8), GIB, STRIDE, false));
        assert!(!has_room(Some(GIB / 8), 4 * GIB, STRIDE, true));
        assert!(has_room(None, GIB, STRIDE, false) && !has_room(None, 3 * GIB, STRIDE, false));
        assert!(has_room(None, 3 * GIB, STRIDE, true));
    }

    #[test]
    fn a_refused_allocation_is_an_answer() {
        assert!(can_allocate(1 << 20) && !can_allocate(1 << 62));
    }
}
