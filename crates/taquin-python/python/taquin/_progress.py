"""News of long work."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Progress:
    """How far some work has come. It prints as one line, and what is not known is None."""

    seconds: float
    """The time since the call began."""
    finished: bool
    """Whether this is the call's last report."""
    table: str | None
    """The table that is being built."""
    done: int | None
    """The work that is done on that table, or else the searches that have ended."""
    total: int | None
    """All of that work."""
    bound: int | None
    """The cost that a single search has reached."""
    generated: int | None
    """Its nodes."""
    cost: int | None
    """Its best solution so far."""

    def __str__(self) -> str:
        parts = []
        if self.done is not None and self.total:
            share = f"{self.done / self.total:.0%} of {self.table}"
            parts.append(share if self.table else f"{self.done:,} of {self.total:,} searches")
        if self.generated is not None:
            parts.append(f"bound {self.bound}, {self.generated:,} nodes")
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
