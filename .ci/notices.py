"""Writes the licence notices of the crates that the npm and Python packages link. `--check` only compares them."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SYSTEMS = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
# Each package's folder, its crates, and the targets that it is built for.
PACKAGES = [
    ("crates/taquin-wasm/npm", ["taquin-wasm", "taquin-unpack"], ["wasm32-unknown-unknown"]),
    ("crates/taquin-python", ["taquin-python"], SYSTEMS),
]
HEADING = """\
This package is built with the software below, whose licences ask that these notices go with it.
Where a crate offers a choice of licences that includes MIT, that one is taken.
"""


def cargo(*arguments: str) -> str:
    return subprocess.run(
        ["cargo", *arguments, "--locked"], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def linked(crates: list[str], targets: list[str]) -> set[tuple[str, str]]:
    """The name and the version of each crate whose code can end up in these."""
    options = [f"--package={crate}" for crate in crates] + [f"--target={target}" for target in targets]
    lines = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *options).splitlines()
    return {(words[0], words[1].removeprefix("v")) for words in map(str.split, lines) if words}


def notice(crate: dict[str, Any]) -> str:
    folder, licence = Path(crate["manifest_path"]).parent, crate["license"]
    files = sorted(it for it in folder.iterdir() if it.name.upper().startswith(("LICEN", "COPYING", "NOTICE")))
    mit = [it for it in files if "MIT" in it.name.upper()]
    chosen = mit if mit and " AND " not in licence else files
    if not chosen:
        return f"Licence: {licence}. The crate has no copy of it; see {crate['repository']}"
    return "\n\n".join(it.read_text(encoding="utf-8").strip() for it in chosen)


def main() -> None:
    listed = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    known = {(it["name"], it["version"]): it for it in listed if it["source"]}
    for folder, crates, targets in PACKAGES:
        users: dict[str, set[str]] = defaultdict(set)
        for key in sorted(linked(crates, targets) & known.keys()):
            users[notice(known[key])].add(key[0])
        # The toolchain may come without its licence files. The crate libc has the same owner and licence.
        users[notice(next(it for it in listed if it["name"] == "libc"))].add("the Rust standard library")
        rule = "=" * 80
        sections = [f"{rule}\n{', '.join(sorted(names))}\n{rule}\n\n{text}\n" for text, names in users.items()]
        path, wanted = ROOT / folder / "THIRD-PARTY-NOTICES", "\n".join([HEADING, *sections])
        if "--check" not in sys.argv:
            path.write_text(wanted, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != wanted:
            sys.exit(f"{path} is out of date; run python3 .ci/notices.py")


if __name__ == "__main__":
    main()
