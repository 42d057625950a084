"""The guide, the docstrings and the example run as they stand."""

import doctest
import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path

import pytest

import taquin

CRATE = Path(__file__).parents[1]
ROOT = CRATE.parents[1]


@pytest.mark.parametrize("page", [ROOT / "docs/python.md", ROOT / "README.md", CRATE / "README.md"])
def test_snippets(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    snippets = re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    assert snippets
    names = {}
    for snippet in snippets:
        if "torch" not in snippet:
            exec(snippet, names)


def test_docstrings():
    result = doctest.testmod(taquin)
    assert result.attempted > 0 == result.failed
    for kind in taquin.BasePuzzle, taquin.Tiles, taquin.Puzzle, taquin.Report, taquin.Accuracy:
        assert all(it.__doc__ for name, it in vars(kind).items() if not name.startswith("_"))


def test_the_example_learns(tmp_path):
    command = [sys.executable, ROOT / "examples/neural_network.py", "--quick", tmp_path]
    errors = dict(re.findall(r"(\w+): off by ([\d.]+)", subprocess.check_output(command, text=True)))
    assert float(errors["network"]) < float(errors["manhattan"]) / 2
    summary = taquin.Report.read(tmp_path / "runs.csv").summary
    assert [(it["solved"], it["faults"]) for it in summary] == [(5, 0)] * 3


def test_the_wheel_has_its_dependencies_notices():
    (notices,) = (it for it in importlib.metadata.files("taquin") if it.name == "THIRD-PARTY-NOTICES")
    assert "pyo3" in notices.read_text(encoding="utf-8")
