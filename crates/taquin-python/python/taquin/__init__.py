"""Optimal solvers and exact training data for sliding tiles, Rubik's cube and any permutation puzzle.

>>> import taquin
>>> puzzle = taquin.Tiles("3x3")
>>> puzzle.solve("8 6 7/2 5 4/3 0 1").cost
31
>>> puzzle.distances(puzzle.random_walks(count=3, steps=5, seed=1))
array([5, 5, 5])

`Tiles`, `Cube` and `Puzzle` all have the methods of `BasePuzzle`. A state is a text or a row of integers, and
a batch has a row for each state. `Method` and `Limits` list the keywords of a search.
"""

import os

from . import _native
from ._base import BasePuzzle, Labels
from ._native import Notice, Stopped
from ._outcome import Outcome, Verdict
from ._progress import Progress
from ._puzzles import Cube, Puzzle, Suite, Tiles, suite
from ._reports import Accuracy, Plot, Report
from ._rows import Rows, State, States
from ._settings import Heuristic, Limits, Method, Search

__all__ = [
    "Accuracy",
    "BasePuzzle",
    "Cube",
    "Heuristic",
    "Labels",
    "Limits",
    "Method",
    "Notice",
    "Outcome",
    "Plot",
    "Progress",
    "Puzzle",
    "Report",
    "Rows",
    "Search",
    "State",
    "States",
    "Stopped",
    "Suite",
    "Tiles",
    "Verdict",
    "suite",
]

__version__ = _native.VERSION

# Windows has no fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.after_fork)
