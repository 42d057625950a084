"""The keywords that several calls share. For any of them, None means the default."""

from collections.abc import Callable
from typing import TypeAlias, TypedDict

from numpy.typing import ArrayLike

from ._progress import Progress
from ._rows import Rows

Heuristic: TypeAlias = str | Callable[[Rows], ArrayLike]
"""A built-in heuristic's name, or a function that gives a value for each row of a batch."""


class Limits(TypedDict, total=False):
    """The keywords of any call that can take long.

    time_limit: seconds for each search, tables aside.
    node_limit: generated nodes for each search.
    memory_limit: MiB for each search, tables aside.
    deadline: seconds for the whole call, tables included.
    threads: the most to use; by default all cores.
    progress: True shows a line on standard error. A function gets a `Progress` ten times a second.
    """

    time_limit: float | None
    node_limit: float | None
    memory_limit: float | None
    deadline: float | None
    threads: int | None
    progress: bool | Callable[[Progress], object] | None


class Method(TypedDict, total=False):
    """The keywords that say how to search. They are the options of the `taquin` command.

    algorithm: such as "ida", "astar", "batch-astar", "qstar", "beam" or the cube's "two-phase". The default,
        "auto", is optimal unless a limit stops it. With a function it is "batch-astar", or else "qstar" if
        that gives a value for each move.
    heuristic: a name such as "manhattan" or "pdb-small", or a function from a batch of states to an array of
        `[states]` or of `[states, moves]`. By default "auto".
    admissible: your promise that the function never overestimates. Without it nothing is called optimal
        on the function's word.
    weight: how many times the optimum a solution may cost, in the weighted searches; by default 2.
    batch_size: the nodes of each step of "batch-astar" and "qstar"; by default 1,000.
    beam_width: the states that "beam" keeps at each depth; by default 1,000.
    all_solutions: whether to find every optimal solution.
    max_length: "two-phase" ends at a solution this short; by default 20 face turns.
    table_memory: the most MiB for the tables of the cube's or a definition's heuristic "auto".
    transposition_memory: the most MiB for the table of "ida-transposition"; by default 64.
    reopening: whether "weighted-astar" expands a state again, as it does by default.
    pathmax: whether "astar", "ida" and "ida-classic" use bidirectional pathmax.
    depth: the lookahead of "rta", "lrta" and "lss-lrta"; by default 3.
    population, generations: those of "ga"; by default 200 and 1,000.
    seed: that of an algorithm's random choices; by default 0.
    """

    algorithm: str | None
    heuristic: Heuristic | None
    admissible: bool | None
    weight: float | None
    batch_size: int | None
    beam_width: int | None
    all_solutions: bool | None
    max_length: int | None
    table_memory: float | None
    transposition_memory: float | None
    reopening: bool | None
    pathmax: bool | None
    depth: int | None
    population: int | None
    generations: int | None
    seed: int | None


class Search(Method, Limits, total=False):
    """Both."""


class Tables(Limits, total=False):
    """Those of a call that takes only a built-in heuristic."""

    heuristic: str | None
    table_memory: float | None
