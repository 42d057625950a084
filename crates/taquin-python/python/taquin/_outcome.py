"""What a search and a check return."""

from dataclasses import dataclass
from typing import Literal

_MOST_MOVES_SHOWN = 200


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


@dataclass(frozen=True, repr=False)
class Outcome:
    """A search's solution, what it proved, and the work that it did. It is true if there is a solution.

    status: "solved", "unsolvable", or "stopped" if it ended with neither.
    moves: the solution, or None. For tiles, a move says where the blank goes.
    cost: its cost under the puzzle's rules.
    optimal: whether that is proved to be the least.
    lower_bound: no solution costs less. It is None if there is no solution.
    stop: what cut the search short: "time limit", "node limit", "memory limit", "deadline" or "gave up".
        There may still be a solution.
    solutions: with `all_solutions`, the optimal solutions that were found.
    generated, expanded: its nodes.
    seconds: its wall time, without building or loading tables.
    evaluations, evaluation_calls, evaluation_seconds: the states that the heuristic was given in batches, the
        calls that they came in, and their time.
    """

    status: Literal["solved", "unsolvable", "stopped"]
    moves: list[str] | None
    cost: int | None
    optimal: bool
    lower_bound: int | None
    stop: str | None
    solutions: list[list[str]] | None
    generated: int
    expanded: int
    seconds: float
    evaluations: int
    evaluation_calls: int
    evaluation_seconds: float

    def __bool__(self) -> bool:
        return self.moves is not None

    def __str__(self) -> str:
        if self.status == "unsolvable":
            return "unsolvable"
        work = f"{_counted(self.generated, 'node')}, {self.seconds:.3f} s"
        work = f"{self.stop}, {work}" if self.stop else work
        bound = f"; at least {self.lower_bound}" if self.lower_bound else ""
        if self.moves is None:
            return f"stopped{bound} ({work})"
        count = len(self.moves)
        size = _counted(count, "move")
        size = size if self.cost == count else f"cost {self.cost} in {size}"
        proof = "optimal" if self.optimal else f"not proved optimal{bound}"
        shown = self.moves[:_MOST_MOVES_SHOWN] + ["..."] * (count > _MOST_MOVES_SHOWN)
        return f"{size}, {proof} ({work})" + (": " + " ".join(shown) if shown else "")

    def __repr__(self) -> str:
        return f"<Outcome {self}>"


@dataclass(frozen=True)
class Verdict:
    """Whether some moves solve a state. It is true if they do.

    cost: their cost, if they do.
    illegal: the index of the first move that is not legal, if there is one.
    """

    solves: bool
    cost: int | None
    illegal: int | None
    message: str

    def __bool__(self) -> bool:
        return self.solves

    def __str__(self) -> str:
        return self.message
