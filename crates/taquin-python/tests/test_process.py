"""Threads, signals and forks. Whatever could hang runs in a process of its own."""

import os
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

import taquin

PRELUDE = """
import multiprocessing, os, signal, threading
import numpy as np
import taquin

puzzle = taquin.Tiles("5x5")
endless = puzzle.random_states(4, seed=1)
"""
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")


def run(code, **environment):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(code)]
    return subprocess.check_output(command, text=True, timeout=900, env=os.environ | environment).split()


@pytest.mark.parametrize(
    "call",
    [
        "puzzle.solve(endless[0], heuristic='manhattan', algorithm='ida'",
        "puzzle.solve(endless[0], heuristic=lambda it: np.zeros(len(it)), algorithm='ida-transposition'",
        "puzzle.distances(endless, heuristic='manhattan'",
        "puzzle.compare(endless, {'it': {'algorithm': 'ida-classic'}}",
        "puzzle.random_walks(10_000, 1_000_000",
        "taquin.Cube().prepare(heuristic='pdb-small'",
    ],
)
def test_another_thread_runs_and_ctrl_c_ends_the_work(call):
    code = f"""
        # A shell's background jobs begin with the signal ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        begun = threading.Event()
        threading.Thread(target=lambda: begun.wait() and signal.raise_signal(signal.SIGINT)).start()
        try:
            {call}, progress=lambda _: begun.set())
        except KeyboardInterrupt:
            print(puzzle.solve(puzzle.goal).cost)
    """
    assert run(code) == ["0"]


@pytest.mark.parametrize(
    "call",
    [
        "puzzle.solve(endless[0], algorithm='ida', heuristic='manhattan', progress=lambda _: begun.set())",
        "puzzle.solve(endless[0], algorithm='ida', heuristic='manhattan', progress=stay)",
        "puzzle.solve(endless[0], algorithm='ida', heuristic=lambda it: [0] if next(probe, 0) else stay())",
        "puzzle.solve(endless[0], algorithm='ida', heuristic='manhattan', progress=lambda _: Finaliser())",
        "taquin.Tiles('3x3').estimates(['1 2 3/4 5 6/7 8 0'], 'pdb:1,2,3')",
    ],
)
def test_python_may_exit_during_a_call(call, tmp_path):
    code = f"""
        import sys, time, warnings
        begun = threading.Event()

        def stay(*_):
            begun.set()
            # It keeps asking for the interpreter's lock, which is when Python ends a thread.
            while True:
                os.stat(".")

        # The first call of a heuristic comes from Python, before the search.
        probe = iter([True])

        class Finaliser:
            __del__ = stay

        class SlowExit:
            def __del__(self, sleep=time.sleep):
                sleep(0.2)

        sys.modules["slow_exit"] = SlowExit()
        warnings.showwarning = stay
        threading.Thread(target=lambda: {call}, daemon=True).start()
        print(begun.wait(60))
    """
    # A cache that is no folder causes a warning.
    (tmp_path / "file").touch()
    # This allocator aborts if an object is freed without the lock.
    assert run(code, TAQUIN_CACHE=str(tmp_path / "file"), PYTHONMALLOC="debug") == ["True"]


def test_a_notice_while_python_exits():
    code = """
        class Last:
            def __del__(self, puzzle=puzzle, print=print):
                print(puzzle.solve(puzzle.goal, heuristic="manhattan", beam_width=3).cost)

        # PyO3 and rust-numpy set themselves up on first use, which cannot be during the exit.
        puzzle.solve(puzzle.goal, heuristic="manhattan")
        last = Last()
    """
    assert run(code) == ["0"]


def test_threads_share_a_puzzle(model):
    states = model.puzzle.random_states(40, seed=1)
    with ThreadPoolExecutor(8) as pool:
        assert [it.cost for it in pool.map(model.puzzle.solve, states)] == model.exact(states).tolist()


WORKERS = """
    eight = taquin.Tiles("3x3")
    states = eight.random_states(3000, seed=1)

    def work(_):
        values = eight.estimates(states, "pdb:1,2,3,4/5,6,7,8")
        distances = eight.distances(states[:50], heuristic="pdb:1,2,3,4/5,6,7,8")
        return values.sum() + distances.sum() + eight.children(states)[0].sum(), eight.scramble()
"""


@needs_fork
@pytest.mark.parametrize("method", ["first", "afterwards"])
def test_forked_workers_share_the_tables(tmp_path, method):
    code = f"""{WORKERS}
    cache = os.environ["TAQUIN_CACHE"]
    if {method == "first"}:
        work(0)
        # If the workers did not inherit the tables, they would build them again.
        for name in os.listdir(cache):
            os.remove(os.path.join(cache, name))
    with multiprocessing.get_context("fork").Pool(3) as pool:
        sums, scrambles = zip(*pool.map(work, range(3)))
    print(set(sums) == {{work(0)[0]}}, len(set(scrambles)) > 1, len(os.listdir(cache)))
    """
    assert run(code, TAQUIN_CACHE=str(tmp_path)) == ["True", "True", "0" if method == "first" else "2"]


@needs_fork
def test_a_fork_during_a_build(tmp_path):
    code = """
        fifteen, building = taquin.Tiles("4x4"), threading.Event()
        heuristic = "pdb:1,2,3,4,5,6"

        def work(progress=None):
            print(fifteen.estimates([fifteen.apply(fifteen.goal, "UUU")], heuristic, progress=progress)[0], flush=True)

        threading.Thread(target=work, args=[lambda it: (it.table or it.finished) and building.set()]).start()
        building.wait()
        child = multiprocessing.get_context("fork").Process(target=work, daemon=True)
        child.start()
        child.join(600)
    """
    assert run(code, TAQUIN_CACHE=str(tmp_path), PYTHONWARNINGS="ignore") == ["1", "1"]


def test_progress(eight, capsys):
    reports = []
    eight.distances(eight.random_states(25, seed=1), progress=reports.append)
    assert (reports[-1].done, reports[-1].total) == (25, 25)
    assert [it.finished for it in reports] == [False] * (len(reports) - 1) + [True]
    assert capsys.readouterr().err == ""
    eight.solve("8 6 7/2 5 4/3 0 1", algorithm="ida", heuristic="manhattan", progress=True)
    assert capsys.readouterr().err.split("\r")[-1].startswith("bound 31, ")


def test_an_exception_in_progress_ends_the_work():
    puzzle = taquin.Tiles("5x5")
    with pytest.raises(ZeroDivisionError):
        puzzle.solve(puzzle.scramble(seed=1), algorithm="ida-classic", time_limit=60, progress=lambda _: 1 / 0)
