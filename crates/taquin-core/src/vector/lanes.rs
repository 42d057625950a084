//! The operations on 32-bit words, which kernels reach through [`Words`](super::Words).

/// As [`std::array::from_fn`], which a build for size would not unroll.
#[inline(always)]
fn eight<T>(lane: impl Fn(usize) -> T) -> [T; 8] {
    [lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)]
}

/// The same for eight lanes or sixteen. Inlined without optimising, it makes kernels too large to compile.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn unrolled<T: Copy + Default, const N: usize>(lane: impl Fn(usize) -> T) -> [T; N] {
    const { assert!(N == 8 || N == 16, "a vector has 8 or 16 words") };
    let mut vector = [T::default(); N];
    for (part, lanes) in vector.as_chunks_mut().0.iter_mut().enumerate() {
        *lanes = eight(
            #[inline(always)]
            |at| lane(8 * part + at),
        );
    }
    vector
}

/// What [`Lanes::on_words`] does to each pair of words.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum WordOperation {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    /// All the second words must be the same, and below 32.
    ShiftAllLeft,
    /// Likewise.
    ShiftAllRight,
}

/// The highest index of a gather in `table`, which must not be empty.
#[inline(always)]
pub(super) fn last_index<T>(table: &[T]) -> u32 {
    table.len().checked_sub(1).expect("a gather has a table").try_into().unwrap_or(u32::MAX)
}

/// For each choice of lanes, their numbers in a nibble each, the first lowest.
static CHOSEN_FIRST: [u32; 256] = {
    let mut orders = [0; 256];
    let mut choice = 1usize;
    while choice < 256 {
        orders[choice] = orders[choice & (choice - 1)] << 4 | choice.trailing_zeros();
        choice += 1;
    }
    orders
};

/// Operations on `N` words at once, where `N` is 8 or 16. Holding a value proves that this processor has
/// its instructions.
///
/// The provided methods are plain Rust, and define the results. An instruction set overrides them.
pub trait Lanes<const N: usize>: Copy {
    /// Runs `work`. If it is `#[inline(always)]`, it is compiled for these instructions.
    ///
    /// It is a call, so that code which chooses between two implementations stays small.
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// See [`Words`](super::Words).
    #[inline(always)]
    fn on_words(self, operation: WordOperation, a: [u32; N], b: [u32; N]) -> [u32; N] {
        unrolled(
            #[inline(always)]
            |at| match operation {
                WordOperation::Add => a[at].wrapping_add(b[at]),
                WordOperation::Sub => a[at].wrapping_sub(b[at]),
                WordOperation::Mul => a[at].wrapping_mul(b[at]),
                WordOperation::And => a[at] & b[at],
                WordOperation::Or => a[at] | b[at],
                WordOperation::Xor => a[at] ^ b[at],
                WordOperation::ShiftLeft | WordOperation::ShiftAllLeft => {
                    a[at].unbounded_shl(b[at])
                }
                WordOperation::ShiftRight | WordOperation::ShiftAllRight => {
                    a[at].unbounded_shr(b[at])
                }
            },
        )
    }

    /// See [`Words::count_ones`](super::Words::count_ones).
    #[inline(always)]
    fn count_ones(self, words: [u32; N]) -> [u32; N] {
        unrolled(|at| words[at].count_ones())
    }

    /// See [`Words::top_bits`](super::Words::top_bits).
    #[inline(always)]
    fn top_bits(self, words: [u32; N]) -> u16 {
        let bits: [u16; N] = unrolled(|at| ((words[at] >> 31) as u16) << at);
        bits.as_chunks()
            .0
            .iter()
            .fold(0, |all, [a, b, c, d, e, f, g, h]| all | a | b | c | d | e | f | g | h)
    }

    /// See [`Words::compress`](super::Words::compress).
    #[inline(always)]
    fn compress(self, words: [u32; N], choice: u16) -> [u32; N] {
        if N > 8 {
            let mut chosen = (0..N).filter(|at| choice >> at & 1 == 1);
            return words.map(|_| chosen.next().map_or(0, |at| words[at]));
        }
        let order = [CHOSEN_FIRST[usize::from(choice as u8)]; N];
        let indexes = self.on_words(WordOperation::ShiftRight, order, unrolled(|at| 4 * at as u32));
        self.pick(eight(|at| words[at]), indexes)
    }

    /// See [`Words::pick`](super::Words::pick).
    #[inline(always)]
    fn pick(self, table: [u32; 8], indexes: [u32; N]) -> [u32; N] {
        unrolled(|at| table[indexes[at] as usize % 8])
    }

    /// See [`Words::gather`](super::Words::gather).
    #[inline(always)]
    fn gather<T: Copy + Into<u32>>(self, table: &[T], indexes: [u32; N]) -> [u32; N] {
        let last = last_index(table);
        unrolled(|at| table[indexes[at].min(last) as usize].into())
    }

    /// See [`Words::gather_pairs`](super::Words::gather_pairs).
    #[inline(always)]
    fn gather_pairs(self, table: &[[u32; 2]], indexes: [u32; N]) -> [[u32; N]; 2] {
        let last = last_index(table);
        let pairs: [[u32; 2]; N] = unrolled(|at| table[indexes[at].min(last) as usize]);
        [unrolled(|at| pairs[at][0]), unrolled(|at| pairs[at][1])]
    }
}
