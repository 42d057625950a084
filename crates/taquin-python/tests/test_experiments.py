import csv
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import taquin


def is_svg(plot):
    return ElementTree.fromstring(plot._repr_svg_()).tag.endswith("svg")


def test_a_comparison_agrees_with_the_model(model):
    states = model.puzzle.random_walks(4, 7, seed=1)
    contestants = {
        "own": {},
        "generic": {"algorithm": "astar"},
        "exact": {"heuristic": lambda it: model.exact(it), "weight": 1, "admissible": True},
        "blind": {"heuristic": lambda it: np.zeros(len(it)), "weight": 1, "admissible": True},
    }
    exact = model.exact(states)
    report = model.puzzle.compare(states, contestants, optima=exact)
    assert [(row["contestant_name"], row["cost"]) for row in report.rows] == [
        (name, cost) for name in contestants for cost in exact
    ]
    assert [(it["optimal"], it["faults"], it["cost_over_optimum_mean"]) for it in report.summary] == [(4, 0, 1)] * 4
    assert [row["estimate"] for row in report.rows[8:]] == [*exact, 0, 0, 0, 0]


def test_a_false_optimum_is_a_fault(cube):
    report = cube.compare(["R U", "F"], {"ida": {"algorithm": "ida", "heuristic": "manhattan"}}, optima=[3, None])
    assert [row["fault"] is None for row in report.rows] == [False, True]


def test_reports_are_shown_and_kept(eight, tmp_path):
    contestants = {"=1+1": {"algorithm": "astar"}, "<b>": {"algorithm": "weighted-astar", "weight": 3}}
    report = eight.compare(eight.random_states(3, seed=2), contestants, ids=["a", "-b", "é"])
    assert [row["id"] for row in report.rows] == ["a", "-b", "é"] * 2
    assert report.rows[-1]["settings"] == "weight=3"
    assert "<b>" in str(report)
    assert "<b>" not in report._repr_markdown_()
    plots = [report.plot_nodes(), report.plot_solved(), report.plot_versus("generated"), report.plot_quality()]
    assert all(map(is_svg, plots))

    report.save(tmp_path / "runs.csv")
    assert taquin.Report.read(tmp_path / "runs.csv").rows == pickle.loads(pickle.dumps(report)).rows == report.rows
    with (tmp_path / "runs.csv").open(encoding="utf-8") as file:
        assert next(csv.DictReader(file)).keys() >= report.rows[0].keys()
    plots[0].save(tmp_path / "plot.svg")
    assert (tmp_path / "plot.svg").read_text(encoding="utf-8") == plots[0].svg


def test_judging(model):
    states = model.puzzle.random_walks(30, (1, 9), seed=3)
    states = states[model.exact(states) > 0]
    has_moves = "multi" not in repr(model.puzzle)
    heuristics = {"exact": model.exact, "high": lambda it: model.exact(it) + 0.5, "built-in": "auto"}
    accuracy = model.puzzle.judge(states, heuristics, labels=None if has_moves else model.exact(states))
    exact, high, built_in = map(accuracy.overall, heuristics)
    assert (exact["mean_absolute_error"], exact["optimal_move_share"]) == (0, 1 if has_moves else None)
    assert (high["mean_error"], high["overestimate_share"], high["states"]) == (0.5, 1, len(states))
    assert built_in["mean_value"] == pytest.approx(model.puzzle.estimates(states).mean())
    assert {row["distance"] for row in accuracy.rows} == set(model.exact(states))
    assert pickle.loads(pickle.dumps(accuracy)) == accuracy
    assert "high" in str(accuracy)
    assert is_svg(accuracy.plot_values())


def test_what_does_not_fit_the_states(eight):
    states = eight.random_walks(3, 5, seed=4)
    with pytest.raises(ValueError, match="each of the 3 states"):
        eight.compare(states, {"auto": {}}, optima=[5])
    with pytest.raises(TypeError, match="time_limit"):
        eight.compare(states, {"auto": {"time_limit": 1}})
    with pytest.raises(ValueError, match="each of the 3 states"):
        eight.judge(states, {"it": "manhattan"}, labels=[5, 5])
    with pytest.raises(TypeError, match="dictionary of keywords"):
        eight.compare(states, {"mine": "astar"})
    with pytest.raises(TypeError, match="give each a name"):
        eight.judge(states, ["manhattan"])


def test_states_without_labels_are_left_out(eight):
    states = [eight.row("1 2 3/4 0 6/7 5 8"), eight.row("2 1 3/4 5 6/7 8 0")]
    labels = eight.labels(states, missing=-1)
    assert eight.judge(states, {"it": "manhattan"}, labels=tuple(labels)).overall("it")["states"] == 1
    report = eight.compare(states, {"auto": {}}, optima=labels.distances)
    assert [(row["optimum"], row["fault"]) for row in report.rows] == [(2, None), (None, None)]


def test_a_function_may_have_a_built_in_name(eight):
    def manhattan(states):
        return eight.estimates(states, "manhattan")

    heuristics = {"mine": manhattan, "built-in": "manhattan"}
    contestants = {name: {"algorithm": "beam", "heuristic": it} for name, it in heuristics.items()}
    mine, built_in = eight.compare(eight.random_states(1, seed=5), contestants).rows
    assert (mine["heuristic"], mine["cost"]) == ("manhattan of mine", built_in["cost"])
