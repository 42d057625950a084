"""What every puzzle can do."""

from __future__ import annotations

import secrets
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import compress
from operator import index
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._function import Function
from ._outcome import Outcome, Verdict
from ._progress import Line, listener
from ._reports import Accuracy, Report
from ._rows import Layout, Rows, State, States
from ._settings import Heuristic, Limits, Method, Search, Tables

if TYPE_CHECKING:
    from typing_extensions import Unpack

Moves: TypeAlias = str | Iterable[str | SupportsIndex]
Value = TypeVar("Value")


class Labels(NamedTuple):
    """What is proved of a batch of states.

    distances: the cost of each one's cheapest solution.
    optimal_moves: `[states, moves]`: whether each move begins such a solution.
    """

    distances: NDArray[np.int64]
    optimal_moves: NDArray[np.bool_]


def _natural(name: str, value: Any) -> int:
    """`value`, which the native module takes as a `u64`."""
    with suppress(TypeError):
        if 0 <= index(value) < 2**64:
            return index(value)
    raise ValueError(f"{name} is an integer from 0 to 2**64 - 1, not {value!r}")


def seed_of(seed: SupportsIndex | None) -> int:
    # Forked workers must not all draw the same, as they would from a generator in memory.
    return secrets.randbits(64) if seed is None else _natural("seed", seed)


def _named(given: Mapping[str, Value], example: str) -> Iterable[tuple[str, Value]]:
    if not isinstance(given, Mapping):
        raise TypeError(f"give each a name, as in {example}")
    return ((str(name), value) for name, value in given.items())


def _column(name: str, values: Iterable[Any], count: int) -> list[Any]:
    column = list(values)
    if len(column) != count:
        raise ValueError(f"give {name} for each of the {count} states, not {len(column)}")
    return column


class BasePuzzle:
    """The methods of `Tiles`, `Cube` and `Puzzle`.

    A state is a text or a row of integers. A batch is an array with a row for each state, or a list of rows
    or of texts. A wrong one is a ValueError that names the row.

    A puzzle keeps its tables, and shares them with the `taquin` command through a cache on disk. Threads may
    share it, forked processes inherit it, and it pickles without its tables.
    """

    def __init__(self, arguments: dict[str, Any]) -> None:
        self._arguments = arguments
        self._built = self._build()
        row_len, self._value_count, is_wide, moves = self._built.layout()
        grid = self._built.grid()
        self._moves = tuple(moves)
        dtype: np.dtype[np.signedinteger[Any]] = np.dtype(np.int16 if is_wide else np.int8)
        self._layout = Layout(
            row_len, dtype, ((row_len,), grid) if grid else ((row_len,),), self._built.sticker_count()
        )

    def _build(self) -> _native.Puzzle:
        raise NotImplementedError

    @property
    def _current(self) -> _native.Puzzle:
        if not self._built.is_current():
            self._built = self._build()
        return self._built

    def _keywords(self, given: Mapping[str, Any]) -> dict[str, object]:
        keywords = dict(given)
        if callable(heuristic := given.get("heuristic")):
            keywords["heuristic"] = Function(heuristic, self.goal, len(self.moves))
        if progress := keywords.pop("progress", None):
            keywords["progress"] = listener(progress if callable(progress) else Line())
        return keywords

    def _text_of(self, moves: Moves | None) -> str:
        if moves is None:
            raise ValueError("there are no moves, as when a search has found no solution")
        if isinstance(moves, str):
            return moves
        moves, names = list(moves), dict(enumerate(self.moves))
        if any(isinstance(move, bool | np.bool_) for move in moves):
            raise ValueError("give moves by their names or indices, not by a mask")
        try:
            return " ".join(move if isinstance(move, str) else names[index(move)] for move in moves)
        except (KeyError, TypeError) as error:
            raise ValueError(f"give moves by their names, or by indices below {len(names)}") from error

    def __getstate__(self) -> dict[str, Any]:
        return self._arguments

    def __setstate__(self, arguments: dict[str, Any]) -> None:
        BasePuzzle.__init__(self, arguments)

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self._arguments.items())
        return f"{type(self).__name__}({arguments})"

    # States.

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves' names, in the order of any array that has a column for each."""
        return self._moves

    @property
    def row_len(self) -> int:
        """The numbers in a state's row."""
        return self._layout.row_len

    @property
    def value_count(self) -> int:
        """Every number in a row is below this."""
        return self._value_count

    @property
    def goal(self) -> Rows:
        """The row of a solved state."""
        return self._current.goal()

    def row(self, state: State) -> Rows:
        """The row of `state`."""
        return self._current.rows(self._layout.one(state))

    def rows(self, states: States) -> Rows:
        """The rows of `states`, as a new array. Like all rows, they are int8, or int16 above 128 values."""
        return self._current.rows(self._layout.batch(states)).reshape(-1, self.row_len)

    def text(self, state: State) -> str:
        """`state` as a text, which the `taquin` command reads too."""
        return self._current.texts(self._layout.one(state))[0]

    def texts(self, states: States) -> list[str]:
        """Each of `states` as a text."""
        return self._current.texts(self._layout.batch(states))

    def apply(self, state: State, moves: Moves | None) -> Rows:
        """The row that `moves` make of `state`. An illegal move is a ValueError.

        Moves are a text, or a list of names or of indices into `moves`.
        """
        return self._current.apply(self._layout.one(state), self._text_of(moves))

    def check(self, state: State, moves: Moves | None) -> Verdict:
        """Whether `moves` solve `state`, and at what cost."""
        return Verdict(**self._current.check(self._layout.one(state), self._text_of(moves)))

    def is_solvable(self, state: State, **limits: Unpack[Limits]) -> bool | None:
        """Whether `state` has a solution. It is None if only a search could tell, or a limit came first."""
        return self._current.is_solvable(self._layout.one(state), self._keywords(limits))

    # Solving.

    def solve(self, state: State, **settings: Unpack[Search]) -> Outcome:
        """Solves `state`: by default optimally, unless a limit comes first.

        The keywords are those of `Method`, such as `algorithm`, `heuristic`, `weight`, `batch_size` and
        `beam_width`, and those of `Limits`, such as `time_limit` and `progress`. That there is no solution, or
        that a limit was reached, is an outcome and no exception.

        A function as the heuristic is called on this thread, with a new array each time. Its first call, with
        the goal alone, shows whether it gives values for states or for moves.
        """
        return Outcome(**self._current.solve(self._layout.one(state), self._keywords(settings))[0])

    def solve_all(self, states: States, **settings: Unpack[Search]) -> list[Outcome]:
        """Solves each of `states` as `solve` does, on all cores. The limits apply to each."""
        answers = self._current.solve(self._layout.batch(states), self._keywords(settings))
        return [Outcome(**fields) for fields in answers]

    def prepare(self, **settings: Unpack[Search]) -> None:
        """Builds or loads now the tables that a hard state would need, with these keywords of `solve`.

        Call it before many searches, and before workers are forked, which then share the tables' memory.
        """
        self._current.prepare(self._keywords(settings))

    # Random states. A seed gives the same on any machine, and with none each call draws anew.

    def scramble(self, *, seed: SupportsIndex | None = None, **limits: Unpack[Limits]) -> str:
        """A uniformly random solvable state as a text: a board, or the moves that make it."""
        return self._current.scramble(seed_of(seed), self._keywords(limits))

    def random_states(self, count: int, seed: SupportsIndex | None = None, **limits: Unpack[Limits]) -> Rows:
        """`count` uniformly random solvable states."""
        rows = self._current.random_states(_natural("count", count), seed_of(seed), self._keywords(limits))
        return rows.reshape(-1, self.row_len)

    @overload
    def random_walks(
        self,
        count: int,
        steps: int | tuple[int, int],
        seed: SupportsIndex | None = None,
        *,
        return_steps: Literal[False] = False,
        **limits: Unpack[Limits],
    ) -> Rows: ...

    @overload
    def random_walks(
        self,
        count: int,
        steps: int | tuple[int, int],
        seed: SupportsIndex | None = None,
        *,
        return_steps: Literal[True],
        **limits: Unpack[Limits],
    ) -> tuple[Rows, NDArray[np.int64]]: ...

    def random_walks(
        self,
        count: int,
        steps: int | tuple[int, int],
        seed: SupportsIndex | None = None,
        *,
        return_steps: bool = False,
        **limits: Unpack[Limits],
    ) -> Rows | tuple[Rows, NDArray[np.int64]]:
        """The ends of `count` random walks from the goal, which step straight back only where they must.

        `steps` is their length, or the least and the most, from which each is drawn evenly. With `return_steps`
        it also gives the length of each.
        """
        if isinstance(steps, range):
            raise ValueError(f"steps is a length or a pair (least, most), not {steps}")
        least, most = steps if isinstance(steps, tuple | list) and len(steps) == 2 else (steps, steps)
        ends = _natural("steps", least), _natural("steps", most)
        rows, lengths = self._current.walks(_natural("count", count), ends, seed_of(seed), self._keywords(limits))
        rows = rows.reshape(-1, self.row_len)
        return (rows, lengths) if return_steps else rows

    # What is true of each state of a batch.

    def children(self, states: States, *, threads: int | None = None) -> tuple[Rows, NDArray[np.bool_]]:
        """The children of `states`, as `[states, moves, row_len]`, and which are legal, as `[states, moves]`.

        A move that is not legal gets its parent's row.
        """
        rows = self._layout.batch(states)
        rows = self.rows(rows) if isinstance(rows, list) else rows
        children = np.empty((len(rows), len(self.moves), self.row_len), rows.dtype)
        is_legal = np.zeros(children.shape[:2], np.bool_)
        self._current.children((rows, children), is_legal, {"threads": threads})
        return children, is_legal

    def costs(self, states: States) -> NDArray[np.int64]:
        """`[states, moves]`: what each move costs, and 0 if it is not legal."""
        return self._current.costs(self._layout.batch(states)).reshape(-1, len(self.moves))

    def distances(self, states: States, *, missing: int | None = None, **settings: Unpack[Tables]) -> NDArray[np.int64]:
        """The exact cost of the cheapest solution of each of `states`, on all cores.

        A state with no solution is a ValueError, and one whose search a limit ends raises `Stopped`. If
        `missing` is given, such as -1, those states get that instead. The other keywords are `heuristic`,
        `table_memory` and those of `Limits`.
        """
        batch = self._layout.batch(states)
        distances, _ = self._current.labels(batch, False, missing is not None, self._keywords(settings))
        return distances if missing is None else np.where(distances < 0, missing, distances)

    def labels(self, states: States, *, missing: int | None = None, **settings: Unpack[Tables]) -> Labels:
        """As `distances`, with the optimal moves too. A goal has none, nor has a state that is missing."""
        batch = self._layout.batch(states)
        distances, is_optimal = self._current.labels(batch, True, missing is not None, self._keywords(settings))
        distances = distances if missing is None else np.where(distances < 0, missing, distances)
        return Labels(distances, is_optimal.reshape(-1, len(self.moves)))

    def optimal_moves(
        self, states: States, *, missing: int | None = None, **settings: Unpack[Tables]
    ) -> NDArray[np.bool_]:
        """`[states, moves]`: whether each move begins a cheapest solution. `labels` gives the distances too."""
        batch = self._layout.batch(states)
        _, is_optimal = self._current.labels(batch, True, missing is not None, self._keywords(settings))
        return is_optimal.reshape(-1, len(self.moves))

    def estimates(
        self,
        states: States,
        heuristic: str = "auto",
        *,
        table_memory: float | None = None,
        **limits: Unpack[Limits],
    ) -> NDArray[np.int64]:
        """A built-in heuristic's value for each of `states`. One that it knows to have no solution gets the
        greatest int64.
        """
        keywords = self._keywords({"heuristic": heuristic, "table_memory": table_memory, **limits})
        return self._current.estimates(self._layout.batch(states), keywords)

    # Experiments.

    def compare(
        self,
        states: States,
        contestants: Mapping[str, Method],
        *,
        optima: Iterable[int | None] | None = None,
        ids: Iterable[object] | None = None,
        **limits: Unpack[Limits],
    ) -> Report:
        """Runs each contestant on each of `states`, and replays every solution.

        `contestants` maps a name to keywords of `Method`. `optima` are the states' distances, with None or -1
        for unknown ones, and `ids` their names.

        Each run has one thread and its own limits, and `threads` says how many go at once. If a
        heuristic is a function, the default is one, so that no run waits for another's call.
        """
        batch = self._layout.batch(states)
        count = len(batch)
        ids = _column("an id", range(1, count + 1) if ids is None else ids, count)
        optima = _column("an optimum", [None] * count if optima is None else optima, count)
        known = [
            (str(id), None if optimum is None or optimum < 0 else _natural("an optimum", optimum))
            for id, optimum in zip(ids, optima, strict=True)
        ]
        example = '{"mine": {"algorithm": "beam", "heuristic": estimate}}'
        entries = []
        for name, method in _named(contestants, example):
            if not isinstance(method, Mapping):
                raise TypeError(f"a contestant is a dictionary of keywords, as in {example}")
            for limit in method.keys() & Limits.__annotations__.keys():
                raise TypeError(f"{limit} is the same for all contestants; give it to compare itself")
            entries.append((name, self._keywords(method)))
        heuristics = [(name, method.get("heuristic", "auto")) for name, method in entries]
        functions = [(name, it) for name, it in heuristics if isinstance(it, Function)]
        # Result files tell contestants apart by their heuristics' names, and all lambdas have one.
        names = [it.name if isinstance(it, Function) else it for _, it in heuristics]
        for name, function in functions:
            function.name += f" of {name}" if names.count(function.name) > 1 else ""
        if functions and limits.get("threads") is None:
            limits["threads"] = 1
        return Report(self._current.compare(batch, known, entries, self._keywords(limits)))

    def judge(
        self,
        states: States,
        heuristics: Mapping[str, Heuristic],
        *,
        labels: Labels | ArrayLike | None = None,
        **limits: Unpack[Limits],
    ) -> Accuracy:
        """Measures how near each heuristic comes to the exact distances of `states`, how often it overestimates,
        and how often its best move is optimal.

        `heuristics` maps a name to a function or a built-in heuristic. Values count as in a search: as 0 if they
        are negative, or for a goal.

        Give `labels` if you have them, or only the distances, which leaves the moves unjudged. States whose
        distance is negative are left out.
        """
        named = _named(heuristics, '{"mine": estimate}')
        entries = [(name, self._keywords({"heuristic": heuristic})) for name, heuristic in named]
        batch, began = self._layout.batch(states), time.monotonic()
        shape = len(batch), len(self.moves)
        given: Any = self.labels(batch, **limits) if labels is None else labels
        has_moves = isinstance(given, tuple) and len(given) == 2 and np.ndim(given[1]) == 2
        distances, is_optimal = map(np.asarray, given if has_moves else (given, np.zeros(shape)))
        if (distances.shape, is_optimal.shape) != (shape[:1], shape) or distances.dtype.kind not in "iu":
            raise ValueError(f"give an integer distance for each of the {shape[0]} states, and moves as {shape}")
        if (deadline := limits.get("deadline") or 0) > 0:
            limits["deadline"] = max(0, deadline - (time.monotonic() - began))
        kept = distances >= 0
        exact = distances[kept].astype(np.uint64), np.ascontiguousarray(is_optimal[kept] != 0)
        batch = list(compress(batch, kept)) if isinstance(batch, list) else batch[kept]
        return Accuracy(**self._current.judge(batch, exact, entries, self._keywords(limits)))
