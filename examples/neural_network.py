"""Trains a network on the 15-puzzle's exact distances, judges it, and searches with it. It needs only NumPy.

python examples/neural_network.py [--quick] [FOLDER]
"""

import argparse
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import taquin

Floats = NDArray[np.floating[Any]]
Rows = NDArray[np.signedinteger[Any]]

# The output is in tens of moves, so that it is near 1.
SCALE = 10
STATES_PER_STEP = 256


class Network:
    """Two hidden layers of rectified units. The input is one-hot: which tile is in each cell."""

    def __init__(self, puzzle: taquin.BasePuzzle, random: np.random.Generator) -> None:
        self.one_hot = np.eye(puzzle.value_count, dtype=np.float32)
        sizes = [puzzle.row_len * puzzle.value_count, 256, 64, 1]
        self.weights = [random.normal(0, (2 / a) ** 0.5, (a, b)).astype(np.float32) for a, b in pairwise(sizes)]

    def layers(self, states: Rows) -> list[Floats]:
        layers = [self.one_hot[states].reshape(len(states), -1)]
        for weights in self.weights[:-1]:
            layers.append(np.maximum(layers[-1] @ weights, 0))
        return [*layers, layers[-1] @ self.weights[-1]]

    def __call__(self, states: Rows) -> Floats:
        """The heuristic: a value for each row of a batch."""
        return SCALE * self.layers(states)[-1]

    def gradients(self, states: Rows, distances: NDArray[np.int64]) -> Iterator[Floats]:
        """Those of the mean squared error, from the last layer to the first."""
        *inputs, output = self.layers(states)
        error = (output - distances[:, None].astype(np.float32) / SCALE) / len(states)
        for layer, weights in zip(reversed(inputs), reversed(self.weights), strict=True):
            yield layer.T @ error
            error = (error @ weights.T) * (layer > 0)

    def train(self, states: Rows, distances: NDArray[np.int64], steps: int, random: np.random.Generator) -> None:
        """By RMSProp, with a rate that falls to 0."""
        squares = [np.full_like(weights, 1e-4) for weights in self.weights]
        for step in range(steps):
            chosen = random.integers(len(states), size=STATES_PER_STEP)
            gradients = reversed(list(self.gradients(states[chosen], distances[chosen])))
            for weights, square, gradient in zip(self.weights, squares, gradients, strict=True):
                square += 0.01 * (gradient**2 + 1e-12 - square)
                weights -= 1e-3 * (1 - step / steps) * gradient / np.sqrt(square)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="use the 8-puzzle, and few states")
    parser.add_argument("folder", nargs="?", type=Path, help="where to save the runs and the plots")
    arguments = parser.parse_args()
    if arguments.quick:
        puzzle, count, steps = taquin.Tiles("3x3"), 5_000, 1_000
        starts = puzzle.random_states(5, seed=3)
        optima = puzzle.distances(starts)
    else:
        korf = taquin.suite("korf100")
        puzzle, count, steps = korf.puzzle, 200_000, 20_000
        starts, optima = korf.states[:20], korf.distances[:20]

    puzzle.prepare(progress=True)
    states = puzzle.random_walks(count, steps=(1, 150), seed=1)
    distances = puzzle.distances(states, progress=True)
    random = np.random.default_rng(0)
    network = Network(puzzle, random)
    network.train(states, distances, steps, random)

    unseen = puzzle.random_walks(count // 100, steps=(1, 150), seed=2)
    heuristics: dict[str, taquin.Heuristic] = {"network": network, "manhattan": "manhattan", "tables": "pdb-small"}
    accuracy = puzzle.judge(unseen, heuristics)
    for name in heuristics:
        row = accuracy.overall(name)
        print(f"{name}: off by {row['mean_absolute_error']:.1f}; best move optimal in {row['optimal_move_share']:.0%}")

    search = taquin.Method(algorithm="batch-astar", weight=1.3, batch_size=100)
    contestants = {name: search | {"heuristic": heuristic} for name, heuristic in heuristics.items()}
    report = puzzle.compare(starts, contestants, optima=optima, node_limit=5e6, progress=True)
    print(report)

    if arguments.folder:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        report.save(arguments.folder / "runs.csv")
        report.plot_solved("generated").save(arguments.folder / "solved.svg")
        accuracy.plot_values().save(arguments.folder / "values.svg")


if __name__ == "__main__":
    main()
