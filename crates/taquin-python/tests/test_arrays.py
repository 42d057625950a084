import numpy as np
import pytest

import taquin


def test_children_agree_with_the_model(model):
    # Enough for several threads' jobs.
    states = model.puzzle.random_walks(6000, (0, 30), seed=1)
    children, is_legal = model.puzzle.children(states)
    expected = [model.children(state) for state in states]
    assert is_legal.tolist() == [[it is not None for it in row] for row in expected]
    rows = [[it[0] if it else state for it in row] for state, row in zip(states, expected, strict=True)]
    assert (children == np.array(rows)).all()
    assert model.puzzle.costs(states).tolist() == [[it[1] if it else 0 for it in row] for row in expected]


def test_labels_agree_with_the_model(model):
    puzzle = model.puzzle
    states = np.vstack([puzzle.goal, puzzle.random_states(40, seed=2)])
    exact = model.exact(states)
    assert (puzzle.distances(states) == exact).all()
    assert (puzzle.estimates(states) <= exact).all()
    if "multi" in repr(puzzle):
        with pytest.raises(ValueError, match="distances alone"):
            puzzle.labels(states)
    else:
        distances, optimal = puzzle.labels(states, threads=1)
        assert (distances == exact).all()
        assert (optimal == (model.move_values(states) == exact[:, None])).all()
        assert (puzzle.optimal_moves(states) == optimal).all()


def test_walks(model):
    puzzle = model.puzzle
    states, steps = puzzle.random_walks(300, (0, 3), seed=3, return_steps=True)
    assert set(steps) == {0, 1, 2, 3}
    assert (states == puzzle.random_walks(300, (0, 3), seed=3, threads=1)).all()
    assert (states[steps == 0] == model.goal).all()
    neighbours = {it[0] for it in model.children(model.goal) if it}
    assert {tuple(state) for state in states[steps == 1].tolist()} == neighbours
    assert (puzzle.random_walks(100, 9) != puzzle.random_walks(100, 9)).any()


def test_the_cubes_arrays(cube):
    children, is_legal = cube.children(["R U"])
    assert is_legal.all()
    assert (children[0] == cube.rows([f"R U {move}" for move in cube.moves])).all()
    labels = cube.labels(["R U", "U D", ""])
    assert labels.distances.tolist() == [2, 2, 0]
    assert [list(np.compress(row, cube.moves)) for row in labels.optimal_moves] == [["U'"], ["U'", "D'"], []]
    assert taquin.Cube(metric="quarter").estimates(["R2", "R"], "manhattan").tolist() == [2, 1]


@pytest.mark.parametrize(("side", "dtype"), [(4, np.int8), (5, np.int8), (6, np.int8), (12, np.int16)])
def test_boards_of_each_form(side, dtype):
    puzzle, cells = taquin.Tiles((side, side), "first"), np.arange(side**2)

    def manhattan(states):
        away = abs(states // side - cells // side) + abs(states % side - cells % side)
        return (away * (states > 0)).sum(axis=1)

    states = puzzle.random_states(2500, seed=4)
    assert states.dtype == dtype
    assert (puzzle.estimates(states, "manhattan") == manhattan(states)).all()
    near = puzzle.random_walks(1, 14, seed=4)[0]
    assert puzzle.solve(near, heuristic=manhattan, weight=1, batch_size=5).cost == puzzle.distances([near])[0]
    children, is_legal = puzzle.children(states)
    assert ((children != states[:, None]).sum(axis=2) == 2 * is_legal).all()


def test_a_definitions_own_arrays_are_never_misread():
    generators = np.array([[1, 2, 3, 4, 5, 0], [1, 0, 2, 3, 4, 5]])
    ring = taquin.Puzzle({"central_state": [1, 1, 1, 0, 0, 0], "generators": generators})
    assert ring.solve([1, 1, 1, 0, 0, 0]).cost == 0
    states = ring.random_walks(20, 9, seed=1)
    assert (ring.children(states)[0] == states[:, generators]).all()
    assert (ring.stickers(states) == states).all()

    # Here the stickers move in pairs, each of which is a piece.
    generators = np.array([[2, 3, 4, 5, 0, 1], [3, 2, 1, 0, 4, 5]])
    pairs = taquin.Puzzle({"generators": generators})
    with pytest.raises(ValueError, match="from_stickers"):
        pairs.distances(generators)
    assert (pairs.from_stickers(generators) == pairs.children([pairs.goal])[0][0]).all()
    assert (pairs.stickers(pairs.from_stickers(generators)) == generators).all()
    with pytest.raises(ValueError, match=r"^row 1: "):
        pairs.from_stickers([generators[0], [0, 2, 1, 3, 4, 5]])
    texts = ["[0,2,1,3,4,5]", "g0"]
    with pytest.warns(taquin.Notice, match="do not make up"):
        labels = pairs.labels(texts, missing=-1)
    assert pairs.judge(texts, {"it": "auto"}, labels=labels).overall("it")["states"] == 1


FORMS = {
    "list": lambda states: states.tolist(),
    "list of arrays": list,
    "generator": lambda states: (tuple(state) for state in states),
    "grids": lambda states: states.reshape(-1, 3, 3),
    "Fortran": np.asfortranarray,
    "strided": lambda states: np.repeat(states, 2, axis=1)[:, ::2],
    "backwards": lambda states: states[::-1].copy()[::-1],
    "read-only": lambda states: np.broadcast_to(states, states.shape),
    "unaligned": lambda states: np.frombuffer(b"." + states.astype("i2").tobytes(), "i2", offset=1).reshape(-1, 9),
    "objects": lambda states: states.astype(object),
    "mixed signs": lambda states: [state.astype("iu"[row % 2] + "8") for row, state in enumerate(states)],
    "texts": lambda states: np.array([" ".join(map(str, state)) for state in states]),
    **{name: lambda states, name=name: states.astype(name) for name in ["u1", "i2", ">u2", "i4", "u4", "i8", "u8"]},
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_any_form_of_batch(eight, form):
    states = eight.random_walks(7, 12, seed=5)
    assert (eight.distances(form(states)) == eight.distances(states)).all()
    assert (eight.children(form(states))[0] == eight.children(states)[0]).all()


@pytest.mark.parametrize("empty", [[], np.empty((0, 9), int)])
def test_an_empty_batch(eight, empty):
    assert [it.shape for it in eight.children(empty)] == [(0, 4, 9), (0, 4)]
    assert [it.shape for it in eight.labels(empty)] == [(0,), (0, 4)]
    assert (eight.estimates(empty).shape, eight.solve_all(empty)) == ((0,), [])
    assert eight.random_walks(0, 5).shape == (0, 9)


GOAL = [1, 2, 3, 4, 5, 6, 7, 8, 0]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ([1, 1, *GOAL[2:]], "tile 1 appears twice"),
        ([9, *GOAL[1:]], "no tile 9"),
        ([-1, *GOAL[1:]], "the number -1"),
        ([257, *GOAL[1:]], "the number 257"),
        ([2**80, *GOAL[1:]], "small integers"),
        ([1.5, *GOAL[1:]], "not float64"),
        (["1", *GOAL[1:]], "small integers"),
        ([None, *GOAL[1:]], "small integers"),
        ([[1, 2], *GOAL[1:]], "differ in length"),
        (GOAL[1:], r"9 integers, not the shape \(8,\)"),
        (None, "not one NoneType"),
    ],
)
def test_a_wrong_state_names_its_row(eight, wrong, message):
    for call in eight.distances, eight.children, eight.estimates, eight.solve_all, eight.rows, eight.optimal_moves:
        with pytest.raises(ValueError, match=f"^row 2: .*{message}"):
            call([GOAL, GOAL, wrong, GOAL])
    with pytest.raises(ValueError, match=message):
        eight.solve(wrong)


def test_the_first_wrong_row_of_many_is_named(cube):
    states = np.tile(cube.goal, (50_000, 1))
    states[20_001:, 0] = 8
    for call in cube.children, cube.rows:
        with pytest.raises(ValueError, match=r"^row 20001: .*twisted"):
            call(states)
    with pytest.raises(ValueError, match=r"^row 1: .*Q"):
        cube.distances(["R", "R Q"])
    with pytest.raises(ValueError, match=r"^row 0: .*appears twice"):
        taquin.Tiles("3x3").rows(["1 2 3/4 4 6/7 8 0"])


@pytest.mark.parametrize(
    "batch",
    [GOAL, "1 2 3/4 5 6/7 8 0", 7, None, np.array(7), np.zeros((2, 8), int), np.zeros((0, 8), int), [[GOAL]]],
)
def test_a_wrong_shape(eight, batch):
    with pytest.raises(ValueError, match="row"):
        eight.distances(batch)


@pytest.mark.parametrize("dtype", [float, bool, complex])
def test_a_wrong_type(eight, dtype):
    with pytest.raises(ValueError, match=r"^row 0: .*integers"):
        eight.children(np.array([GOAL], dtype))


def test_states_without_labels(eight):
    states = [GOAL, [2, 1, *GOAL[2:]], GOAL]
    with pytest.raises(ValueError, match=r"^row 1: .*no solution"):
        eight.distances(states)
    assert eight.distances(states, missing=999).tolist() == [0, 999, 0]
    assert eight.labels(states, missing=-1).distances.tolist() == [0, -1, 0]
    korf = taquin.suite("korf100")
    hard = [korf.puzzle.goal, korf.states[0]]
    with pytest.raises(taquin.Stopped, match=r"^row 1: .*node limit"):
        korf.puzzle.distances(hard, heuristic="manhattan", node_limit=1000)
    assert korf.puzzle.distances(hard, heuristic="manhattan", node_limit=1000, missing=-1).tolist() == [0, -1]


@pytest.mark.parametrize(("count", "steps"), [(-1, 5), (1.5, 5), (10**17, 5), (1, -5), (1, (5, 4)), (1, 10**7)])
def test_wrong_walks(eight, count, steps):
    with pytest.raises(ValueError, match=r"count|steps|memory"):
        eight.random_walks(count, steps)
