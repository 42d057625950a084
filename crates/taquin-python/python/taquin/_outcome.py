"""What a search and a check return."""

from dataclasses import dataclass
from typing import Literal

_MOST_MOVES_SHOWN = 200


@dataclass(frozen=True, repr=False)
class Outcome:
    """A search's solution, what it proved, and the work that it did."""

    status: Literal["solved", "unsolvable", "stopped"]
    moves: list[str] | None
    """The solution, if there is one. For tiles, a move says where the blank goes."""
    cost: int | None
    """Its cost under the puzzle's rules."""
    optimal: bool
    """Whether that is proved to be the least."""
    lower_bound: int | None
    """No solution costs less. It is None if there is no solution."""
    stop: str | None
    """What cut the search short, such as "time limit". There may still be a solution."""
    solutions: list[list[str]] | None
    """With `all_solutions`, the optimal solutions that were found."""
    generated: int
    expanded: int
    seconds: float
    """The search's wall time, without building or loading tables."""
    evaluations: int
    """The states that the heuristic was given in batches."""
    evaluation_calls: int
    evaluation_seconds: float

    def __str__(self) -> str:
        work = f"{self.generated:,} nodes, {self.seconds:.3f} s"
        work = f"{self.stop}, {work}" if self.stop else work
        if self.status == "unsolvable":
            return "unsolvable"
        if self.moves is None:
            return f"stopped; the cost is at least {self.lower_bound} ({work})"
        count = len(self.moves)
        size = f"{count} move{'' if count == 1 else 's'}"
        size = size if self.cost == count else f"cost {self.cost} in {size}"
        proof = "optimal" if self.optimal else f"not proved optimal; at least {self.lower_bound}"
        shown = self.moves[:_MOST_MOVES_SHOWN] + ["..."] * (count > _MOST_MOVES_SHOWN)
        return f"{size}, {proof} ({work})" + (": " + " ".join(shown) if shown else "")

    def __repr__(self) -> str:
        return f"<Outcome {self}>"


@dataclass(frozen=True)
class Verdict:
    """Whether some moves solve a state. It is true if they do."""

    solves: bool
    cost: int | None
    """Their cost, if they do."""
    illegal: int | None
    """The index of the first move that is not legal."""
    message: str

    def __bool__(self) -> bool:
        return self.solves

    def __str__(self) -> str:
        return self.message
