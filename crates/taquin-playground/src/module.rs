//! Compiling a crate to WebAssembly, and generating its bindings.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use wasm_bindgen_cli_support::Bindgen;

use crate::Failure;

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "web";
/// Cargo drops these if `RUSTFLAGS` is set, which is the way to a module for engines without vectors. The
/// second keeps large `#[inline]` functions from being copied.
const FLAGS: &str = "target.wasm32-unknown-unknown.rustflags = \
    ['-Ctarget-feature=+simd128', '-Cllvm-args=-inlinehint-threshold=120']";

pub(crate) struct Module {
    pub(crate) bytes: Vec<u8>,
    /// A script that defines `wasm_bindgen`.
    pub(crate) bindings: String,
    /// The exports, as a TypeScript module.
    pub(crate) types: String,
}

impl Module {
    /// Builds the crate `name` of the workspace at `root`.
    pub(crate) fn build(root: &Path, name: &str) -> Result<Self, Failure> {
        let compiled = compile(root, name)?;
        let bindgen = || {
            let mut bindgen = Bindgen::new();
            bindgen.input_path(&compiled).typescript(true);
            bindgen.remove_name_section(true).remove_producers_section(true);
            bindgen
        };
        let mut script = bindgen().no_modules(true)?.generate_output()?;
        // Only for a bundler do the types leave out the loader, which the package replaces.
        let for_bundler = bindgen().bundler(true)?.generate_output()?;
        Ok(Self {
            bytes: script.wasm_mut().emit_wasm(),
            bindings: script.js().into(),
            types: for_bundler.ts().ok_or("wasm-bindgen gave no types")?.into(),
        })
    }
}

/// Says where the module is.
fn compile(root: &Path, name: &str) -> Result<PathBuf, Failure> {
    let target_folder = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
    let status = Command::new(env!("CARGO"))
        .args(["build", "--package", name, "--target", TARGET, "--profile", PROFILE])
        .args(["--config", FLAGS])
        .arg("--manifest-path")
        .arg(root.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(&target_folder)
        .status()?;
    if !status.success() {
        return Err(format!("{name} did not compile; it needs `rustup target add {TARGET}`").into());
    }
    Ok(target_folder.join(TARGET).join(PROFILE).join(name.replace('-', "_") + ".wasm"))
}
