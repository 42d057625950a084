import threading

import numpy as np
import pytest

import taquin

HARDEST = "8 6 7/2 5 4/3 0 1"
SEARCHES = ["batch-astar", "qstar", "beam"]


def misplaced(states):
    return (states[:, :8] != np.arange(1, 9)).sum(axis=1)


@pytest.mark.parametrize("values", ["exact", "move_values"])
@pytest.mark.parametrize("algorithm", ["auto", "astar", "ida", "ida-transposition", *SEARCHES])
def test_exact_values_lead_to_optimal_solutions(model, algorithm, values):
    states = model.puzzle.random_states(4, seed=1)
    settings = {"weight": 1, "batch_size": 3} if algorithm in ("auto", "batch-astar", "qstar") else {}
    settings |= {"beam_width": 1} if algorithm == "beam" else {}
    outcomes = model.puzzle.solve_all(states, algorithm=algorithm, heuristic=getattr(model, values), **settings)
    costs = [model.cost_of(state, it.moves) for state, it in zip(states, outcomes, strict=True)]
    assert costs == [it.cost for it in outcomes] == model.exact(states).tolist()


def test_only_a_promise_proves(eight):
    assert not eight.solve(HARDEST, heuristic=misplaced, weight=1).optimal
    outcome = eight.solve(HARDEST, heuristic=misplaced, weight=1, admissible=True)
    assert (outcome.cost, outcome.optimal) == (31, True)
    dead_end = eight.solve(HARDEST, heuristic=lambda states: np.full(len(states), np.inf))
    assert dead_end.status == "stopped"


def test_a_beam_makes_one_call_a_depth_on_the_callers_thread(cube):
    batches, threads = [], set()

    def estimate(states):
        batches.append(states)
        threads.add(threading.get_ident())
        return (states != cube.goal).sum(axis=1)

    outcome = cube.solve("R U F' D2", algorithm="beam", heuristic=estimate, beam_width=5000)
    assert outcome.cost == 4
    # The goal, the start, and the first three depths. Each array is the function's to keep.
    assert [len(batch) for batch in batches[:3]] == [1, 1, 18]
    assert (batches[2] == cube.children(batches[1])[0][0]).all()
    assert (outcome.evaluation_calls, outcome.evaluations) == (4, sum(map(len, batches[1:])))
    assert threads == {threading.get_ident()}


@pytest.mark.parametrize(
    "form", [list, lambda it: it[:, None], np.squeeze, np.float16, np.uint8, lambda it: np.repeat(it, 2)[::2]]
)
def test_any_form_of_values(eight, form):
    expected = eight.solve(HARDEST, heuristic=misplaced)
    outcome = eight.solve(HARDEST, heuristic=lambda states: form(misplaced(states)))
    assert (outcome.moves, outcome.generated) == (expected.moves, expected.generated)


def test_a_function_may_call_the_package(eight):
    outcome = eight.solve(HARDEST, heuristic=lambda it: eight.distances(it, threads=1), batch_size=1, threads=1)
    assert (outcome.cost, outcome.expanded) == (31, 31)


class Mine(BaseException):
    pass


def failing(error, after):
    calls = []

    def estimate(states):
        calls.append(len(states))
        if len(calls) > after:
            raise error
        return misplaced(states)

    return estimate, calls


@pytest.mark.parametrize("after", [0, 1, 4])
@pytest.mark.parametrize("algorithm", SEARCHES)
def test_an_exception_comes_back_as_it_is(eight, algorithm, after):
    error = Mine()
    estimate, calls = failing(error, after)
    with pytest.raises(Mine) as caught:
        eight.solve_all([HARDEST] * 4, algorithm=algorithm, heuristic=estimate)
    assert caught.value is error
    assert caught.traceback[-1].name == "estimate"
    assert len(calls) == after + 1


def test_exceptions_in_experiments(eight):
    with pytest.raises(Mine):
        eight.compare([HARDEST], {"mine": {"heuristic": failing(Mine(), 3)[0]}})
    with pytest.raises(Mine):
        eight.judge([HARDEST], {"mine": failing(Mine(), 1)[0]})


@pytest.mark.parametrize(
    ("estimate", "message"),
    [
        (lambda states: None, "must return numbers"),
        (lambda states: ["far"] * len(states), "must return numbers"),
        (lambda states: states, r"not \(1, 9\)"),
        (lambda states: 3, r"batch of 3 .* not \(\)"),
        (lambda states: np.zeros((4, len(states))), r"not \(4, 3\)"),
        (lambda states: np.where(np.arange(len(states)) == 2, np.nan, 0), "NaN for row 2"),
    ],
)
def test_wrong_values(eight, estimate, message):
    with pytest.raises(ValueError, match=message):
        eight.solve(HARDEST, algorithm="beam", heuristic=estimate)


def test_calls_that_take_no_function(eight):
    with pytest.raises(ValueError, match="no algorithm that takes a function"):
        eight.solve(HARDEST, algorithm="bae", heuristic=misplaced)
    with pytest.raises(ValueError, match="built-in"):
        eight.distances([HARDEST], heuristic=misplaced)
    with pytest.raises(ValueError, match="built-in"):
        eight.estimates([HARDEST], misplaced)


def test_a_broken_promise_is_told(eight):
    def too_high(states):
        return 9 * (states != eight.goal).any(axis=1)

    with pytest.warns(taquin.Notice, match="not admissible"):
        assert not eight.solve("1 2 3/4 0 6/7 5 8", algorithm="beam", heuristic=too_high, admissible=True).optimal
