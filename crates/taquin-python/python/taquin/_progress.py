"""News of long work."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Progress:
    """How far some work has come. It prints as one line, and what is not known is None.

    seconds: the time since the call began.
    finished: whether this is the call's last report.
    table: the table that is being built.
    done, total: the work on that table, or else the searches of a batch.
    bound, generated, cost: the cost that a single search has reached, its nodes, and its best solution so far.
    """

    seconds: float
    finished: bool
    table: str | None
    done: int | None
    total: int | None
    bound: int | None
    generated: int | None
    cost: int | None

    def __str__(self) -> str:
        parts = []
        if self.done is not None and self.total:
            share = f"{self.done / self.total:.0%} of {self.table}"
            parts.append(share if self.table else f"{self.done:,} of {self.total:,} searches")
        if self.bound:
            parts.append(f"bound {self.bound}")
        if self.generated is not None:
            parts.append(f"{self.generated:,} nodes")
        if self.cost is not None:
            parts.append(f"best {self.cost}")
        return ", ".join([*parts, f"{self.seconds:.1f} s"])


class Line:
    """Shows progress on one line of standard error, which terminals and notebooks both rewrite."""

    def __init__(self) -> None:
        self._width = 0

    def __call__(self, progress: Progress) -> None:
        text = str(progress)
        print("\r" + text.ljust(self._width), end="\n" if progress.finished else "", file=sys.stderr, flush=True)
        self._width = len(text)


def listener(show: Callable[[Progress], object]) -> Callable[[dict[str, Any], bool], object]:
    """`show`, as the native module calls it."""
    began = time.monotonic()
    return lambda fields, finished: show(Progress(time.monotonic() - began, finished, **fields))
