import pickle

import pytest

import taquin

HARDEST = "8 6 7/2 5 4/3 0 1"


@pytest.mark.parametrize("algorithm", ["auto", "ida", "astar", "bfs", "bidirectional-bfs", "ida-transposition"])
def test_optimal_algorithms_agree_with_the_model(model, algorithm):
    states = model.puzzle.random_walks(12, (0, 9), seed=1)
    outcomes = model.puzzle.solve_all(states, algorithm=algorithm)
    for state, distance, outcome in zip(states, model.exact(states), outcomes, strict=True):
        assert model.cost_of(state, outcome.moves) == outcome.cost >= distance >= outcome.lower_bound
        # The searches that go by depth prove nothing where moves differ in cost.
        assert outcome.optimal or "bfs" in algorithm
        assert model.puzzle.check(state, outcome.moves).cost == outcome.cost
        assert tuple(model.puzzle.apply(state, outcome.moves)) == model.goal


def test_bounds_without_reopening_are_true(model):
    states = model.puzzle.random_states(12, seed=1)
    outcomes = model.puzzle.solve_all(states, algorithm="weighted-astar", weight=2, reopening=False)
    for distance, outcome in zip(model.exact(states), outcomes, strict=True):
        assert outcome.cost >= distance >= outcome.lower_bound


def test_manhattan_distance_is_known_to_be_consistent(eight):
    assert eight.solve(HARDEST, algorithm="weighted-astar", weight=1, reopening=False, heuristic="manhattan").optimal


def test_texts_and_rows_are_the_same_states(model):
    puzzle = model.puzzle
    states = puzzle.random_states(20, seed=2)
    assert tuple(puzzle.goal) == model.goal
    assert (puzzle.rows(puzzle.texts(states)) == states).all()
    assert all(puzzle.is_solvable(state) for state in states)
    scramble = puzzle.scramble(seed=3)
    assert scramble == puzzle.scramble(seed=3)
    assert puzzle.solve(scramble).cost == model.exact([puzzle.row(scramble)])[0]


def test_a_board_may_be_a_grid(eight):
    assert eight.solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]]).cost == 31
    assert eight.solve(eight.scramble(seed=1, distance=17)).cost == 17


@pytest.mark.parametrize("algorithm", ["auto", "astar", "ida-classic"])
def test_no_solution_is_an_outcome(eight, rotations, algorithm):
    for puzzle, state in (eight, "1 2 3/4 5 6/8 7 0"), (rotations, [1, 0, 2, 3, 4, 5]):
        outcome = puzzle.solve(state, algorithm=algorithm)
        assert (outcome.status, outcome.moves, outcome.lower_bound) == ("unsolvable", None, None)
        assert not outcome
        assert puzzle.is_solvable(state) is False


def test_limits_give_true_bounds():
    korf = taquin.suite("korf100")
    assert (len(korf.states), korf.distances.sum(), korf.ids[0]) == (100, 5305, "1")
    for limit, stop in ({"node_limit": 1e3}, "node limit"), ({"time_limit": 0}, "time limit"):
        outcome = korf.puzzle.solve(korf.states[0], algorithm="ida", heuristic="manhattan", **limit)
        assert (outcome.status, outcome.stop, outcome.optimal) == ("stopped", stop, False)
        assert outcome.lower_bound <= 57
    assert korf.puzzle.solve(korf.states[0], algorithm="bfs", memory_limit=1).stop == "memory limit"
    late = korf.puzzle.solve_all(korf.states, algorithm="astar", deadline=0)
    assert [outcome.stop for outcome in late] == ["deadline"] * 100


@pytest.mark.parametrize("algorithm", ["ida", "astar"])
def test_a_deadline_during_a_build_is_an_outcome(cube, algorithm):
    assert cube.solve("R U", algorithm=algorithm, heuristic="korf", deadline=0.01).stop == "deadline"


def test_all_solutions(eight):
    # Reinefeld (1993) counts 40 for each of the two hardest boards.
    solutions = eight.solve(HARDEST, all_solutions=True).solutions
    assert len({tuple(moves) for moves in solutions}) == 40
    assert eight.solve(HARDEST).solutions is None


@pytest.mark.parametrize("algorithm", ["auto", "ida", "astar", "ida-classic", "batch-astar"])
@pytest.mark.parametrize(("metric", "cost"), [("half", 3), ("quarter", 4)])
def test_the_cube(algorithm, metric, cost):
    weight = {"weight": 1} if algorithm == "batch-astar" else {}
    outcome = taquin.Cube(metric=metric).solve("R U2 F'", algorithm=algorithm, heuristic="manhattan", **weight)
    assert (outcome.moves, outcome.cost, outcome.optimal) == (["F", "U2", "R'"], cost, True)


def test_two_phase(cube):
    scramble = cube.scramble(seed=1)
    assert (cube.row(scramble) == cube.random_states(1, seed=1)[0]).all()
    outcome = cube.solve(cube.text(scramble), algorithm="two-phase", max_length=24)
    assert cube.check(scramble, outcome.moves).cost == outcome.cost <= 24


def test_other_goals_of_the_cube(cube):
    assert taquin.Cube("cross").distances(["U", "F U", "D F"]).tolist() == [0, 1, 2]
    towards = taquin.Cube("R U")
    assert towards.solve("R").moves == ["U"]
    assert (towards.goal == cube.row("R U")).all()
    assert towards.estimates(["R U", "R"]).tolist() == [0, 1]
    for refused in lambda: towards.solve("R", algorithm="bfs"), lambda: towards.random_walks(1, 1):
        with pytest.raises(ValueError, match="need the goal solved"):
            refused()


def test_definitions_from_files(tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text("A = (1 2 5 4)\r\nB = (2 3 6 5)\r\n", encoding="utf-16")
    assert taquin.Puzzle.read(path, metric="steps").solve("A2 B").cost == 3
    assert taquin.Puzzle.read(path, moves="A").moves == ("A", "A2", "A'")
    puzzle = taquin.Puzzle.read(path)
    assert puzzle.check("A B", puzzle.solve("A B", algorithm="phases", time_limit=0.2).moves)
    with pytest.raises(FileNotFoundError):
        taquin.Puzzle.read(tmp_path / "none")


def test_checks(eight, rotations, cube):
    assert eight.check("1 2 3/4 0 6/7 5 8", "d r")
    assert not eight.check("1 2 3/4 0 6/7 5 8", ["D"])
    assert eight.check("1 2 3/4 0 6/7 5 8", "D D").illegal == 1
    assert eight.check("1 2 3/4 0 6/7 5 8", [3, 2])
    with pytest.raises(ValueError, match="not by a mask"):
        eight.apply(eight.goal, [True, False])
    with pytest.raises(ValueError, match="not one face turn"):
        cube.check("M", "M'")
    assert rotations.check("A2", "A A").cost == 2
    with pytest.raises(ValueError, match="move 2 is illegal"):
        eight.apply("1 2 3/4 0 6/7 5 8", "D D")


def test_outcomes_print_and_pickle(eight):
    outcome = eight.solve("1 2 3/4 0 6/7 5 8")
    assert str(outcome).startswith("2 moves, optimal (")
    assert repr(outcome).endswith(" s): D R>")
    assert "not proved optimal" in str(eight.solve(HARDEST, algorithm="greedy"))
    assert pickle.loads(pickle.dumps(outcome)) == outcome
    large = taquin.Tiles("12x12")
    assert len(repr(large.solve(large.scramble(seed=1), algorithm="row-first"))) < 600


def test_puzzles_pickle(model):
    copy = pickle.loads(pickle.dumps(model.puzzle))
    states = model.puzzle.random_states(5, seed=4)
    assert (type(copy), repr(copy)) == (type(model.puzzle), repr(model.puzzle))
    assert (copy.distances(states) == model.exact(states)).all()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"algorithm": "a-star"}, "is not an algorithm"),
        ({"heuristic": "euclid"}, "is not a"),
        ({"heuristic": 3}, "heuristic is a name or a function"),
        ({"time_limit": -1}, "time_limit is a number of seconds"),
        ({"time_limit": float("nan")}, "time_limit is a number of seconds"),
        ({"algorithm": "beam", "beam_width": 0}, "at least 1"),
        ({"algorithm": "beam", "beam_width": -5}, "beam_width is an integer"),
        ({"algorithm": "qstar", "weight": 0.5}, "weight is from 1"),
        ({"algorithm": "astar", "all_solutions": True}, "cannot find all"),
        ({"max_length": 20}, "two-phase only"),
        ({"algorithm": "bfs", "max_length": 20}, "two-phase only"),
        ({"algorithm": "bfs", "table_memory": 1}, "table_memory is for"),
    ],
)
def test_bad_settings(eight, cube, rotations, settings, message):
    for puzzle in eight, cube, rotations:
        with pytest.raises(ValueError, match=message):
            puzzle.solve(puzzle.goal, **settings)


def test_unknown_and_idle_keywords(eight):
    with pytest.raises(TypeError, match="timelimit"):
        eight.solve(HARDEST, timelimit=1)
    with pytest.raises(TypeError, match="algorithm"):
        eight.distances([HARDEST], algorithm="greedy")
    with pytest.warns(taquin.Notice, match="seed is ignored"):
        eight.solve(HARDEST, algorithm="astar", seed=1)
    with pytest.warns(taquin.Notice, match="beam_width is ignored") as caught:
        assert eight.solve(HARDEST, beam_width=3).cost == 31
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: taquin.Tiles("1x9"), "from 2 to 128"),
        (lambda: taquin.Tiles("3x3", "1 2/3 0"), "3x3"),
        (lambda: taquin.Cube(metric="slice"), "is not a metric"),
        (lambda: taquin.Puzzle.named("pancake:1"), "from 2 to 255"),
        (lambda: taquin.Puzzle("A = (1 1)"), "twice"),
        (lambda: taquin.Puzzle("pancake:12"), "Puzzle.named"),
        (lambda: taquin.suite("korf"), "korf100"),
    ],
)
def test_bad_puzzles(make, message):
    with pytest.raises(ValueError, match=message):
        make()
