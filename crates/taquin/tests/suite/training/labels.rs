//! Distances and optimal moves, against tables of every state.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::time::Duration;

use taquin::cube::{
    Cube, CubeAlgorithmKind, CubeSolver, Face, QuarterTurnCube, RubiksCube, Turn, TurnMetric,
};
use taquin::heuristics::{Admissible, Manhattan};
use taquin::puzzle::PuzzleSolver;
use taquin::rules::{Costs, Slide, SlideMetric};
use taquin::solving::{Engine, Guided};
use taquin::tables::DistanceTable;
use taquin::training::{
    Labelled, MoveCosts, NoLabel, Walks, distances, distances_of_walks, labels,
};
use taquin::{
    AlgorithmKind, BlankMove, Board, Control, Cost, Error, Goal, Predecessors, Random, Ranked,
    Settings, Solve, Solver, StateSpace, Stop,
};

use super::{one_way_puzzle, tiles, twisted_puzzle};

/// The label that follows from the `distance` of every state.
fn expected<P: StateSpace>(
    space: &P,
    state: &P::State,
    distance: impl Fn(&P::State) -> Option<Cost>,
) -> Result<Labelled<P::State, P::Move>, NoLabel> {
    let own = distance(state).ok_or(NoLabel::Unsolvable)?;
    let by_way_of = |mv| Some(space.cost(state, mv) + distance(&space.child(state, mv))?);
    let optimal = space.moves(state).filter(|&mv| by_way_of(mv) == Some(own));
    Ok(Labelled::new(state.clone(), own, optimal.collect()))
}

/// Holds every way to get labels to a table, on some walks and on `others`.
fn check<P, S>(space: P, solver: &S, others: &[P::State])
where
    P: Ranked<State = S::Start, Move = S::Move> + Predecessors + Sync,
    S: Solve<Start: Hash + Debug, Move: Sync + Debug, Puzzle: MoveCosts>,
{
    let control = Control::new();
    let table = DistanceTable::build(space, &control).unwrap();
    let space = table.space();
    let truth = |state: &_| expected(space, state, |state| table.distance(state));

    let plan = Walks::new(120, 0..=30).with_seed(2);
    let walks = plan.generate(space, &control).unwrap();
    let wanted = Vec::from_iter(walks.iter().map(|walk| truth(&walk.state).unwrap()));
    let labelled = plan.labelled(space, solver, &control).unwrap();
    assert_eq!(labelled.labels, wanted);
    assert!(labelled.lengths.into_iter().eq(walks.iter().map(|walk| walk.length())));
    let found = distances_of_walks(solver, &walks, &control).unwrap();
    assert!(found.into_iter().eq(wanted.iter().map(|label| label.distance)));
    assert!(wanted.iter().any(|label| label.optimal_moves.len() > 1));

    let states = Vec::from_iter(walks.into_iter().map(|walk| walk.state).chain(others.to_vec()));
    let wanted = Vec::from_iter(states.iter().map(truth));
    assert_eq!(labels(solver, &states, &control).unwrap(), wanted);
    let wanted = wanted.into_iter().map(|label| label.map(|label| label.distance));
    assert_eq!(distances(solver, &states, &control).unwrap(), Vec::from_iter(wanted));
}

fn shuffled(shape: &str, count: usize) -> Vec<Board> {
    let goal = Goal::Last.board(shape.parse().unwrap()).unwrap();
    let mut random = Random::new(9);
    let mut tiles = goal.tiles().to_vec();
    let shuffle = |_| {
        random.shuffle(&mut tiles);
        Board::new(goal.shape(), &tiles[..]).unwrap()
    };
    (0..count).map(shuffle).collect()
}

fn solver(shape: &str, settings: Settings) -> Solver {
    Solver::new(shape.parse().unwrap(), &settings).unwrap()
}

#[test]
fn boards_get_the_labels_of_a_table() {
    let eight = solver("3x3", Settings::new());
    check(eight.puzzle().clone(), &eight, &shuffled("3x3", 150));
    // Neither its algorithm nor its wish for all solutions matters.
    for settings in [
        Settings::new().with_algorithm(AlgorithmKind::Beam),
        Settings::new().with_all_solutions(true),
        Settings::new().with_moves("U,D,L,R,UL".parse().unwrap()),
        Settings::new().with_moves("U,L,DR,R".parse().unwrap()),
    ] {
        let solver = solver("2x3", settings);
        check(solver.puzzle().clone(), &solver, &shuffled("2x3", 60));
    }
    let puzzle = tiles("1 2 3/4 5 0", "U,D,L,R");
    let engine = Engine::new(Guided::new(puzzle.clone(), Manhattan::new(&puzzle)));
    check(puzzle, &engine, &[]);
}

#[test]
fn defined_puzzles_get_the_labels_of_a_table() {
    let one_way = one_way_puzzle();
    let all = Vec::from_iter((0..one_way.size().unwrap()).filter_map(|rank| one_way.unrank(rank)));
    check(one_way.clone(), &PuzzleSolver::new(&one_way), &all);
    let twisted = twisted_puzzle();
    let others = ["2 1 3 4 / 1 1 2 3", "1+1 2 3 4 / 3 1 2 1"];
    let others = others.map(|text| twisted.position(text).unwrap());
    check(twisted.clone(), &PuzzleSolver::new(&twisted), &others);
}

#[test]
fn other_rules_get_the_labels_of_their_own_table() {
    let control = Control::new();
    let picture = Goal::Picture("A A B/B C 0".parse().unwrap());
    for settings in [
        Settings::new().with_costs(Costs::Heavy),
        Settings::new().with_costs(Costs::Inverse),
        Settings::new().with_goal(picture.clone()),
        Settings::new().with_goal(picture).with_costs(Costs::List(vec![1, 5, 2])),
        Settings::new().with_metric(SlideMetric::Multi),
    ] {
        let solver = solver("2x3", settings);
        let variant = solver.rules().variant().unwrap();
        // A table's entries are too small for these costs.
        let truth = within(variant, Cost::MAX);
        let wanted = |board: &Board| {
            let layout = variant.layout(board).unwrap();
            let label = expected(variant, &layout, |layout| truth.get(layout).copied())?;
            let steps = label.optimal_moves.into_iter().map(Slide::direction);
            Ok(Labelled::<_, BlankMove>::new(board.clone(), label.distance, steps.collect()))
        };
        let boards = shuffled("2x3", 100);
        let all = boards.iter().map(|board| wanted(board).map(|label| label.distance));
        assert_eq!(distances(&solver, &boards, &control).unwrap(), Vec::from_iter(all));
        let found = labels(&solver, &boards, &control);
        let walks = Walks::new(60, 0..=20).labelled(solver.puzzle(), &solver, &control);
        if variant.metric() == SlideMetric::Multi {
            assert!(matches!((found, walks), (Err(Error::Conflict(_)), Err(Error::Conflict(_)))));
            continue;
        }
        assert_eq!(found.unwrap(), Vec::from_iter(boards.iter().map(wanted)));
        walks.unwrap().labels.into_iter().for_each(|it| assert_eq!(wanted(&it.state), Ok(it)));
    }
}

/// The distances of up to `most`, by improving them until none changes.
fn within<P: Predecessors>(space: &P, most: Cost) -> HashMap<P::State, Cost> {
    let mut distances = HashMap::new();
    let mut queue = std::collections::VecDeque::from_iter(space.goals().map(|goal| (goal, 0)));
    while let Some((state, distance)) = queue.pop_front() {
        if distances.get(&state).is_none_or(|&known| distance < known) {
            let earlier = space.predecessors(&state).map(|(state, cost)| (state, distance + cost));
            queue.extend(earlier.filter(|&(_, distance)| distance <= most));
            distances.insert(state, distance);
        }
    }
    distances
}

#[test]
fn cubes_get_the_labels_of_a_breadth_first_search() {
    fn check(space: &(impl Predecessors<State = Cube, Move = Turn> + Sync), solver: CubeSolver) {
        let near = within(space, 3);
        let distance = |cube: &Cube| near.get(cube).copied();
        let walks = Walks::new(100, 0..=3).labelled(space, &solver, &Control::new()).unwrap();
        let labels = Vec::from_iter(walks.labels.iter().filter(|label| label.distance <= 3));
        assert!(labels.len() > 50 && labels.iter().any(|label| label.optimal_moves.len() > 1));
        for label in labels {
            assert_eq!(expected(space, &label.state, distance).as_ref(), Ok(label));
        }
    }
    check(&RubiksCube, CubeSolver::new());
    check(&RubiksCube, CubeSolver::new().with_algorithm(CubeAlgorithmKind::Ida));
    check(&QuarterTurnCube, CubeSolver::new().with_metric(TurnMetric::Quarter));
}

#[test]
fn other_goals_of_the_cube_get_their_own_labels_or_an_error() {
    let control = Control::new();
    let cubes = ["R U", "F2 R", "R U2 R'", "F R' U"].map(|text| text.parse::<Cube>().unwrap());
    let to_reach = CubeSolver::new().with_goal("R U".parse::<Cube>().unwrap().into());
    let two_faces = CubeSolver::new().with_faces(&[Face::Right, Face::Up]);
    let one_pair = CubeSolver::new().with_goal("UF+UFR".parse().unwrap());
    for solver in [&to_reach, &two_faces, &one_pair] {
        for (cube, label) in cubes.iter().zip(labels(solver, &cubes, &control).unwrap()) {
            let distance = |cube: &Cube| solver.solve(cube, &control).unwrap().cost();
            let Ok(label) = label else {
                assert_eq!((label, distance(cube)), (Err(NoLabel::Unsolvable), None));
                continue;
            };
            assert_eq!(Ok(label), expected(&RubiksCube, cube, distance));
        }
    }
    for solver in [to_reach, two_faces] {
        let walks = Walks::new(20, 1..=3).labelled(&RubiksCube, &solver, &control);
        assert!(matches!(walks, Err(Error::Mismatch(_))), "{walks:?}");
    }
}

#[test]
fn what_is_not_proved_has_no_label() {
    let eight = solver("3x3", Settings::new().with_threads(1));
    let boards = shuffled("3x3", 40);
    let exact = labels(&eight, &boards, &Control::new()).unwrap();
    let mut stopped = 0;
    for nodes in [0, 30, 300, 3000] {
        let found = labels(&eight, &boards, &Control::new().with_node_limit(nodes)).unwrap();
        for (found, exact) in found.iter().zip(&exact).filter(|(found, exact)| found != exact) {
            assert_eq!(found, &Err(NoLabel::Stopped(Stop::Nodes)), "{exact:?}");
            stopped += 1;
        }
    }
    assert!(stopped > 20);

    let walks = Walks::new(20, 40..=40);
    let limited = walks.labelled(eight.puzzle(), &eight, &Control::new().with_node_limit(10));
    assert!(matches!(limited, Err(Error::Stopped(Stop::Nodes))));
    let late = distances(&eight, &boards, &Control::new().with_deadline(Duration::ZERO)).unwrap();
    assert_eq!(late[1..], [Err(NoLabel::Stopped(Stop::Deadline)); 39]);
    let foreign = distances(&eight, &shuffled("2x3", 1), &Control::new());
    assert!(matches!(foreign, Err(Error::Mismatch(_))));

    let puzzle = tiles("1 2 3/4 5 0", "U,D,L,R");
    let start = ["4 1 2/5 3 0".parse::<Board>().unwrap()];
    let unproved = Engine::new(Guided::new(puzzle.clone(), |_: &Board| 0));
    let found = distances(&unproved, &start, &Control::new()).unwrap();
    assert_eq!(found, [Err(NoLabel::Stopped(Stop::GaveUp))]);
    let too_high = Admissible(|board: &Board| if board.blank() == 5 { 0 } else { 50 });
    let wrong = Walks::new(5, 3..=3).labelled(
        &puzzle,
        &Engine::new(Guided::new(puzzle.clone(), too_high)),
        &Control::new(),
    );
    assert!(matches!(wrong, Err(Error::Conflict(_))), "{wrong:?}");
}
