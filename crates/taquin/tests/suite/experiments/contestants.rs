//! Naming contestants, and adding one to earlier results.

use taquin::compare::{Comparison, Problem, Report, Row, RowWriter};
use taquin::heuristics::Hamming;
use taquin::search::IdaClassic;
use taquin::{AlgorithmKind, Control, Instance, MoveSet, Random, Settings, SlidingPuzzle};

use super::boards::puzzle;

type Contest = Comparison<'static, SlidingPuzzle>;

fn problems() -> Vec<Problem<SlidingPuzzle>> {
    let problem = |seed: u64| {
        let board = puzzle("3x3").random_walk(12, &mut Random::new(seed));
        Problem::of_instance(&Instance::new(seed.to_string(), board), &Settings::new()).unwrap()
    };
    (0..3).map(problem).collect()
}

fn weighted(weights: &[f64]) -> Contest {
    let settings = Settings::new().with_algorithm(AlgorithmKind::WeightedAStar);
    let add =
        |contest: Contest, &weight| contest.with_built_in(&settings.clone().with_weight(weight));
    weights.iter().try_fold(Comparison::new(), add).unwrap()
}

fn with_own(contest: Contest) -> Contest {
    contest.with("ida", IdaClassic::new(), "mine", Hamming)
}

/// The report, and the contestant of each run that was done.
fn run(contest: Contest) -> (Report, Vec<u64>) {
    let mut done = Vec::new();
    let note = |row: &Row, _: &_| {
        done.push(row.contestant);
        Ok(())
    };
    let report = contest.run(&problems(), &Control::new(), note).unwrap();
    done.sort();
    (report, done)
}

fn refusal(contest: Contest, control: &Control) -> String {
    contest.run(&problems(), control, |_, _| panic!("a run was done")).unwrap_err().to_string()
}

fn names(report: &Report) -> Vec<String> {
    report.summaries().into_iter().map(|summary| summary.name).collect()
}

fn through_a_file(rows: &[Row]) -> Vec<Row> {
    let mut file = Vec::new();
    let mut writer = RowWriter::new(&mut file).unwrap();
    rows.iter().for_each(|row| writer.write(row).unwrap());
    drop(writer);
    Row::read_all(&file[..]).unwrap()
}

#[test]
fn names_come_from_the_user_or_from_the_settings_that_differ() {
    let (report, _) = run(with_own(weighted(&[1.5, 2.0])).with_name(" =ours;+1 "));
    let sweep = ["weighted-astar auto weight=1.5", "weighted-astar auto weight=2"];
    assert_eq!(names(&report), [sweep[0], sweep[1], "=ours;+1"]);
    assert!(!report.rows()[8].iterations.is_empty());
    assert_eq!(through_a_file(report.rows()), report.rows());
    assert_eq!(names(&run(with_own(weighted(&[1.5]))).0), ["weighted-astar auto", "ida mine"]);

    let renamed = report.clone().with_names(&["", "W2", ""]).unwrap();
    assert_eq!(names(&renamed), [sweep[0], "W2", "ida mine"]);
    assert!(report.clone().with_names(&["a"]).unwrap_err().to_string().contains("3, not 1"));
    assert!(report.with_names(&["a", "b", "a"]).is_err());
    let twins = with_own(weighted(&[2.0]).with_name("a")).with_name("a");
    assert!(refusal(twins, &Control::new()).contains("both \"a\""));
}

#[test]
fn a_new_contestant_joins_earlier_results_wherever_it_is_listed() {
    let earlier = through_a_file(run(weighted(&[1.5, 3.0]).with_name("W3")).0.rows());
    for weights in [&[2.0][..], &[1.5, 2.0, 3.0], &[3.0, 2.0]] {
        let (report, done) = run(weighted(weights).with_earlier_rows(earlier.clone()));
        assert_eq!((done, &report.rows()[..6]), (vec![3; 3], &earlier[..]));
        assert_eq!(names(&report)[1..], ["W3", "weighted-astar auto weight=2"]);
    }
    let (report, done) = run(with_own(Comparison::new()).with_earlier_rows(earlier));
    assert_eq!((done, report.rows().len()), (vec![3; 3], 9));
}

#[test]
fn shards_that_each_gain_a_contestant_still_merge() {
    let shard = |index| {
        let earlier = run(weighted(&[1.5, 3.0]).with_shard(index, 2).unwrap()).0.rows().to_vec();
        let contest = weighted(&[1.5, 2.0, 3.0]).with_shard(index, 2).unwrap();
        run(contest.with_earlier_rows(earlier)).0.rows().to_vec()
    };
    let report = Report::new([1, 2].map(shard).concat()).unwrap();
    assert_eq!(Vec::from_iter(report.summaries().iter().map(|it| it.runs)), [3; 3]);
}

#[test]
fn an_interrupted_run_is_dropped_only_if_it_is_done_again() {
    let mut earlier = run(weighted(&[1.5])).0.rows().to_vec();
    earlier[0].stop = Some(taquin::Stop::Cancelled.to_string());
    assert_eq!(weighted(&[2.0]).with_earlier_rows(earlier.clone()).earlier_rows(), earlier);
    assert_eq!(run(weighted(&[1.5]).with_earlier_rows(earlier)).1, [1]);
}

#[test]
fn earlier_results_under_other_conditions_are_refused() {
    let earlier = run(weighted(&[1.5]).with_name("W")).0.rows().to_vec();
    let refused =
        |contest: Contest, control| refusal(contest.with_earlier_rows(earlier.clone()), &control);
    assert!(
        refused(weighted(&[2.0]), Control::new().with_node_limit(5)).contains("limits were none")
    );
    let diagonal = Settings::new().with_moves("U,D,L,R,UL,DR".parse::<MoveSet>().unwrap());
    assert!(
        refused(Comparison::new().with_built_in(&diagonal).unwrap(), Control::new())
            .contains("moves=")
    );
    assert!(refused(weighted(&[1.5]).with_name("V"), Control::new()).contains("was \"W\""));
    assert!(refused(weighted(&[2.0]).with_name("W"), Control::new()).contains("has the name"));
}

#[test]
fn iterations_in_a_file_are_read_or_refused() {
    let read = |field: &str| {
        let header = "contestant,problem,length,cost,lower_bound,generated,expanded,seconds,memory";
        Row::read_all(format!("{header},nodes_by_iteration\n1,1,,,5,9,9,1,1,{field}\n").as_bytes())
    };
    let rows = read("3=10/4 5=70/30+8*").unwrap();
    let fields = |it: &taquin::Iteration| {
        (it.bound, it.generated, it.expanded, it.generated_in_dives, it.is_complete)
    };
    let found = Vec::from_iter(rows[0].iterations.iter().map(fields));
    assert_eq!(found, [(3, 10, 4, 0, true), (5, 70, 30, 8, false)]);
    assert_eq!(through_a_file(&rows), rows);
    assert!(read("NA").unwrap()[0].iterations.is_empty());
    assert!(read("3=10").unwrap_err().to_string().contains("nodes_by_iteration"));
}
