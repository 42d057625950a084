//! Seeded randomness that never changes.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// Random numbers that a seed fixes on every platform and in every version.
///
/// The generator is PCG XSL RR 128/64. The draws are defined here, because general libraries
/// reserve the right to change theirs.
#[derive(Clone, Debug)]
pub struct Random(Pcg64);

impl Random {
    /// The sequence of `seed`.
    pub fn new(seed: u64) -> Self {
        // An odd multiplier spreads neighbouring seeds over the whole state.
        const SPREAD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
        Self(Pcg64::new(SPREAD.wrapping_mul(u128::from(seed) + 1), 0))
    }

    /// A uniform number below `bound`; 0 if `bound` is 0.
    pub fn below(&mut self, bound: u64) -> u64 {
        // Redrawing the few products that would favour some results removes all bias.
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// A uniform index into a list of `len` items; 0 if there are none.
    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// A uniform number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`, each as likely as another.
    pub fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.index(items.len())).copied()
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
