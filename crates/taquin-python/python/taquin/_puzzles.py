"""The three kinds of puzzle."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._base import BasePuzzle, seed_of
from ._rows import Rows, States
from ._settings import Limits

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _listed(value: str | ArrayLike, separator: str) -> str:
    return value if isinstance(value, str) else separator.join(map(str, np.ravel(value)))


class Tiles(BasePuzzle):
    """A sliding-tile puzzle. A row is the tile in each cell, row by row, with 0 for the blank.

    size: rows and columns, as "4x4" or (4, 4).
    goal: "last", "first" or "snail", for the blank's place; or a board, which may repeat tiles or have letters.
    moves: where the blank may step: any of U, D, L, R, UL, UR, DL and DR.
    metric: "single", or "multi", where a slide of several tiles is one move.
    costs: what moving a tile costs: "unit", "heavy" (its number), "inverse", or a list.

    A state may also be a grid, or a text such as "8 6 7/2 5 4/3 0 1". The built-in heuristics include
    "hamming", "manhattan", "linear-conflict", "walking-distance", "pdb-small" and "pdb-large".
    """

    def __init__(
        self,
        size: str | tuple[int, int] = "4x4",
        goal: str | ArrayLike = "last",
        *,
        moves: str | Sequence[str] = "U,D,L,R",
        metric: str = "single",
        costs: str | Sequence[int] = "unit",
    ) -> None:
        rules = {"goal": _listed(goal, " "), "moves": _listed(moves, ","), "metric": metric}
        super().__init__({"size": _listed(size, "x"), **rules, "costs": _listed(costs, ",")})

    def _build(self) -> _native.Puzzle:
        return _native.Puzzle.tiles([self._arguments[name] for name in ("size", "goal", "moves", "metric", "costs")])

    @property
    def shape(self) -> tuple[int, int]:
        """The board's rows and columns."""
        rows, columns = self._layout.shapes[-1]
        return rows, columns

    def scramble(
        self, *, seed: SupportsIndex | None = None, distance: int | None = None, **limits: Unpack[Limits]
    ) -> str:
        """A uniformly random solvable board, or one whose cheapest solution costs just `distance`."""
        return self._current.scramble(seed_of(seed), self._keywords({"distance": distance, **limits}))


class Cube(BasePuzzle):
    """Rubik's cube. A row is 8 corners and then 12 edges, each a number below 24.

    goal: "solved"; a cube to reach; or the pieces that matter, such as "cross" or "f2l". With another goal
        than "solved" there are no walks, and only the cube's own algorithms.
    metric: "half", or "quarter", where R2 costs 2.

    A state may also be a scramble such as "R U R' F2", or 54 facelets in the order URFDLB. A random cube's
    optimal solution takes seconds or minutes, and the algorithm "two-phase" finds 20 turns in milliseconds. The
    built-in heuristics are "manhattan", "korf", "pdb-small" and "pdb-large".
    """

    def __init__(self, goal: str = "solved", *, metric: str = "half") -> None:
        super().__init__({"goal": goal, "metric": metric})

    def _build(self) -> _native.Puzzle:
        return _native.Puzzle.cube(**self._arguments)


class Rules(TypedDict, total=False):
    """The keywords that `Puzzle` describes."""

    goal: str | None
    moves: str | None
    metric: str | None
    type: str | None


class Puzzle(BasePuzzle):
    """Any puzzle that is given by its moves. A row is the piece in each slot, counted from 0.

    definition: the text of a .tws file, GAP, KPuzzle JSON, CayleyPy's JSON or Santa 2023's puzzle_info.csv;
        or lines such as "A = (1 2 3)(4 5)". JSON may be a dictionary, such as {"generators": [[1, 0, 2], [1, 2, 0]]}.
    goal: another goal: the colour of each sticker, or a KPuzzle pattern.
    moves: the only ones that solutions may use, such as "A,B2".
    metric: "powers", where R, R2 and R' are one move each, or "steps".
    type: which puzzle of a puzzle_info.csv.

    Where a definition's stickers make up larger pieces, a row is shorter than its lists of stickers.
    `from_stickers` and `stickers` convert between the two.

    A state may also be a text: moves, cycles, or pieces as the definition numbers them. The built-in heuristics
    are "auto" and "none". The algorithm "phases" gives a short solution and no proof.
    """

    def __init__(self, definition: str | bytes | Mapping[str, Any], **rules: Unpack[Rules]) -> None:
        if isinstance(definition, Mapping):
            definition = json.dumps(dict(definition), default=lambda array: np.asarray(array).tolist())
        if isinstance(definition, str) and any(symbol in definition for symbol in "\n=({"):
            definition = definition.encode()
        if not isinstance(definition, bytes):
            raise ValueError(
                'give the text of a definition, or {"generators": permutations}; '
                "Puzzle.read takes a path, and Puzzle.named a name"
            )
        self._define(definition, rules)

    @classmethod
    def named(cls, name: str, **rules: Unpack[Rules]) -> Puzzle:
        """One of the families "pancake:N", "burnt-pancake:N" and "topspin:N,K"."""
        puzzle = cls.__new__(cls)
        puzzle._define(str(name), rules)
        return puzzle

    @classmethod
    def read(cls, path: str | PathLike[str], **rules: Unpack[Rules]) -> Puzzle:
        """The puzzle that a file defines."""
        return cls(Path(path).read_bytes(), **rules)

    def from_stickers(self, lists: ArrayLike) -> Rows:
        """The rows of a batch whose states list each sticker's colour, as the definition names them."""
        count, colours = self._sticker_count(), np.asarray(lists)
        if colours.ndim != 2:
            raise ValueError(f"a batch of stickers has the shape (states, {count}), not {colours.shape}")
        return self.rows([f"[{_listed(state, ',')}]" for state in colours])

    def stickers(self, states: States) -> NDArray[Any]:
        """`[states, stickers]`: the colour of each, as the definition names them. They are integers if all can be."""
        count = self._sticker_count()
        colours = np.array([re.split("[ ,;]+", text.strip("[]")) for text in self.texts(states)]).reshape(-1, count)
        with suppress(ValueError, OverflowError):
            numbers = colours.astype(np.int64)
            return numbers if (numbers.astype(str) == colours).all() else colours
        return colours

    def _sticker_count(self) -> int:
        if self._layout.stickers is None:
            raise ValueError("this puzzle's definition has pieces, not stickers")
        return self._layout.stickers

    def _define(self, source: str | bytes, rules: Rules) -> None:
        """`source` is a family's name, or a file's bytes."""
        for name in rules.keys() - Rules.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {name!r}")
        super().__init__({"source": source, **rules})

    def _build(self) -> _native.Puzzle:
        rules = [self._arguments.get(name) for name in ("goal", "moves", "metric", "type")]
        return _native.Puzzle.defined(self._arguments["source"], rules)

    def __repr__(self) -> str:
        source = self._arguments["source"]
        name = f" {source}" if isinstance(source, str) else ""
        return f"<Puzzle{name} with {self.row_len} pieces and {len(self.moves)} moves>"


class Suite(NamedTuple):
    """Published boards. Solve them with this `puzzle`, which has their size and their goal."""

    puzzle: Tiles
    states: Rows
    distances: NDArray[np.int64]
    ids: list[str]


def suite(name: str) -> Suite:
    """The boards of "korf100", "korf-felner50" or "antipodes17"."""
    boards = _native.suite(name)
    puzzle = Tiles(boards[0]["size"], boards[0]["goal"] or "last")
    distances = np.array([it["length"] for it in boards], np.int64)
    return Suite(puzzle, puzzle.rows([it["board"] for it in boards]), distances, [it["id"] for it in boards])
