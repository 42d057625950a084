//! Wrong heuristics that comparisons and audits must notice.

use taquin::compare::{Comparison, Problem, Report, Row, RowWriter};
use taquin::heuristics::{Admissible, Manhattan};
use taquin::search::{AStar, Greedy};
use taquin::tables::DistanceTable;
use taquin::{
    Audit, Board, Control, Goal, Heuristic, Instance, Random, Ranked, Settings, SlidingPuzzle,
    StateSpace,
};

use super::boards::{HARDEST, puzzle};

fn faults(report: &Report) -> Vec<&str> {
    report.rows().iter().map(|row| row.fault.as_deref().unwrap_or("")).collect()
}

#[test]
fn two_optima_are_flagged_in_either_order_and_in_merged_files() {
    let eight = puzzle("3x3");
    let manhattan = Manhattan::new(&eight);
    // It hides the one move that solves the board, so the search goes round by another way.
    let start: Board = "1 2 3/4 5 6/0 7 8".parse().unwrap();
    let on_the_way: Board = "1 2 3/4 5 6/7 0 8".parse().unwrap();
    let liar = |board: &Board| match *board == on_the_way {
        true => 100,
        false => manhattan.evaluate(&eight, board).cost,
    };
    let problems = [Problem::new("near", eight.clone(), start)];
    for liar_place in [0, 1] {
        let comparison =
            (0..2).fold(Comparison::new(), |so_far, place| match place == liar_place {
                true => so_far.with("astar", AStar::new(), "liar", Admissible(liar)),
                false => so_far.with("astar", AStar::new(), "manhattan", manhattan.clone()),
            });
        let mut file = Vec::new();
        let mut writer = RowWriter::new(&mut file).unwrap();
        let report =
            comparison.run(&problems, &Control::new(), |row, _| writer.write(row)).unwrap();
        drop(writer);
        assert!(report.rows().iter().all(Row::is_optimal));
        assert!(faults(&report)[liar_place].ends_with("manhattan, found a solution that costs 2"));
        assert_eq!(faults(&report)[1 - liar_place], "");
        assert_eq!(Report::new(Row::read_all(&file[..]).unwrap()).unwrap(), report);
    }
}

#[test]
fn any_solution_refutes_a_higher_bound_or_a_verdict_of_unsolvable() {
    let text = "contestant,problem,id,algorithm,heuristic,length,cost,lower_bound,generated,expanded,seconds,memory
1,1,a,greedy,h,9,9,3,1,1,1,1
2,1,a,ida,h,,,10,1,1,1,1
3,1,a,bfs,h,,,,1,1,1,1
4,1,a,astar,h,,,9,1,1,1,1
";
    let report = Report::new(Row::read_all(text.as_bytes()).unwrap()).unwrap();
    let claims = Vec::from_iter(faults(&report).iter().map(|it| it.split(',').next().unwrap()));
    assert_eq!(claims, ["", "the lower bound is 10", "called unsolvable", ""]);
}

#[test]
fn a_heuristic_for_another_goal_is_flagged_even_if_its_search_is_stopped() {
    let eight = puzzle("3x3");
    let blank_first = Settings::new().with_goal(Goal::First).puzzle(eight.shape()).unwrap();
    let foreign = Manhattan::new(&blank_first);
    let instance = Instance::new("hard", HARDEST.parse().unwrap());
    let with_goal = [Problem::of_instance(&instance, &Settings::new()).unwrap()];
    let report = Comparison::new()
        .with("astar", AStar::new(), "foreign", foreign.clone())
        .with_packed("greedy", Greedy::new(), "foreign", foreign.clone())
        .with_packed("greedy", Greedy::new(), "own", Manhattan::new(&eight))
        .run(&with_goal, &Control::new().with_node_limit(10), |_, _| Ok(()))
        .unwrap();
    // Six tiles are one step from their other home, and two are three steps.
    let fault = "the heuristic gives the goal 12, not 0; it may be built for another goal";
    assert_eq!(faults(&report), [fault, fault, ""]);

    let goal_unnamed = [Problem::new("near", eight, "1 2 3/4 5 6/7 0 8".parse().unwrap())];
    let comparison = Comparison::new().with("astar", AStar::new(), "foreign", foreign);
    let report = comparison.run(&goal_unnamed, &Control::new(), |_, _| Ok(())).unwrap();
    assert_eq!(faults(&report), [fault]);
}

fn walks(puzzle: &SlidingPuzzle) -> impl Iterator<Item = (Board, u64)> {
    (0..20).map(|seed| (puzzle.random_walk(200, &mut Random::new(seed)), 200))
}

#[test]
fn a_sampled_audit_looks_at_and_near_the_goal() {
    let fifteen = puzzle("4x4");
    let manhattan = Manhattan::new(&fifteen);
    let sound = Audit::sampled(&fifteen, &manhattan, walks(&fifteen));
    assert_eq!((sound.states, sound.added_states, sound.has_seen_goal), (20, 1000, true));
    assert_eq!((sound.overestimates.count, sound.drops.count), (0, 0));

    let plus_two = |board: &Board| manhattan.evaluate(&fifteen, board).cost + 2;
    let audit = Audit::sampled(&fifteen, &plus_two, walks(&fifteen));
    let first = &audit.overestimates.examples[0];
    assert_eq!((&first.state, first.found, first.allowed), (fifteen.goal(), 2, 0));

    let but_for_the_goal = |board: &Board| plus_two(board) * u64::from(!fifteen.is_goal(board));
    let audit = Audit::sampled(&fifteen, &but_for_the_goal, walks(&fifteen));
    let first = &audit.overestimates.examples[0];
    assert_eq!((first.found, first.allowed, audit.drops.count), (3, 1, 2));
}

#[test]
fn states_near_the_goal_have_their_true_costs_and_are_counted_once() {
    let five = puzzle("2x3");
    let table = DistanceTable::build(five.clone(), &Control::new()).unwrap();
    let one_over = |board: &Board| table.distance(board).unwrap() + 1;
    let boards = || (0..five.size().unwrap()).filter_map(|rank| five.unrank(rank));
    let everything = Audit::sampled(&five, &one_over, boards().map(|board| (board, 99)));
    assert_eq!((everything.added_states, everything.overestimates.count), (0, 360));

    let near = Audit::near_goals(&five, &one_over, 50);
    assert_eq!((near.states, near.overestimates.count), (50, 50));
    let mut distances: Vec<u64> = boards().map(|board| one_over(&board) - 1).collect();
    distances.sort();
    let allowed = Vec::from_iter(near.overestimates.examples.iter().map(|it| it.allowed));
    assert_eq!(allowed, distances[..50]);
}

#[test]
fn an_audit_says_when_it_reached_no_goal() {
    let five = puzzle("2x3");
    let unsolvable = "2 1 3/4 5 0".parse().unwrap();
    let audit = Audit::sampled(&five, &Manhattan::new(&five), [(unsolvable, 99)]);
    assert!(!audit.has_seen_goal && audit.to_string().contains("no goal was reached"));
}
