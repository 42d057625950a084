//! Vector instructions: AVX2 and AVX-512, which are detected at run time, and NEON and WebAssembly's
//! `simd128`, which are used if the build's target has them.
//!
//! [`Instructions`] is the choice. A loop that the compiler vectorises by itself goes through
//! [`Instructions::run`]. One that needs particular operations is written once, over [`Vectors`], and
//! goes through [`with_vectors!`](crate::with_vectors):
//!
//! ```
//! use taquin_core::vector::{Instructions, Vectors};
//!
//! /// For `a` and `b` below 3.
//! #[inline(always)]
//! fn add_modulo_3(vectors: impl Vectors, a: [u8; 16], b: [u8; 16]) -> [u8; 16] {
//!     let sum = vectors.add(a, b);
//!     vectors.min(sum, vectors.sub(sum, [3; 16]))
//! }
//!
//! let sum = taquin_core::with_vectors!(Instructions::best(), |it| add_modulo_3(it, [2; 16], [2; 16]));
//! assert_eq!(sum, [1; 16]);
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
mod neon;
mod operations;
#[allow(dead_code, reason = "a target uses only what its instruction set needs")]
mod registers;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod words;

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

pub use lanes::{Lanes, WordOperation};
pub use operations::{Portable, Vectors};
pub use words::Words;

// `LEVELS` has this target's levels in their order. Each includes those before it.
cfg_select! {
    target_arch = "x86_64" => {
        use avx2::Avx2 as Native;
        const LEVELS: &[Level] = &[Level::Portable, Level::Avx2, Level::Avx512];
    }
    all(target_arch = "aarch64", target_endian = "little", target_feature = "neon") => {
        use neon::Neon as Native;
        const LEVELS: &[Level] = &[Level::Portable, Level::Neon];
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        use simd128::Simd128 as Native;
        const LEVELS: &[Level] = &[Level::Portable, Level::Simd128];
    }
    _ => {
        use operations::Portable as Native;
        const LEVELS: &[Level] = &[Level::Portable];
    }
}

/// Whether some levels are beyond the build's target, and so need detecting and code of their own.
const IS_DETECTED: bool = cfg!(target_arch = "x86_64");

/// The place in [`LEVELS`] of the best that may be used. It is out of range until that is detected.
static BEST: AtomicU8 = AtomicU8::new(u8::MAX);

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
    /// ARM's vectors.
    #[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
    Neon,
    /// WebAssembly's vectors.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

/// An instruction set. Holding one proves that this processor has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions(Level);

impl Instructions {
    /// Plain Rust, with whatever the compiler makes of it for the build's target.
    pub const PORTABLE: Self = Self(Level::Portable);

    /// The sets that this processor has, the best last.
    pub fn available() -> impl Iterator<Item = Self> {
        LEVELS[..=Self::best().0 as usize].iter().copied().map(Self)
    }

    /// Hides AVX-512 from the whole process, to measure what most processors get.
    pub fn forgo_avx512() {
        #[cfg(target_arch = "x86_64")]
        BEST.fetch_min(Self::best().0.min(Level::Avx2) as u8, Relaxed);
    }

    /// The fastest set. After the first call this is one load.
    #[inline]
    pub fn best() -> Self {
        if !IS_DETECTED {
            return Self(LEVELS[LEVELS.len() - 1]);
        }
        LEVELS.get(usize::from(BEST.load(Relaxed))).map_or_else(Self::detect, |&level| Self(level))
    }

    #[cold]
    fn detect() -> Self {
        let level = Level::Portable;
        #[cfg(target_arch = "x86_64")]
        let level = match (avx2::is_detected(), std::arch::is_x86_feature_detected!("avx512f")) {
            (true, true) => Level::Avx512,
            (true, false) => Level::Avx2,
            (false, _) => level,
        };
        // The minimum, so that a race cannot undo `forgo_avx512`.
        BEST.fetch_min(level as u8, Relaxed);
        Self::best()
    }

    /// Which set it is.
    #[inline]
    pub fn level(self) -> Level {
        self.0
    }

    /// Its vector operations, unless it is portable. Kernels get them from
    /// [`with_vectors!`](crate::with_vectors).
    #[inline]
    #[allow(unsafe_code)]
    pub fn vectors(self) -> Option<impl Vectors> {
        match self.0 {
            Level::Portable => None::<Native>,
            #[cfg(target_arch = "x86_64")]
            // SAFETY: an `Instructions` of these levels exists only if AVX2 was detected.
            Level::Avx2 | Level::Avx512 => Some(unsafe { Native::new_unchecked() }),
            #[cfg(all(target_arch = "aarch64", target_endian = "little", target_feature = "neon"))]
            Level::Neon => Some(Native),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::Simd128 => Some(Native),
        }
    }

    /// Its operations on sixteen words at once, if it has them. A kernel's work with them goes through
    /// [`Lanes::run`].
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub fn sixteen_lanes(self) -> Option<impl Lanes<16>> {
        avx512::Avx512::detect().filter(|_| self.0 == Level::Avx512)
    }

    /// Runs `work`. If it is `#[inline(always)]`, it is compiled for these instructions.
    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self.vectors() {
            Some(vectors) if IS_DETECTED => vectors.run(work),
            _ => work(),
        }
    }
}

/// `with_vectors!(instructions, |vectors| work)` evaluates `work` with the
/// [`Vectors`] of some [`Instructions`].
///
/// It is a macro because a closure cannot be generic. `work` is the body of a `move` closure, and is
/// compiled once for each implementation. Functions that take `vectors` should be `#[inline(always)]`.
#[macro_export]
macro_rules! with_vectors {
    ($instructions:expr, |$vectors:ident| $work:expr) => {
        match $crate::vector::Instructions::vectors($instructions) {
            Some($vectors) => $crate::vector::Lanes::run(
                $vectors,
                #[inline(always)]
                move || $work,
            ),
            None => {
                let $vectors = $crate::vector::Portable;
                $crate::vector::Lanes::<8>::run($vectors, move || $work)
            }
        }
    };
}

impl std::fmt::Display for Instructions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{:?}", self.0).to_ascii_lowercase())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::Random;

    /// Half of them are values at which signs, carries and ties matter.
    fn bytes<const N: usize>(random: &mut Random) -> [u8; N] {
        std::array::from_fn(|_| match random.index(2) {
            0 => [0, 1, 0x7f, 0x80, 0xff][random.index(5)],
            _ => random.below(256) as u8,
        })
    }

    fn check_bytewise<const N: usize>(vectors: impl Vectors, random: &mut Random) {
        let (a, b, table) = (bytes::<N>(random), bytes(random), bytes(random));
        assert_eq!(vectors.add(a, b), Portable.add(a, b));
        assert_eq!(vectors.sub(a, b), Portable.sub(a, b));
        assert_eq!(vectors.min(a, b), Portable.min(a, b));
        assert_eq!(vectors.at_least(a, b), Portable.at_least(a, b));
        assert_eq!(vectors.and(a, b), Portable.and(a, b));
        assert_eq!(vectors.and_not(a, b), Portable.and_not(a, b));
        assert_eq!(vectors.or(a, b), Portable.or(a, b));
        assert_eq!(vectors.shuffle(table, a), Portable.shuffle(table, a));
    }

    fn check_words<const N: usize>(vectors: impl Lanes<N>, random: &mut Random) {
        use WordOperation::*;
        // Half of them are small, as shifts and indexes are.
        let mut words = || -> [u32; N] {
            std::array::from_fn(|_| match random.index(2) {
                0 => random.below(40) as u32,
                _ => u32::from_le_bytes(bytes(random)),
            })
        };
        let [a, b, c] = [words(), words(), words()];
        for operation in [Add, Sub, Mul, And, Or, Xor, ShiftLeft, ShiftRight] {
            assert_eq!(vectors.on_words(operation, a, b), Portable.on_words(operation, a, b));
        }
        let (own, by) = (Words::new(vectors, a), b[0] % 32);
        assert_eq!(
            [(own << by).lanes, (own >> by).lanes],
            [a.map(|it| it << by), a.map(|it| it >> by)]
        );
        assert_eq!(own.count_ones().lanes, a.map(u32::count_ones));
        assert_eq!(own.pick(*b.first_chunk().unwrap()).lanes, a.map(|index| b[index as usize % 8]));
        let choice = Words::new(vectors, b).top_bits();
        let chosen = Vec::from_iter((0..N).filter(|&at| b[at] >> 31 == 1).map(|at| a[at]));
        assert_eq!(own.compress(choice).lanes[..choice.count_ones() as usize], chosen);

        let table = [a, b, c].concat();
        let read = |index: u32, len: usize| (index as usize).min(len - 1);
        assert_eq!(own.gather(&table).lanes, a.map(|index| table[read(index, 3 * N)]));
        let bytes = Vec::from_iter(table.iter().map(|&word| word as u8));
        assert_eq!(own.gather(&bytes).lanes, a.map(|index| bytes[read(index, 3 * N)].into()));
        let pairs = own.gather_pairs(table.as_chunks().0).map(|it| it.lanes);
        assert_eq!(
            pairs,
            [0, 1].map(|half| a.map(|index| table[2 * read(index, 3 * N / 2) + half]))
        );
    }

    fn check_operations(vectors: impl Vectors, random: &mut Random) {
        check_bytewise::<16>(vectors, random);
        check_bytewise::<32>(vectors, random);
        let a = bytes(random);
        for bit in 0..8 {
            let expected = (0..16).map(|at| usize::from(a[at] >> bit & 1) << at).sum();
            assert_eq!(vectors.bit_mask(a, bit), expected);
        }
        check_words(vectors, random);
        check_words::<16>(Portable, random);
        let (a, b) = (bytes(random), bytes(random));
        let nonzero = (0..32).map(|at| u32::from(a[at] != 0) << at).sum();
        assert_eq!(vectors.nonzero_mask(a), nonzero);
        let words = Portable.add_words(a, b);
        assert_eq!(vectors.add_words(a, b), words);
        let sums = std::array::from_fn(|_| u64::from_le_bytes(bytes(random)));
        assert_eq!(vectors.add_products(sums, words), Portable.add_products(sums, words));
    }

    #[test]
    fn each_operation_agrees_with_the_portable_one() {
        for instructions in Instructions::available() {
            for mut random in (0..1000).map(Random::new) {
                with_vectors!(instructions, |vectors| check_operations(vectors, &mut random));
            }
            #[cfg(target_arch = "x86_64")]
            if let Some(lanes) = instructions.sixteen_lanes() {
                (0..1000).for_each(|seed| check_words(lanes, &mut Random::new(seed)));
            }
        }
    }

    /// The kernels' tests take each set that is available, and so pass without the others.
    #[test]
    fn the_sets_that_go_untested_are_named() {
        let sets = Vec::from_iter(Instructions::available().map(|it| it.to_string()));
        if !IS_DETECTED {
            let expected: &[&str] = cfg_select! {
                // Without `+simd128` the other tests would compare the portable code with itself.
                target_arch = "wasm32" => &["portable", "simd128"],
                all(target_arch = "aarch64", target_endian = "little") => &["portable", "neon"],
                _ => &["portable"],
            };
            return assert_eq!(sets, expected);
        }
        assert_eq!(sets, ["portable", "avx2", "avx512"][..sets.len()]);
        let skipped = match sets.len() {
            1 => "AVX2 and AVX-512 kernels",
            2 => "AVX-512 kernels",
            #[cfg(target_arch = "x86_64")]
            _ if Instructions::best().sixteen_lanes().is_none() => "kernels of sixteen lanes",
            _ => return,
        };
        // The harness would capture `eprintln!`.
        let notice = format!("\nSKIPPED: this processor cannot test the {skipped}\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
}
