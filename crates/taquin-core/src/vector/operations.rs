//! The operations that vector kernels are written in, and what each means.

use super::lanes::Lanes;

/// As [`std::array::from_fn`], which is not always inlined, and is then not vectorised.
#[inline(always)]
fn lanes<T: Copy + Default, const N: usize>(lane: impl Fn(usize) -> T) -> [T; N] {
    let mut vector = [T::default(); N];
    for (at, value) in vector.iter_mut().enumerate() {
        *value = lane(at);
    }
    vector
}

/// Operations on vectors of `N` bytes, where `N` is 16 or 32. Holding a value proves that this
/// processor has its instructions.
///
/// The provided methods are plain Rust, and define the results. An instruction set overrides them.
pub trait Vectors: Lanes<8> {
    /// Whether [`shuffle`](Self::shuffle) is an instruction. If not, a kernel does better to move
    /// only the bytes that it needs, one at a time.
    const HAS_SHUFFLE: bool = false;

    /// `table[index % 16]` for each index below 128, and 0 for the others.
    #[inline(always)]
    fn shuffle<const N: usize>(self, table: [u8; 16], indexes: [u8; N]) -> [u8; N] {
        lanes(|at| if indexes[at] < 128 { table[usize::from(indexes[at] % 16)] } else { 0 })
    }

    /// The wrapping sums.
    #[inline(always)]
    fn add<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanes(|at| a[at].wrapping_add(b[at]))
    }

    /// The wrapping differences.
    #[inline(always)]
    fn sub<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanes(|at| a[at].wrapping_sub(b[at]))
    }

    /// The lesser of each pair.
    #[inline(always)]
    fn min<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanes(|at| a[at].min(b[at]))
    }

    /// 255 where `a >= b`, and 0 elsewhere.
    #[inline(always)]
    fn at_least<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanes(|at| if a[at] >= b[at] { u8::MAX } else { 0 })
    }

    /// `a & b`.
    #[inline(always)]
    fn and<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanes(|at| a[at] & b[at])
    }

    /// `a & !b`.
    #[inline(always)]
    fn and_not<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanes(|at| a[at] & !b[at])
    }

    /// `a | b`.
    #[inline(always)]
    fn or<const N: usize>(self, a: [u8; N], b: [u8; N]) -> [u8; N] {
        lanes(|at| a[at] | b[at])
    }

    /// Bit `bit`, from 0 to 7, of each `bytes[n]`, as bit `n` of the result.
    #[inline(always)]
    fn bit_mask(self, bytes: [u8; 16], bit: u32) -> usize {
        const LOW_BITS: u64 = 0x0101_0101_0101_0101;
        // Multiplying by this takes the low bit of byte `n` to bit `56 + n`, with no carries.
        const TO_TOP_BYTE: u64 = 0x0102_0408_1020_4080;
        let gather =
            |half: u64| ((half >> bit & LOW_BITS).wrapping_mul(TO_TOP_BYTE) >> 56) as usize;
        let both = u128::from_le_bytes(bytes);
        gather(both as u64) | gather((both >> 64) as u64) << 8
    }

    /// Whether `bytes[n]` is not 0, as bit `n` of the result.
    #[inline(always)]
    fn nonzero_mask(self, bytes: [u8; 32]) -> u32 {
        let flags = self.min(bytes, [1; 32]);
        let half = |at: usize| self.bit_mask(flags.as_chunks().0[at], 0) as u32;
        half(0) | half(1) << 16
    }

    /// The wrapping sums of `a` and `b` as little-endian 32-bit words.
    #[inline(always)]
    fn add_words(self, a: [u8; 32], b: [u8; 32]) -> [u32; 8] {
        let word = |bytes: &[u8; 32], at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]);
        lanes(|at| word(&a, at).wrapping_add(word(&b, at)))
    }

    /// `sums[n] + words[2 * n] * words[2 * n + 1]`. The products are exact, and the sums wrap.
    #[inline(always)]
    fn add_products(self, sums: [u64; 4], words: [u32; 8]) -> [u64; 4] {
        lanes(|at| sums[at].wrapping_add(u64::from(words[2 * at]) * u64::from(words[2 * at + 1])))
    }
}

/// [`Vectors`] in plain Rust, for any processor.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Vectors for Portable {}

impl<const N: usize> Lanes<N> for Portable {}
