//! What users stored with any release opens whole.

mod first;
#[cfg(all(feature = "cache", feature = "cube", feature = "puzzle", feature = "serde"))]
mod second;
