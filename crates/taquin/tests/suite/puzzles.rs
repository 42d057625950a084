//! Puzzles that are given by their moves, with the rest of the library.

use taquin::compare::{Comparison, Problem};
use taquin::cube::CubeSolver;
use taquin::heuristics::Blind;
use taquin::pathology::Landscape;
use taquin::puzzle::{Definition, Gap, PruningTables, Puzzle, PuzzleSolver};
use taquin::search::{AStar, Ida};
use taquin::tables::Cache;
use taquin::{Audit, Control, Random, StateSpace};

fn cube() -> Puzzle {
    Definition::new()
        .with_set("corners", 8, 3)
        .with_set("edges", 12, 2)
        .with_move("U", "corners(1 2 3 4) edges(1 2 3 4)")
        .with_move("D", "corners(5 8 7 6) edges(5 8 7 6)")
        .with_move("R", "corners(1+2 4+1 8+2 5+1) edges(1 12 5 9)")
        .with_move("L", "corners(2+1 6+2 7+1 3+2) edges(3 10 7 11)")
        .with_move("F", "corners(1+1 5+2 6+1 2+2) edges(2+1 9+1 6+1 10+1)")
        .with_move("B", "corners(3+1 7+2 8+1 4+2) edges(4+1 11+1 8+1 12+1)")
        .build()
        .unwrap()
}

#[test]
fn the_cube_from_its_definition_agrees_with_the_built_in_one() {
    let control = Control::new();
    let cube = cube();
    assert_eq!(cube.group_size(&control).unwrap().unwrap().to_string(), "43252003274489856000");
    assert!(cube.canonical_sequences().take(5).eq([1.0, 18.0, 243.0, 3240.0, 43254.0]));

    let solver = PuzzleSolver::new(&cube).with_all_solutions(true);
    let built_in = CubeSolver::new().with_all_solutions(true);
    let names: Vec<&str> = cube.moves(cube.goal()).map(|mv| cube.move_name(mv)).collect();
    let mut random = Random::new(14);
    let scramble = |_| Vec::from_iter((0..8).filter_map(|_| random.choose(&names))).join(" ");
    let symmetric = ["R2 L2 U2 D2 F2 B2", "R2 U2 R2 U2 R2 U2"].map(String::from);
    for scramble in (0..10).map(scramble).chain(symmetric) {
        let ours = solver.solve(&cube.position(&scramble).unwrap(), &control).unwrap();
        let theirs = built_in.solve(&scramble.parse().unwrap(), &control).unwrap();
        assert_eq!(
            (ours.cost(), ours.solutions().len()),
            (theirs.cost(), theirs.solutions().len())
        );
        let solution: Vec<&str> =
            ours.moves().unwrap().iter().map(|&mv| cube.move_name(mv)).collect();
        assert_eq!(
            format!("{scramble} {}", solution.join(" ")).parse(),
            Ok(taquin::cube::Cube::SOLVED)
        );
    }

    let edges = "1 2 3 4 5 6 7 8 9 10 11 12";
    for (corners, is_solvable) in
        [("1+1 2 3 4 5 6 7 8", false), ("2 1 3 4 5 6 7 8", false), ("1+1 2+2 3 4 5 6 7 8", true)]
    {
        let position = cube.position(&format!("{corners} / {edges}")).unwrap();
        assert_eq!(cube.is_solvable(&position, &control).unwrap(), Some(is_solvable));
    }
}

#[test]
fn comparisons_audits_and_pathology_take_them() {
    let control = Control::new();
    for name in ["pancake:7", "burnt-pancake:5"] {
        let stack = Definition::named(name).unwrap().build().unwrap();
        let gap = Gap::new(&stack).unwrap();
        let audit = Audit::exhaustive(&stack, &gap, &control).unwrap();
        assert_eq!(
            [audit.overestimates.count, audit.drops.count, audit.wrong_updates.count],
            [0; 3]
        );
        let tables = PruningTables::new(&stack, 2000, &Cache::in_memory(), &control).unwrap();
        assert_eq!(Audit::exhaustive(&stack, &tables, &control).unwrap().overestimates.count, 0);

        let landscape = Landscape::new(stack.clone(), &control).unwrap();
        let mut random = Random::new(1);
        let problem = |id: usize| {
            let start = stack.random_walk(30, &mut random);
            let optimum = landscape.table().distance(&start).unwrap();
            Problem::new(id.to_string(), stack.clone(), start).with_optimum(optimum)
        };
        let report = Comparison::new()
            .with("astar", AStar::new(), "blind", Blind)
            .with("ida", Ida::new(), "gap", gap)
            .with("astar", AStar::new(), "tables", tables)
            .run(&Vec::from_iter((0..5).map(problem)), &control, |_, _| Ok(()))
            .unwrap();
        assert!(report.summaries().iter().map(|it| (it.optimal, it.faults)).eq([(5, 0); 3]));
    }
}
