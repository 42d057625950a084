//! What a block goes through, in plain Rust.

use super::{BLOCK, Block, HALF};

/// The three steps that a block goes through. Every version gives the same result.
pub(super) trait Instructions: Copy {
    /// The bytes of `parent` at `sources`. `halves` and `controls` say the same for shuffles.
    fn gather<'a>(
        self,
        parent: &[Block],
        sources: impl Fn() -> &'a [u16; BLOCK],
        halves: &[[u8; HALF]],
        controls: &[Block],
    ) -> Block;

    /// Adds `twists` to the bytes that are below their moduli, and wraps round.
    fn twist(self, block: Block, twists: &Block, moduli: &Block) -> Block;

    /// Adds the products of neighbouring 32-bit words, each offset by its key. This is the NH hash
    /// of Black and others (1999).
    fn mix(self, sums: [u64; 4], block: Block, key: &Block) -> [u64; 4];
}

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Instructions for Portable {
    #[inline(always)]
    fn gather<'a>(
        self,
        parent: &[Block],
        sources: impl Fn() -> &'a [u16; BLOCK],
        _: &[[u8; HALF]],
        _: &[Block],
    ) -> Block {
        let bytes: &[u8] = bytemuck::cast_slice(parent);
        let sources = sources();
        // The remainder changes nothing, but spares small positions a check of the bounds.
        let within = |source: u16| match bytes.len().is_power_of_two() {
            true => usize::from(source) % bytes.len(),
            false => usize::from(source),
        };
        Block(std::array::from_fn(|at| bytes[within(sources[at])]))
    }

    #[inline(always)]
    fn twist(self, block: Block, twists: &Block, moduli: &Block) -> Block {
        Block(std::array::from_fn(|at| {
            let byte = block.0[at];
            let room = moduli.0[at].wrapping_sub(twists.0[at]);
            let twisted =
                if byte < room { byte.wrapping_add(twists.0[at]) } else { byte.wrapping_sub(room) };
            if byte < moduli.0[at] { twisted } else { byte }
        }))
    }

    #[inline(always)]
    fn mix(self, sums: [u64; 4], block: Block, key: &Block) -> [u64; 4] {
        let [words, keys] = [block, *key].map(bytemuck::cast::<Block, [u32; 8]>);
        let word = |at: usize| u64::from(words[at].to_le().wrapping_add(keys[at].to_le()));
        std::array::from_fn(|pair| sums[pair].wrapping_add(word(2 * pair) * word(2 * pair + 1)))
    }
}
