//! The npm package carries its module in LZMA, which is a fifth smaller than gzip makes it. JavaScript has no
//! decoder for that, so this small module comes with it.

use lzma_rust2::{Action, LzmaStream};
use wasm_bindgen::prelude::wasm_bindgen;

/// The `length` bytes that the `.lzma` stream `packed` holds, or nothing if it is damaged.
#[wasm_bindgen]
pub fn unpack(packed: &[u8], length: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; length];
    let done = LzmaStream::new_mem_limit(u32::MAX, None)
        .process(packed, &mut bytes, Action::Finish)
        .ok()?;
    (done.bytes_produced == length).then_some(bytes)
}
