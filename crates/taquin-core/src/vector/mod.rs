//! Choosing vector instructions at run time.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::processor;

static ALLOWS_AVX512: AtomicBool = AtomicBool::new(true);

/// The name of an instruction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Plain Rust.
    Portable,
    /// With BMI1, BMI2 and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// With all of the above.
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// An instruction set. Holding one proves that this processor has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions(Level);

impl Instructions {
    /// The sets that this processor has, the best last.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let levels = {
            use std::arch::is_x86_feature_detected as has;
            let avx2 = processor::has_avx2();
            let avx512 = avx2 && has!("avx512f") && ALLOWS_AVX512.load(Ordering::Relaxed);
            [(Level::Portable, true), (Level::Avx2, avx2), (Level::Avx512, avx512)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let levels = [(Level::Portable, true)];
        levels.into_iter().filter_map(|(level, present)| present.then_some(Self(level)))
    }

    /// Hides AVX-512 from the whole process, to measure what most processors get.
    pub fn forgo_avx512() {
        ALLOWS_AVX512.store(false, Ordering::Relaxed);
    }

    /// The fastest set.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Level::Portable))
    }

    /// Whether it is AVX-512 with byte permutes and bit counts, as the presets' vector loops need.
    #[cfg(target_arch = "x86_64")]
    pub fn permutes_bytes(self) -> bool {
        use std::arch::is_x86_feature_detected as has;
        self.0 == Level::Avx512 && has!("avx512vbmi") && has!("avx512vpopcntdq")
    }

    /// Which set it is.
    pub fn level(self) -> Level {
        self.0
    }

    /// Runs `work`. If it is `#[inline(always)]`, it is compiled for these instructions.
    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        if self.0 == Level::Portable { work() } else { processor::with_best_instructions(work) }
    }
}

impl std::fmt::Display for Instructions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{:?}", self.0).to_lowercase())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    /// The kernels' tests take each set that is available, and so pass without the others.
    #[test]
    fn the_sets_that_go_untested_are_named() {
        let sets = Vec::from_iter(Instructions::available().map(|it| it.to_string()));
        assert_eq!(sets, ["portable", "avx2", "avx512"][..sets.len()]);
        let skipped = match sets.len() {
            1 => "AVX2 and AVX-512 kernels",
            2 => "AVX-512 kernels",
            #[cfg(target_arch = "x86_64")]
            _ if !Instructions::best().permutes_bytes() => "AVX-512 kernel for pattern databases",
            _ => return,
        };
        // The harness would capture `eprintln!`.
        let notice = format!("\nSKIPPED: this processor cannot test the {skipped}\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
}
