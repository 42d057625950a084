//! Audits, predictions and comparisons with heuristics whose calls cost much, and may fail.

use std::sync::LazyLock;
use std::time::Duration;

use taquin::compare::{Comparison, Contestant, Measure, Problem, Report, Row, RowWriter, Run};
use taquin::heuristics::{Batched, Children, LinearConflict, Manhattan};
use taquin::prediction::Predictor;
use taquin::rules::{Costs, Layout, RuledHeuristic, RuledPuzzle, SlideMetric};
use taquin::search::{AStar, Beam, Ida};
use taquin::solving::{Engine, Guided};
use taquin::tables::DistanceTable;
use taquin::{
    Audit, BlankMove, Board, Control, Error, Estimate, Evaluations, Format, Goal, Heuristic,
    Random, Ranked, SlidingPuzzle, Solve, StateSpace,
};

use super::boards::{HARDEST, puzzle, tree_size};
use super::networks::{FAILURE, Network};

fn values_of(
    puzzle: &SlidingPuzzle,
    heuristic: impl Heuristic<SlidingPuzzle> + Send + Sync,
) -> impl Fn(&Board) -> f64 + Send + Sync {
    move |board| heuristic.evaluate(puzzle, board).cost as f64
}

fn manhattan(puzzle: &SlidingPuzzle) -> impl Fn(&Board) -> f64 + Send + Sync {
    values_of(puzzle, Manhattan::new(puzzle))
}

fn every_board(puzzle: &SlidingPuzzle) -> Vec<Board> {
    (0..puzzle.size().unwrap()).filter_map(|rank| puzzle.unrank(rank)).collect()
}

#[test]
fn an_audit_of_a_network_finds_the_same_in_five_calls_a_thousand_states() {
    let (seven, control) = (puzzle("2x4"), Control::new());
    let pairs = || LinearConflict::pairs(&seven).unwrap();
    let network = Network::default();
    let audit = Audit::exhaustive(&seven, &network.of_states(values_of(&seven, pairs())), &control);
    let audit = audit.unwrap();
    assert_eq!(audit, Audit::exhaustive(&seven, &pairs(), &control).unwrap());
    assert!(audit.states == 20_160 && audit.drops.count > 0);
    assert_eq!(network.calls(), 5 * 21);
}

#[test]
fn the_hunt_for_a_goal_takes_batches() {
    let fifteen = puzzle("4x4");
    let walks = (0..20).map(|seed| (fifteen.random_walk(200, &mut Random::new(seed)), 200));
    let (network, value) = (Network::default(), manhattan(&fifteen));
    let audit = Audit::sampled(&fifteen, &network.of_states(|board| value(board) + 2.0), walks);
    assert!(audit.has_seen_goal && audit.overestimates.count > 0 && audit.failure.is_none());
    assert!(network.calls() < 200, "{} calls", network.calls());
}

/// The blank's cell, with a batch that is wrong in its costs or only in its memos.
struct BadBatch {
    spoils_costs: bool,
}

impl Heuristic<SlidingPuzzle> for BadBatch {
    type Memo = usize;

    fn evaluate(&self, _: &SlidingPuzzle, board: &Board) -> Estimate<usize> {
        Estimate { cost: board.blank() as u64, memo: board.blank() }
    }

    fn update_batch(
        &self,
        puzzle: &SlidingPuzzle,
        children: &Children<'_, SlidingPuzzle>,
        estimates: &mut [Estimate<usize>],
    ) {
        for (child, estimate) in children.iter().zip(estimates) {
            let cell = puzzle.step(estimate.memo, child.mv).unwrap_or(99);
            estimate.cost = cell as u64 + u64::from(self.spoils_costs);
        }
    }
}

#[test]
fn an_audit_checks_a_batch_of_updates() {
    let five = puzzle("2x3");
    for spoils_costs in [true, false] {
        let audit = Audit::exhaustive(&five, &BadBatch { spoils_costs }, &Control::new()).unwrap();
        // The blank is in each cell of 60 boards, and the cells have 14 moves in all.
        assert_eq!(audit.wrong_updates.count, 60 * 14);
    }
}

#[test]
fn values_for_moves_may_be_too_low_but_not_too_high() {
    let (five, control) = (puzzle("2x3"), Control::new());
    let table = DistanceTable::build(five.clone(), &control).unwrap();
    let exact = |board: &Board, mv| 1.0 + table.distance(&five.child(board, mv)).unwrap() as f64;
    let audit = |error: &(dyn Fn(&Board, BlankMove) -> f64 + Sync)| {
        let network = Network::default();
        let heuristic = network.of_moves(&five, |board, mv| exact(board, mv) + error(board, mv));
        Audit::exhaustive(&five, &heuristic, &control).unwrap()
    };
    // A move away from the goal is worth as much as the best, so each state's own value is exact.
    let low = audit(&|board, mv| table.distance(board).unwrap() as f64 - exact(board, mv));
    assert_eq!((low.overestimates.count, low.wrong_updates.count), (0, 0));

    let board: Board = "1 2 3/4 0 5".parse().unwrap();
    let high = audit(&|at, mv| if (at, mv) == (&board, BlankMove::Up) { 3.0 } else { 0.0 });
    for findings in [high.overestimates, high.wrong_updates] {
        let [example] = &findings.examples[..] else { panic!("{findings:?}") };
        assert_eq!((&example.state, example.mv), (&board, Some(BlankMove::Up)));
        assert_eq!((example.found, example.allowed), (5, 2));
    }
}

#[test]
fn a_failed_audit_never_looks_clean() {
    let five = puzzle("2x3");
    let near = five.random_walk(3, &mut Random::new(0));
    for good_calls in 0..5 {
        let network = || Network::failing_after(good_calls);
        let all = Audit::exhaustive(&five, &network().of_states(manhattan(&five)), &Control::new());
        assert_eq!(all.unwrap_err().to_string(), FAILURE);
        for audit in [
            Audit::near_goals(&five, &network().of_states(manhattan(&five)), 50),
            Audit::sampled(&five, &network().of_states(manhattan(&five)), [(near.clone(), 3)]),
        ] {
            assert_eq!(audit.failure.as_deref(), Some(FAILURE));
            assert!(audit.to_string().starts_with(FAILURE) && !audit.is_clean());
            assert_eq!((audit.drops.count, audit.wrong_updates.count), (0, 0));
        }
    }
}

#[test]
fn a_prediction_takes_batches() {
    let seven = puzzle("2x4");
    let (boards, control) = (every_board(&seven), Control::new());
    let starts = [seven.goal().clone()];
    let expanded = tree_size(&seven, &Manhattan::new(&seven), &starts[0], 30).1;
    let (of_states, of_moves) = (Network::default(), Network::default());
    let value = manhattan(&seven);

    let heuristic = of_states.of_states(&value);
    let predictor = Predictor::new(&seven, &heuristic, Board::blank, boards.clone()).unwrap();
    assert_eq!(of_states.calls(), boards.len().div_ceil(1000) as u64);
    let forecast = predictor.check(&starts, &[30], &control).unwrap();
    assert_eq!(forecast.iterations[0].measured, Some(expanded as f64));
    assert!(of_states.states() > 100 * of_states.calls(), "{} calls", of_states.calls());

    let heuristic = of_moves.of_moves(&seven, |board, mv| 1.0 + value(&seven.child(board, mv)));
    let predictor = Predictor::new(&seven, &heuristic, Board::blank, boards.clone()).unwrap();
    let forecast = predictor.check(&starts, &[30], &control).unwrap();
    assert_eq!(forecast.iterations[0].measured, Some(expanded as f64));
    assert!(of_moves.calls() <= of_states.calls() && of_moves.states() < of_states.states());
}

#[test]
fn a_prediction_with_costs_takes_batches() {
    let shape = "2x3".parse().unwrap();
    let heavy = RuledPuzzle::new(shape, &Goal::Last, SlideMetric::Single, &Costs::Heavy).unwrap();
    let layouts =
        Vec::from_iter(every_board(&puzzle("2x3")).iter().flat_map(|it| heavy.layout(it)));
    let plain = RuledHeuristic::manhattan(&heavy);
    let batched = Batched::new(|layouts: &[Layout]| {
        Vec::from_iter(layouts.iter().map(|it| plain.evaluate(&heavy, it).cost))
    });
    let (starts, control) = (&layouts[..1], Control::new());
    let expected = Predictor::new(&heavy, &plain, Layout::blank, layouts.clone()).unwrap();
    let predictor = Predictor::new(&heavy, &batched, Layout::blank, layouts.clone()).unwrap();
    // Evaluations are counted by thread.
    let check = || Evaluations::during(|| predictor.check(starts, &[80], &control).unwrap());
    let (forecast, made) = taquin::parallel::isolated(1, check);
    assert_eq!(forecast, expected.check(starts, &[80], &control).unwrap());
    assert!(made.calls > 0 && made.states > 10 * made.calls, "{made:?}");
}

#[test]
fn a_failure_ends_a_prediction() {
    let five = puzzle("2x3");
    for good_calls in [0, 1, 5] {
        let network = Network::failing_after(good_calls);
        let heuristic = network.of_states(manhattan(&five));
        let forecast = Predictor::new(&five, &heuristic, Board::blank, every_board(&five))
            .and_then(|it| it.check(&[five.goal().clone()], &[500], &Control::new()));
        assert_eq!(forecast.unwrap_err().to_string(), FAILURE);
    }
}

/// An engine takes only a heuristic that borrows nothing.
fn solver_with(network: &'static Network) -> impl Solve<Start = Board, Move = BlankMove> {
    static EIGHT: LazyLock<SlidingPuzzle> = LazyLock::new(|| puzzle("3x3"));
    Engine::new(Guided::new(EIGHT.clone(), network.of_states(manhattan(&EIGHT))))
}

fn hardest() -> [Problem<SlidingPuzzle>; 1] {
    let eight = puzzle("3x3");
    [Problem::new("hard", eight.clone(), HARDEST.parse().unwrap()).with_goal(eight.goal().clone())]
}

#[test]
fn a_comparison_counts_the_evaluations_of_each_search() {
    let eight = puzzle("3x3");
    let (network, value) = (Network::default(), manhattan(&eight));
    let slow = network.of_states(|board| {
        std::thread::sleep(Duration::from_micros(20));
        value(board)
    });
    let of_solver: &Network = Box::leak(Box::default());
    let solver = solver_with(of_solver).with_threads(1);
    let mut file = Vec::new();
    let mut writer = RowWriter::new(&mut file).unwrap();
    let report = Comparison::new()
        .with("astar", AStar::new(), "plain", Manhattan::new(&eight))
        .with("beam", Beam::new(20), "slow", slow)
        .with_contestant(Contestant::new("auto", "quick", |problem, control| {
            Run::of_solver(&solver, problem.start(), control)
        }))
        .run(&hardest(), &Control::new(), |row, _| writer.write(row))
        .unwrap();
    drop(writer);
    let [plain, slow, quick] = report.rows() else { panic!() };
    assert_eq!((plain.evaluations, plain.evaluation_calls), (None, None));
    assert_eq!(plain.evaluation_seconds, None);
    // The comparison itself evaluates the start and the goal.
    let (states, calls) = (network.states() - 2, network.calls() - 2);
    assert_eq!((slow.evaluations, slow.evaluation_calls), (Some(states), Some(calls)));
    assert!(slow.evaluation_seconds >= Some(states as f64 * 20e-6));
    assert_eq!(quick.evaluations, Some(of_solver.states()));
    assert_eq!(Report::new(Row::read_all(&file[..]).unwrap()).unwrap(), report);
}

#[test]
fn a_summary_has_evaluations_only_if_some_contestant_does() {
    let rows = "\
contestant,problem,id,algorithm,heuristic,length,cost,lower_bound,generated,expanded,seconds,memory,evaluations,evaluation_calls,evaluation_seconds
1,1,a,ida,h,9,9,9,10,1,1,0,NA,NA,NA
1,2,b,ida,h,9,9,9,10,1,1,0,,,
2,1,a,beam,net,9,9,0,10,1,1,0,100,2,\"0,5\"
2,2,b,beam,net,,,0,10,1,3,0,700,6,2.5
";
    let report = Report::new(Row::read_all(rows.as_bytes()).unwrap()).unwrap();
    let [ida, beam] = report.summaries().try_into().unwrap();
    assert_eq!((ida.evaluation_share, ida.spread(Measure::Evaluations)), (None, None));
    assert_eq!((beam.evaluations_per_call, beam.evaluation_share), (Some(100.0), Some(0.75)));
    assert_eq!(beam.spread("evaluations".parse().unwrap()).unwrap().mean, 100.0);
    let text = report.to_string();
    let lines = Vec::from_iter(text.lines());
    assert!(lines[0].ends_with("evaluation share") && lines[2].ends_with(" 0.7500"), "{text}");
    assert!(lines[6].ends_with("evaluations") && lines[8].ends_with(" 100.0"), "{text}");
    assert!(report.written_as(Format::Csv).contains(",100,0.75"));
    assert!(!super::summaries::report().to_string().contains("evaluation"));
    // A mean of some runs would pass for that of all.
    let partly = rows.replace(",,,0,10,1,3,0,700,6,2.5", ",9,9,0,10,1,3,0,,,");
    let partly = Report::new(Row::read_all(partly.as_bytes()).unwrap()).unwrap();
    assert_eq!(partly.summaries()[1].spread(Measure::Evaluations), None);
    assert!(partly.plot_solved(Measure::Evaluations).to_svg().contains("not measured"));
    let error = Row::read_all(rows.replace("2.5", "soon").as_bytes()).unwrap_err();
    assert!(error.to_string().contains("no value for evaluation_seconds"));
}

#[test]
fn a_failure_ends_a_comparison_and_leaves_no_row() {
    let eight = puzzle("3x3");
    let outcome = |comparison: Comparison<'_, SlidingPuzzle>| {
        comparison.run(&hardest(), &Control::new(), |row, _| panic!("{row:?}")).unwrap_err()
    };
    for good_calls in [0, 1, 5] {
        let network = Network::failing_after(good_calls);
        let heuristic = network.of_states(manhattan(&eight));
        let error = outcome(Comparison::new().with("ida", Ida::new(), "net", heuristic));
        assert!(matches!(&error, Error::Evaluation(_)) && error.to_string() == FAILURE);

        let solver = solver_with(Box::leak(Box::new(Network::failing_after(good_calls))));
        let error = outcome(Comparison::new().with_solver("auto", "net", solver).unwrap());
        assert!(error.to_string().contains("failed"), "{error}");
    }
}
