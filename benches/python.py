"""The Python package beside the Rust call and three peers, which must be installed.

python benches/python.py NAME...
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

import taquin

ROUNDS = 3


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def alternate(*contestants: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """Runs them in turn, and gives the median of each one's seconds."""
    times = [[run() for run in contestants] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def distances() -> None:
    """The same 100,000 boards as `figures distances` labels."""
    puzzle = taquin.Tiles("4x4")
    puzzle.prepare()
    states = puzzle.random_walks(100_000, steps=40, seed=1)
    total = puzzle.distances(states).sum()

    def in_rust() -> float:
        command = ["cargo", "run", "--quiet", "--release", "--bin", "figures", "--", "distances"]
        words = subprocess.check_output(command, cwd=Path(__file__).parent, text=True).split()
        assert int(words[-3]) == total
        return float(words[-2])

    rust, python = alternate(in_rust, lambda: timed(lambda: puzzle.distances(states)), rounds=5)
    print(f"Rust {rust:.2f} s, Python {python:.2f} s: {python / rust:.3f} times as long")


def children() -> None:
    for puzzle in taquin.Tiles("4x4"), taquin.Cube(), taquin.Puzzle.named("pancake:12"):
        children_of(puzzle)


def children_of(puzzle: taquin.BasePuzzle) -> None:
    states = puzzle.random_walks(1_000_000, steps=20, seed=1)
    wide = states.astype(np.int64)
    millions = puzzle.children(states)[1].sum() / 1e6
    times = alternate(
        lambda: timed(lambda: puzzle.children(states)),
        lambda: timed(lambda: puzzle.children(states, threads=1)),
        lambda: timed(lambda: puzzle.children(wide)),
        rounds=5,
    )
    usual, one, from_wide = (f"{millions / seconds:.0f}" for seconds in times)
    print(f"{puzzle}: {usual} million legal children a second; {one} on one thread; {from_wide} from int64")


def wrong_stickers() -> Any:
    """For each place of a cube's row and each number there, the stickers that have the wrong colour."""
    corners = ["URF", "ULB", "DLF", "DRB", "UFL", "UBR", "DFR", "DBL"]
    edges = ["UF", "UB", "DF", "DB", "UR", "UL", "DR", "DL", "FR", "FL", "BR", "BL"]

    def wrong(position: str, names: list[str], number: int) -> int:
        twist, piece = divmod(number, len(names))
        return sum(colour != position[(side + twist) % len(position)] for side, colour in enumerate(names[piece]))

    return np.array([[wrong(it, names, n) for n in range(24)] for names in (corners, edges) for it in names], np.int8)


class Enough(Exception):
    """The beam has reached the depth at which both stop."""


def beam() -> None:
    """Twelve depths from a random cube, which neither solves with so weak an estimate."""
    from cayleypy import CayleyGraph, Puzzles

    width, depths = 65_536, 12
    cube, table = taquin.Cube(), wrong_stickers()
    scramble = cube.scramble(seed=1)

    def hamming(states: Any) -> Any:
        return sum(row.take(column) for row, column in zip(table, states.T, strict=True))

    facelets = cube.text(scramble)
    assert hamming(cube.rows([scramble])) == sum(map(str.__ne__, facelets, cube.text(cube.goal)))

    def own() -> None:
        sizes = []

        def estimate(states: Any) -> Any:
            sizes.append(len(states))
            # The first two calls are for the goal and the start, and the last shows that a beam was filled.
            if len(sizes) > depths + 2:
                raise Enough
            return hamming(states)

        with suppress(Enough):
            cube.solve(scramble, algorithm="beam", heuristic=estimate, beam_width=width)
        assert len(sizes) == depths + 3

    def peer(encoding: str | None) -> Callable[[], float]:
        graph = CayleyGraph(Puzzles.rubik_cube(3, "HTM"), device="cpu", bit_encoding_width=encoding)
        path = np.random.default_rng(1).integers(graph.definition.n_generators, size=200).tolist()
        start = graph.apply_path(graph.central_state, path)
        return lambda: timed(lambda: graph.beam_search(start_state=start, beam_width=width, max_steps=depths))

    ours, packed, plain = alternate(lambda: timed(own), peer("auto"), peer(None))
    print(f"taquin {ours:.2f} s; cayleypy {packed:.2f} s, or {plain:.2f} s without its bit encoding: ", end="")
    print(f"{min(packed, plain) / ours:.1f} times as fast")


def two_phase() -> None:
    import kociemba

    cube = taquin.Cube()
    method = taquin.Method(algorithm="two-phase", max_length=21)
    cube.prepare(**method)
    cubes = [cube.text(state) for state in cube.random_states(200, seed=1)]
    kociemba.solve(cubes[0])

    def of_all(solve: Callable[[str], Any]) -> float:
        solutions: list[Any] = []
        seconds = timed(lambda: solutions.extend(map(solve, cubes)))
        costs = [cube.check(state, moves).cost for state, moves in zip(cubes, solutions, strict=True)]
        assert all(cost is not None and cost <= 21 for cost in costs)
        return seconds / len(cubes)

    ours, peer = alternate(
        lambda: of_all(lambda state: cube.solve(state, **method, threads=1).moves),
        lambda: of_all(lambda state: kociemba.solve(state, max_depth=21)),
    )
    print(f"a cube: taquin {1e3 * ours:.2f} ms, kociemba {1e3 * peer:.1f} ms: {peer / ours:.0f} times as fast")


def a_star() -> None:
    """Korf's ten boards on which IDA* with Manhattan distance generates the fewest nodes."""
    import slidingpuzzle

    korf = taquin.suite("korf100")
    ours = peer = 0.0
    for number in 79, 12, 42, 55, 97, 19, 94, 47, 93, 9:
        state, distance = korf.states[number - 1], korf.distances[number - 1]
        # The peer has the blank last. Turned half round and renumbered, the board is as far from that goal.
        turned = ((16 - state[::-1]) % 16).reshape(4, 4).astype(int)
        began = time.perf_counter()
        outcome = korf.puzzle.solve(state, algorithm="astar", heuristic="linear-conflict")
        between = time.perf_counter()
        result = slidingpuzzle.search(turned, "a*")
        ours, peer = ours + between - began, peer + time.perf_counter() - between
        assert outcome.cost == distance
        print(f"{number}: {distance} moves in {outcome.generated} nodes; {len(result.solution)} in {result.generated}")
    print(f"taquin {ours:.2f} s, slidingpuzzle {peer:.0f} s: {peer / ours:.0f} times as fast")


FIGURES = {"distances": distances, "children": children, "beam": beam, "two-phase": two_phase, "astar": a_star}

if __name__ == "__main__":
    if not sys.argv[1:] or not FIGURES.keys() >= set(sys.argv[1:]):
        sys.exit(f"name some of: {' '.join(FIGURES)}")
    for name in sys.argv[1:]:
        print("==", name)
        FIGURES[name]()
