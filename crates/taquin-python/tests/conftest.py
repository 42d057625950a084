"""Small puzzles of every kind, each with a slow model that is written apart from the library."""

import heapq
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pytest

import taquin

# The user's own tables are neither read nor changed.
CACHE = tempfile.TemporaryDirectory()
os.environ["TAQUIN_CACHE"] = CACHE.name

STEPS = {"U": (-1, 0), "L": (0, -1), "R": (0, 1), "D": (1, 0), "UL": (-1, -1), "DR": (1, 1)}


def pytest_unconfigure():
    CACHE.cleanup()


@dataclass
class Model:
    puzzle: taquin.BasePuzzle
    goal: tuple
    # A state's child by a move, with the move's cost; None if it is not legal.
    step: Callable

    def children(self, state):
        return [self.step(tuple(map(int, state)), move) for move in self.puzzle.moves]

    @cached_property
    def distances(self):
        """By Dijkstra's algorithm. Every move here can be undone at its own cost."""
        known, queue = {}, [(0, self.goal)]
        while queue:
            distance, state = heapq.heappop(queue)
            if state not in known:
                known[state] = distance
                for child, cost in filter(None, self.children(state)):
                    heapq.heappush(queue, (distance + cost, child))
        return known

    def exact(self, states):
        return np.array([self.distances[tuple(state)] for state in np.asarray(states).tolist()])

    def move_values(self, states):
        rows = [self.children(state) for state in states]
        return np.array([[it[1] + self.distances[it[0]] if it else np.nan for it in row] for row in rows])

    def cost_of(self, state, moves):
        state, total = tuple(map(int, state)), 0
        for move in moves:
            state, cost = self.step(state, move)
            total += cost
        assert state == self.goal
        return total


def tiles(rows, columns, cost=lambda tile: 1):
    def step(state, move):
        down, right = STEPS[move.rstrip("2")]
        cells = list(state)
        for _ in range(2 if move.endswith("2") else 1):
            blank = cells.index(0)
            row, column = blank // columns + down, blank % columns + right
            if not (0 <= row < rows and 0 <= column < columns):
                return None
            cells[blank], cells[row * columns + column] = cells[row * columns + column], 0
        return tuple(cells), cost(cells[blank])

    return step


def flip(stack, move):
    count = int("".join(filter(str.isdigit, move)))
    return stack[:count][::-1] + stack[count:], 1


def rotate(state, move):
    slots = {"A": (0, 1, 4, 3), "B": (1, 2, 5, 4)}[move[0]]
    turns = {"": 1, "2": 2, "'": 3}[move[1:]]
    cells = list(state)
    for place, slot in enumerate(slots):
        cells[slots[(place + turns) % 4]] = state[slot]
    return tuple(cells), 1


ROTATIONS = "A = (1 2 5 4)\nB = (2 3 6 5)\n"
LAST = (1, 2, 3, 4, 5, 0)
MODELS = {
    "tiles": lambda: Model(taquin.Tiles("2x3"), LAST, tiles(2, 3)),
    "first": lambda: Model(taquin.Tiles((3, 2), "first"), tuple(range(6)), tiles(3, 2)),
    "diagonals": lambda: Model(taquin.Tiles("2x3", moves="U,D,L,R,UL,DR"), LAST, tiles(2, 3)),
    "slides": lambda: Model(taquin.Tiles("2x3", metric="multi"), LAST, tiles(2, 3)),
    "heavy": lambda: Model(taquin.Tiles("2x3", costs="heavy"), LAST, tiles(2, 3, lambda tile: tile)),
    "alike": lambda: Model(taquin.Tiles("2x3", "A A B/B B 0"), (1, 1, 3, 3, 3, 0), tiles(2, 3)),
    "pancakes": lambda: Model(taquin.Puzzle.named("pancake:6"), tuple(range(6)), flip),
    "rotations": lambda: Model(taquin.Puzzle(ROTATIONS), tuple(range(6)), rotate),
}


@pytest.fixture(scope="session", params=MODELS)
def model(request):
    return MODELS[request.param]()


@pytest.fixture(scope="session")
def rotations():
    return MODELS["rotations"]().puzzle


@pytest.fixture(scope="session")
def eight():
    return taquin.Tiles("3x3")


@pytest.fixture(scope="session")
def cube():
    return taquin.Cube()
