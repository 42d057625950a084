"""The results of experiments. They print as tables, and a notebook shows them."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias

from . import _native

Format: TypeAlias = Literal["text", "csv", "markdown", "latex"]
Effort: TypeAlias = Literal["seconds", "generated", "expanded", "evaluations"]


@dataclass(frozen=True, repr=False)
class Plot:
    """A chart, which a notebook shows."""

    svg: str

    def save(self, path: str | PathLike[str]) -> None:
        """Writes it as an SVG file."""
        if Path(path).suffix.lower() not in ("", ".svg"):
            raise ValueError(f"a plot is SVG, so name its file .svg, not {Path(path).suffix}")
        Path(path).write_text(self.svg, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg


class _Table:
    def table(self, format: Format = "text") -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self.table().rstrip()

    def _repr_markdown_(self) -> str:
        return self.table("markdown")


class Report(_Table):
    """The runs of a comparison, from `BasePuzzle.compare` or from a result file."""

    def __init__(self, native: _native.Report) -> None:
        self._native = native

    @classmethod
    def read(cls, path: str | PathLike[str]) -> "Report":
        """Opens a result file, as `save` or `taquin compare --csv` writes it."""
        return cls(_native.Report(Path(path).read_bytes()))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes its runs as a result file, which is CSV."""
        Path(path).write_bytes(self._native.file())

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One for each run, as `pandas.DataFrame` takes them.

        The keys are columns of a result file: contestant, contestant_name, problem, id, algorithm, heuristic,
        settings, status, optimal, length, cost, lower_bound, generated, expanded, seconds, memory, estimate,
        optimum, fault, stop, evaluations, evaluation_calls and evaluation_seconds.
        """
        return self._native.rows()

    @property
    def summary(self) -> list[dict[str, Any]]:
        """One for each contestant, as `pandas.DataFrame` takes them.

        The keys include name, runs, solved, optimal, faults, node_ratio and time_ratio. The means, such as
        length_mean, cost_over_optimum_mean and seconds_mean, are over the problems that all solved.
        """
        return self._native.summaries()

    def table(self, format: Format = "text") -> str:
        """The summary, with the spread of each measure."""
        return self._native.table(format)

    def plot_nodes(self) -> Plot:
        """Each run's nodes against its solution's length."""
        return Plot(self._native.plot_nodes())

    def plot_solved(self, effort: Effort = "seconds") -> Plot:
        """The problems that each contestant solves within each effort."""
        return Plot(self._native.plot_solved(effort))

    def plot_versus(self, effort: Effort = "seconds") -> Plot:
        """Each contestant's effort against the first's, problem by problem."""
        return Plot(self._native.plot_versus(effort))

    def plot_quality(self, effort: Effort = "seconds") -> Plot:
        """Mean cost over optimum against mean effort."""
        return Plot(self._native.plot_quality(effort))

    def __getstate__(self) -> bytes:
        return self._native.file()

    def __setstate__(self, file: bytes) -> None:
        self._native = _native.Report(file)


@dataclass(frozen=True, repr=False)
class Accuracy(_Table):
    """How near some heuristics come to exact distances, from `BasePuzzle.judge`.

    rows: one for each heuristic and distance, as `pandas.DataFrame` takes them. The keys are heuristic,
        distance, states, mean_value, mean_error, mean_absolute_error, overestimate_share, worst_overestimate,
        optimal_move_share and dead_ends.
    summary: the same for each heuristic's states at all distances.
    """

    rows: list[dict[str, Any]]
    summary: list[dict[str, Any]]
    _tables: dict[str, str]
    _plots: dict[str, str]

    def overall(self, heuristic: str) -> dict[str, Any]:
        """The row for all the states of one heuristic."""
        return {row["heuristic"]: row for row in self.summary}[heuristic]

    def table(self, format: Format = "text") -> str:
        """The heuristics side by side at each distance."""
        if format not in self._tables:
            raise ValueError(f"{format!r} is not a format; give one of {', '.join(self._tables)}")
        return self._tables[format]

    def plot_values(self) -> Plot:
        """The mean value at each distance. A perfect heuristic lies on the diagonal."""
        return Plot(self._plots["values"])

    def plot_errors(self) -> Plot:
        """The mean absolute error at each distance."""
        return Plot(self._plots["errors"])

    def plot_overestimates(self) -> Plot:
        """The share of states that are overestimated, at each distance."""
        return Plot(self._plots["overestimates"])

    def plot_optimal_moves(self) -> Plot:
        """The share of states whose best move is optimal, at each distance."""
        return Plot(self._plots["optimal_moves"])
