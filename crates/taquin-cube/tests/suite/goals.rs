//! From one cube to another, against a search that tries every sequence of turns.

use taquin_core::{Control, Random};
use taquin_cube::{Cube, CubeAlgorithmKind, CubeSolver, Face, RubiksCube, Turn, TurnMetric};

fn after(start: Cube, turns: impl IntoIterator<Item = Turn>) -> Cube {
    turns.into_iter().fold(start, |cube, turn| cube.turned(turn))
}

fn is_within(start: Cube, goal: Cube, turns: u64) -> bool {
    start == goal
        || (turns > 0 && Turn::all().any(|it| is_within(start.turned(it), goal, turns - 1)))
}

#[test]
fn the_way_to_another_cube_is_the_shortest() {
    let mut random = Random::new(3);
    for length in 0..=4 {
        let start = Cube::random(&mut random);
        let goal = after(start, RubiksCube.scramble(length, &mut random));
        let outcome =
            CubeSolver::new().with_goal(goal.into()).solve(&start, &Control::new()).unwrap();
        assert_eq!(after(start, outcome.moves().unwrap().iter().copied()), goal);
        assert_eq!(outcome.cost(), (0..).find(|&turns| is_within(start, goal, turns)));
        assert!(outcome.is_optimal());
    }
}

#[test]
fn two_phase_and_a_stopped_search_reach_another_cube() {
    let mut random = Random::new(4);
    let [start, goal] = [(); 2].map(|()| Cube::random(&mut random));
    let solver = CubeSolver::new().with_goal(goal.into());
    let two_phase = solver.clone().with_algorithm(CubeAlgorithmKind::TwoPhase).with_max_length(25);
    for (solver, control) in
        [(two_phase, Control::new()), (solver, Control::new().with_node_limit(1000))]
    {
        let outcome = solver.solve(&start, &control).unwrap();
        assert_eq!(after(start, outcome.moves().unwrap().iter().copied()), goal);
    }
}

#[test]
fn the_metric_and_the_faces_apply_to_the_way_between_the_cubes() {
    let cube = |text: &str| text.parse::<Cube>().unwrap();
    let cost =
        |solver: &CubeSolver, start| solver.solve(&cube(start), &Control::new()).unwrap().cost();
    let solver = CubeSolver::new().with_goal(cube("F R U2").into());
    let in_quarters = solver.clone().with_metric(TurnMetric::Quarter);
    assert_eq!([cost(&in_quarters, "F"), cost(&in_quarters, "")], [Some(3), Some(4)]);
    let two_faces = solver.with_faces(&[Face::Right, Face::Up]);
    assert_eq!(["F U", "R", ""].map(|start| cost(&two_faces, start)), [Some(3), None, None]);
}
