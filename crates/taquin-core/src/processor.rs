//! What differs between targets, apart from [vector instructions](crate::vector).

/// Whether this is WebAssembly with no system under it. There are no files, threads or other processes
/// there, and a module is downloaded before it runs. A test of this leaves the code for those unlinked.
pub const IS_BARE: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Asks the processor to start loading the cache line at `address`, which need not be valid.
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that never faults, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch is a hint that never faults and changes no register.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, preserves_flags));
    }
    let _ = address;
}
