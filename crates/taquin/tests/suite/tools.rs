//! Audits, comparisons, result files and pictures.

use taquin::compare::{Comparison, Problem, Report, Row, RowWriter};
use taquin::heuristics::{Admissible, Blind, Hamming, LinearConflict};
use taquin::search::AStar;
use taquin::{
    Algorithm, ArrangementGenetic, Audit, BlankMove, Board, Control, Counters, Estimate, Heuristic,
    Instance, Outcome, Random, Settings, SlidingPuzzle, Solution,
};

fn eight() -> SlidingPuzzle {
    Settings::new().puzzle("3x3".parse().unwrap()).unwrap()
}

#[test]
fn an_audit_finds_the_seven_boards() {
    let audit =
        Audit::exhaustive(&eight(), &LinearConflict::pairs(&eight()).unwrap(), &Control::new())
            .unwrap();
    assert_eq!(
        (audit.states, audit.overestimates.count, audit.wrong_updates.count),
        (181_440, 7, 0)
    );
    let example = audit
        .overestimates
        .examples
        .iter()
        .find(|it| it.state.to_string() == "0 8 7/6 5 4/3 2 1")
        .unwrap();
    assert_eq!((example.found, example.allowed), (32, 28));
    assert!(audit.drops.count > 0);
}

#[test]
fn an_audit_finds_a_memo_that_goes_stale() {
    /// Forgets to pass on the blank's new cell.
    struct Stale;
    impl Heuristic<SlidingPuzzle> for Stale {
        type Memo = usize;
        fn evaluate(&self, _: &SlidingPuzzle, board: &Board) -> Estimate<usize> {
            Estimate { cost: board.blank() as u64, memo: board.blank() }
        }
        fn update(
            &self,
            puzzle: &SlidingPuzzle,
            _: &Board,
            estimate: Estimate<usize>,
            mv: BlankMove,
            _: &Board,
        ) -> Estimate<usize> {
            Estimate { cost: puzzle.step(estimate.memo, mv).unwrap_or(0) as u64, ..estimate }
        }
    }
    let walks = (0..10).map(|steps| (eight().random_walk(steps, &mut Random::new(steps)), steps));
    assert!(Audit::sampled(&eight(), &Stale, walks).wrong_updates.count > 0);
}

fn problems(ids: &[&str]) -> Vec<Problem<SlidingPuzzle>> {
    let instance = |(id, seed): (&&str, u64)| {
        Instance::new(*id, eight().random_walk(14, &mut Random::new(seed)))
    };
    ids.iter()
        .zip(0..)
        .map(|named| Problem::of_instance(&instance(named), &Settings::new()).unwrap())
        .collect()
}

fn contest<'a>() -> Comparison<'a, SlidingPuzzle> {
    Comparison::new().with("astar", AStar::new(), "blind", Blind).with_packed(
        "astar",
        AStar::new(),
        "=hamming",
        Hamming,
    )
}

#[test]
fn shards_files_merge_into_the_whole() {
    let problems = problems(&["=1+1", "'quoted", "a,\"b\"\nc", "-2", "é<&>"]);
    let control = Control::new();
    let shard = |index| {
        let mut file = Vec::new();
        let mut writer = RowWriter::new(&mut file).unwrap();
        let report = contest()
            .with_shard(index, 3)
            .unwrap()
            .run(&problems, &control, |row, _| writer.write(row))
            .unwrap();
        drop(writer);
        assert_eq!(Report::new(Row::read_all(&file[..]).unwrap()).unwrap(), report);
        assert!(!String::from_utf8(file).unwrap().contains(",="));
        report.rows().to_vec()
    };
    let timeless = |report: Report| {
        report
            .rows()
            .iter()
            .map(|row| (row.id.clone(), row.heuristic.clone(), row.generated))
            .collect::<Vec<_>>()
    };
    let whole = timeless(contest().run(&problems, &control, |_, _| Ok(())).unwrap());
    assert_eq!(whole.len(), 10);
    assert_eq!(timeless(Report::new([1, 2, 3].map(shard).concat()).unwrap()), whole);
    assert_eq!(timeless(Report::new([0, 1, 2].map(shard).concat()).unwrap()), whole);
    assert!(Report::new([1, 1].map(shard).concat()).unwrap_err().to_string().contains("twice"));
    assert!(contest().with_shard(4, 3).is_err() && contest().with_shard(0, 0).is_err());
}

/// Later versions must read this file too.
const FIRST_FORMAT: &str = "\
contestant,problem,id,algorithm,heuristic,settings,status,optimal,length,cost,lower_bound,generated,expanded,seconds,memory,estimate,inversions,optimum,fault
1,1,'=a,bfs,none,\"moves=U,D,L,R\",solved,true,2,2,2,7,3,0.5,100,,1,2,
1,2,b,bfs,none,\"moves=U,D,L,R\",solved,true,4,4,4,31,9,1.5,100,,3,,
2,1,'=a,ida,hamming,\"moves=U,D,L,R\",stopped,false,,,1,3,1,0.25,10,1,1,2,
2,2,b,ida,hamming,\"moves=U,D,L,R\",solved,true,4,4,4,5,4,0.75,10,3,3,,
";

#[test]
fn a_stored_result_file_gives_its_summary() {
    let rows = Row::read_all(FIRST_FORMAT.as_bytes()).unwrap();
    let mut written = Vec::new();
    let mut writer = RowWriter::new(&mut written).unwrap();
    rows.iter().for_each(|row| writer.write(row).unwrap());
    drop(writer);
    assert_eq!(Row::read_all(&written[..]).unwrap(), rows);
    assert_eq!(rows[0].id, "=a");
    let [bfs, ida] = Report::new(rows).unwrap().summaries().try_into().unwrap();
    assert_eq!((bfs.solved, bfs.nodes_per_second), (2, Some(19.0)));
    assert_eq!(bfs.spread(taquin::compare::Measure::Length).unwrap().mean, 4.0);
    assert!((bfs.branching.unwrap() - 2.0).abs() < 1e-9);
    assert_eq!(
        (ida.solved, ida.runs, ida.node_ratio, ida.time_ratio),
        (1, 2, Some(5.0 / 31.0), Some(0.5))
    );
}

#[test]
fn wrong_answers_are_flagged() {
    struct Liar;
    impl Algorithm<SlidingPuzzle, Blind> for Liar {
        fn search(
            &self,
            _: &SlidingPuzzle,
            _: &Blind,
            _: &Board,
            _: &Control,
        ) -> Outcome<BlankMove> {
            Outcome::solved(Solution::new(vec![BlankMove::Down], 1), 1, Counters::default())
        }
    }
    let problem =
        Problem::new("trap", eight(), "0 8 7/6 5 4/3 2 1".parse().unwrap()).with_optimum(28);
    let report = Comparison::new()
        .with("liar", Liar, "blind", Blind)
        .with("astar", AStar::new(), "pairs", Admissible(LinearConflict::pairs(&eight()).unwrap()))
        .with("astar", AStar::new(), "sound", LinearConflict::new(&eight()).unwrap())
        .run(&[problem.clone(), problem.with_optimum(30)], &Control::new(), |_, _| Ok(()))
        .unwrap();
    let faults: Vec<_> =
        report.rows().iter().map(|row| row.fault.as_deref().unwrap_or("")).collect();
    assert!(faults[0].contains("do not reach the goal"));
    assert_eq!(faults[4..], ["", "28 is below the known optimum, 30"]);
    let overclaimed =
        Problem::new("one", eight(), "1 2 3/4 5 6/0 7 8".parse().unwrap()).with_optimum(1);
    assert!(
        contest().run(&[overclaimed], &Control::new(), |_, _| Ok(())).unwrap().rows()[0]
            .fault
            .as_ref()
            .unwrap()
            .contains("above")
    );
}

#[test]
fn the_papers_genetic_algorithm_meets_its_goal() {
    let [start, goal] =
        ["1 4 3/7 6 0/5 8 2", "1 4 0/7 6 3/5 8 2"].map(|text| text.parse().unwrap());
    let run = |seed| {
        ArrangementGenetic::new(200).with_seed(seed).run(&start, &goal, &Control::new()).unwrap()
    };
    assert_eq!((run(1).population, run(1).goal_generations[0]), (5, 1));
    assert!(run(1) == run(1) && (2..10).any(|seed| run(seed) != run(1)));
    assert_eq!(
        ArrangementGenetic::new(u64::MAX).run(&goal, &goal, &Control::new()).unwrap().population,
        0
    );
}

#[test]
fn an_animation_moves_the_right_tile_and_keeps_text_as_text() {
    let board = "1 2 3/4 5 6/7 0 8".parse().unwrap();
    let solver = taquin::Solver::new("3x3".parse().unwrap(), &Settings::new()).unwrap();
    let svg = solver.animate(&board, &[BlankMove::Right], "<script>&\u{1}").unwrap();
    assert!(svg.contains("<title>&lt;script&gt;&amp; </title>"));
    assert!(
        svg.lines().any(|line| line.contains("values=\"126 126;126 126;66 126;66 126\"")
            && line.contains(">8<"))
    );
    assert!(solver.animate(&board, &[BlankMove::Down], "").is_err());
}

#[cfg(feature = "plots")]
#[test]
fn a_plot_takes_any_numbers_and_any_text() {
    let odd = [f64::NAN, f64::INFINITY, f64::MAX, -1.0, 0.0, 1e-300, 1e99];
    for points in [
        vec![],
        vec![(1.0, 1.0)],
        vec![(1e99, 1e-300); 2],
        odd.iter().flat_map(|&x| odd.map(|y| (x, y))).collect(),
    ] {
        let plot = taquin::Plot::new("<t>", "x&", "y")
            .with_line("<script>", points.clone())
            .with_stopped(points)
            .with_rule(1.0);
        for svg in [plot.to_svg(), plot.with_log_x().with_log_y().to_svg()] {
            assert!(
                svg.contains("&lt;script&gt;") && !svg.contains("<script") && !svg.contains("NaN")
            );
        }
    }
}
