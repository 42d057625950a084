"""What users give as states, as the arrays that the native module reads. That checks the pieces."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Rows: TypeAlias = NDArray[np.signedinteger[Any]]
State: TypeAlias = str | ArrayLike
States: TypeAlias = Sequence[str] | ArrayLike


@dataclass(frozen=True)
class Layout:
    """The rows of one puzzle."""

    row_len: int
    dtype: np.dtype[np.signedinteger[Any]]
    shapes: tuple[tuple[int, ...], ...]
    """Those that a state may have: its row's, and for tiles also the board's."""
    stickers: int | None
    """How many the puzzle's definition has, if it has any."""

    def one(self, state: State) -> Rows | str:
        """A batch of just `state`, or its text."""
        return state if isinstance(state, str) else self._narrowed(self._row(0, state)[np.newaxis])

    def batch(self, states: States) -> Rows | list[str]:
        """`states` as rows in C order, or as texts."""
        if isinstance(states, str | bytes) or not isinstance(states, Iterable):
            raise ValueError(f"give a batch, with a row for each state, not one {type(states).__name__}")
        try:
            array = np.asarray(states)
        except ValueError:
            return self._row_by_row(list(states))
        if array.dtype.kind in "iu" and array.ndim > 1 and array.shape[1:] in self.shapes:
            return self._narrowed(array.reshape(len(array), self.row_len))
        is_array = hasattr(states, "__array__")
        is_one_state = array.dtype.kind in "iu" and array.shape in self.shapes
        is_misshapen = array.ndim == 0 or (array.ndim > 1 and array.shape[1:] not in self.shapes)
        if is_one_state or (is_array and is_misshapen):
            advice = "; put a single state in a list" if is_one_state else self._advice(array.shape[1:])
            raise ValueError(f"row 0: a batch has the shape (states, {self.row_len}), not {array.shape}{advice}")
        # A list's own rows tell which of them is at fault, where NumPy has given all one type.
        return self._row_by_row(list(array if is_array else states))

    def _row_by_row(self, states: list[Any]) -> Rows | list[str]:
        if states and all(isinstance(state, str) for state in states):
            return states
        rows = np.empty((len(states), self.row_len), self.dtype)
        for index, state in enumerate(states):
            rows[index] = self._narrowed(self._row(index, state)[np.newaxis], first=index)
        return rows

    def _row(self, index: int, state: object) -> NDArray[Any]:
        try:
            row = np.asarray(state)
            row = np.asarray(row.tolist()) if row.dtype == object else row
        except ValueError as error:
            raise ValueError(f"row {index}: its parts differ in length") from error
        if row.shape not in self.shapes:
            found = f"the shape {row.shape}" if row.ndim else f"one {type(state).__name__}"
            raise ValueError(
                f"row {index}: a state is a row of {self.row_len} integers, not {found}{self._advice(row.shape)}"
            )
        if row.dtype.kind not in "iu":
            raise ValueError(f"row {index}: a state holds small integers, not {row.dtype}")
        return row.reshape(self.row_len)

    def _advice(self, shape: tuple[int, ...]) -> str:
        """For a state of this wrong `shape`."""
        if shape == (self.stickers,):
            return "; if these are stickers, convert them with from_stickers"
        return "; that is a batch in place of one state" if shape[1:] in self.shapes else ""

    def _narrowed(self, rows: NDArray[Any], first: int = 0) -> Rows:
        """A cast alone would wrap a wrong number round to a right one."""
        most = np.iinfo(self.dtype).max
        if rows.dtype != self.dtype and rows.size and (rows.min() < 0 or rows.max() > most):
            row, place = np.argwhere((rows < 0) | (rows > most))[0]
            raise ValueError(f"row {first + row}: no piece has the number {rows[row, place]}")
        return np.require(rows, self.dtype, ["C_CONTIGUOUS", "ALIGNED"])
