//! Making the static site.

use std::fs;
use std::path::Path;

use crate::{Failure, package};

/// Writes the page to `out`, and the npm package to `out/taquin`.
pub(crate) fn site(out: &Path) -> Result<(), Failure> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = here.join("../..");
    let folder = out.join("taquin");
    fs::create_dir_all(&folder)?;
    package::write_scripts(&root, &folder)?;
    copy_files(&root.join("crates/taquin-wasm/npm"), &folder)?;
    fs::copy(root.join("LICENSE"), folder.join("LICENSE"))?;
    copy_files(&here.join("page"), out)
}

fn copy_files(from: &Path, to: &Path) -> Result<(), Failure> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        fs::copy(entry.path(), to.join(entry.file_name()))?;
    }
    Ok(())
}
