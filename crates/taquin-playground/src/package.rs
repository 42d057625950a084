//! The npm package's scripts. Each holds its module, and imports nothing.

use std::fs;
use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use lzma_rust2::{LzmaOptions, LzmaWriter};

use crate::Failure;
use crate::module::Module;

/// Each entry point's name, and the crate that is its module.
const ENTRIES: [(&str, &str); 2] = [("taquin", "taquin-wasm"), ("tiles", "taquin-wasm-tiles")];
/// Bundlers keep a comment that begins so.
const BANNER: &str =
    "/*! taquin, under the MIT licence. Its package has LICENSE and THIRD-PARTY-NOTICES. */";

/// Writes each entry point to `folder`, for `import` and for `require`, with its types.
pub(crate) fn write_scripts(root: &Path, folder: &Path) -> Result<(), Failure> {
    let unpacker = Module::build(root, "taquin-unpack")?;
    let classes = fs::read_to_string(root.join("crates/taquin-wasm/src/classes.js"))?;
    for (entry, source) in ENTRIES {
        let module = Module::build(root, source)?;
        let names = class_names(&module.types);
        let script = [
            format!("{BANNER}\n\"use strict\";"),
            function("bind", &module.bindings),
            function("bindUnpacker", &unpacker.bindings),
            format!("const CLASS_NAMES = {names:?};"),
            format!("const UNPACKER = \"{}\";", hex::encode(&unpacker.bytes)),
            format!("const PACKED = \"{}\";", BASE64_STANDARD.encode(packed(&module.bytes)?)),
            format!("const UNPACKED_LENGTH = {};", module.bytes.len()),
            without_comments(&classes),
        ]
        .join("\n");

        let exported = format!("export const {{ {} }} = classes;", names.join(", "));
        let required =
            Vec::from_iter(names.iter().map(|it| format!("exports.{it} = classes.{it};")));
        let required = required.join("\n") + "\nexports.__esModule = true;";
        for (extension, text) in [
            ("js", format!("{script}\n{exported}\nexport default init;\n")),
            ("cjs", format!("{script}\n{required}\nexports.default = init;\n")),
            ("d.ts", module.types.clone()),
            ("d.cts", module.types.clone()),
        ] {
            fs::write(folder.join(format!("{entry}.{extension}")), text)?;
        }
    }
    Ok(())
}

fn class_names(types: &str) -> Vec<&str> {
    types.lines().filter_map(|it| it.strip_prefix("export class ")?.strip_suffix(" {")).collect()
}

/// `bindings` as a function, so that each call has variables of its own.
fn function(name: &str, bindings: &str) -> String {
    format!("function {name}() {{\n{}\nreturn wasm_bindgen;\n}}", without_comments(bindings))
}

/// Drops indentation, and the lines that hold only a comment. The types have the same docs.
fn without_comments(script: &str) -> String {
    let is_comment = |line: &str| {
        let has_no_code = line.split_once("*/").is_none_or(|(_, rest)| rest.is_empty());
        line.starts_with("//") || (line.starts_with('*') || line.starts_with("/*")) && has_no_code
    };
    Vec::from_iter(script.lines().map(str::trim).filter(|line| !is_comment(line))).join("\n")
}

fn packed(bytes: &[u8]) -> Result<Vec<u8>, Failure> {
    let mut options = LzmaOptions::with_preset(9);
    options.dict_size = bytes.len().next_power_of_two().try_into()?;
    // WebAssembly's instructions are not aligned, so a byte's place says nothing of it.
    options.pb = 0;
    options.nice_len = LzmaOptions::NICE_LEN_MAX;
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}
