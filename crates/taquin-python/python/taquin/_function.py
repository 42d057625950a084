"""The user's heuristic, as the native module calls it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._rows import Rows


class Function:
    """A function of a batch, with its values checked.

    A search must know beforehand whether those are for states or for moves. So it is tried on the goal first.
    """

    def __init__(self, function: Callable[[Rows], ArrayLike], goal: Rows, moves: int) -> None:
        self.name: str = getattr(function, "__name__", type(function).__name__)
        self._function = function
        self._row_len = len(goal)
        self._moves = moves
        first = np.asarray(function(goal[np.newaxis].copy()))
        self.has_move_values = moves > 1 and first.size == moves
        self._checked(first, 1)

    def evaluate(self, numbers: Rows) -> NDArray[np.float64]:
        states = numbers.reshape(-1, self._row_len)
        return self._checked(np.asarray(self._function(states)), len(states))

    def _checked(self, values: NDArray[np.generic], count: int) -> NDArray[np.float64]:
        if values.dtype.kind not in "biuf":
            raise ValueError(f"the heuristic must return numbers, not {values.dtype}")
        each = self._moves if self.has_move_values else 1
        # A network's output may have been squeezed, or not.
        if values.ndim > 2 or values.squeeze().shape != tuple(side for side in (count, each) if side != 1):
            raise ValueError(
                f"for a batch of {count} the heuristic must always return the shape ({count},), or always "
                f"({count}, {self._moves}) with a value for each move, not {values.shape}"
            )
        return np.require(values.reshape(-1), np.float64, ["C_CONTIGUOUS", "ALIGNED"])
