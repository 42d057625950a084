//! The bidirectional searches of the cube, against its solver.

use taquin::cube::{
    Cube, CubeSolver, InQuarters, PieceDistance, QuarterTurnCube, RubiksCube, Turn, TurnMetric,
};
use taquin::heuristics::{Blind, Consistent};
use taquin::search::{BaeStar, BidirectionalBfs};
use taquin::{Algorithm, Control, Heuristic, Predecessors, Random, replay};

fn check<P: Predecessors<State = Cube, Move = Turn>>(
    space: &P,
    metric: TurnMetric,
    to_goal: &impl Heuristic<P>,
) {
    let (control, solver) = (Control::new(), CubeSolver::new().with_metric(metric));
    let mut random = Random::new(6);
    for length in (0..=5).cycle().take(12) {
        let turns = Vec::from_iter(RubiksCube.scramble(length, &mut random));
        let start = Cube::from_iter(turns.iter().copied());
        for (earlier, cost) in space.predecessors(&start) {
            let mut leading_on = space.moves(&earlier).filter(|&it| earlier.turned(it) == start);
            assert_eq!(leading_on.next().map(|turn| space.cost(&earlier, turn)), Some(cost));
        }
        // The turns from `cube` to the start are those that solve the scramble made on its inverse.
        let from_start = Consistent(|cube: &Cube| {
            let between = turns.iter().fold(cube.inverse(), |cube, &turn| cube.turned(turn));
            to_goal.evaluate(space, &between).cost
        });
        let distance = solver.solve(&start, &control).unwrap().cost();
        for outcome in [
            BidirectionalBfs::new().search(space, &Blind, &start, &control),
            BaeStar::new(Blind).search(space, to_goal, &start, &control),
            BaeStar::new(from_start).search(space, to_goal, &start, &control),
        ] {
            assert!(outcome.is_optimal() && outcome.cost() == distance, "{turns:?}");
            assert_eq!(replay(space, &start, outcome.moves().unwrap()).ok(), distance);
        }
    }
}

#[test]
fn searches_from_both_ends_are_optimal_in_face_turns() {
    check(&RubiksCube, TurnMetric::Half, &PieceDistance::edges());
}

#[test]
fn searches_from_both_ends_are_optimal_in_quarter_turns() {
    check(&QuarterTurnCube, TurnMetric::Quarter, &InQuarters(PieceDistance::edges()));
}

#[test]
fn a_network_in_quarter_turns_keeps_its_batches_and_its_failures() {
    use taquin::cube::{Cube, InQuarters, QuarterTurnCube};
    use taquin::{Algorithm, Evaluations, heuristics::Batched, search::BatchAStar};

    let (search, cube) = (BatchAStar::new(1.0, 100).unwrap(), "R U2 F'".parse().unwrap());
    let network = |most: usize| {
        let values = move |cubes: &[Cube]| {
            (cubes.len() < most).then(|| vec![0; cubes.len()]).ok_or("too many")
        };
        InQuarters(Batched::new(values))
    };
    let solve =
        |most| search.try_search(&QuarterTurnCube, &network(most), &cube, &taquin::Control::new());
    let (outcome, made) = Evaluations::during(|| solve(usize::MAX));
    assert_eq!(outcome.unwrap().cost(), Some(4));
    assert!(made.states > 100 * made.calls, "{made:?}");
    assert_eq!(solve(50).unwrap_err().cause().to_string(), "too many");
}
