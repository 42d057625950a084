//! Heuristics against exact distances.

use std::time::Duration;

use taquin::heuristics::{Batched, Blind, Manhattan};
use taquin::tables::DistanceTable;
use taquin::training::Labelled;
use taquin::{
    Accuracy, AccuracyRow, BlankMove, Board, Cancel, Control, Cost, Error, Format, Heuristic,
    Ranked, SlidingPuzzle, StateSpace, Stop,
};

use super::boards::puzzle;
use super::networks::{FAILURE, Network};

/// Reach 0 by steps of 1, which cost 2, and of 2, which cost 3.
struct Stairs;

impl StateSpace for Stairs {
    type State = usize;
    type Move = usize;
    fn moves(&self, &left: &usize) -> impl Iterator<Item = usize> {
        1..=left.min(2)
    }
    fn apply(&self, left: &mut usize, step: usize) {
        *left -= step;
    }
    fn is_goal(&self, &left: &usize) -> bool {
        left == 0
    }
    fn cost(&self, _: &usize, step: usize) -> Cost {
        step as Cost + 1
    }
}

/// Two heuristics on the first five stairs, whose distances are 0, 2, 3, 5 and 6.
pub(crate) fn on_stairs() -> Accuracy {
    let labels = [(0, vec![]), (2, vec![1]), (3, vec![2]), (5, vec![1, 2]), (6, vec![2])];
    let sample = labels.into_iter().enumerate();
    let sample =
        Vec::from_iter(sample.map(|(at, (distance, moves))| Labelled::new(at, distance, moves)));
    let listed = |values: [f64; 5]| {
        Batched::new(move |states: &[usize]| Vec::from_iter(states.iter().map(|&at| values[at])))
    };
    let (fine, wild) =
        (listed([0.0, 1.0, 3.5, 4.25, 7.0]), listed([0.0, 2.0, 3.0, f64::INFINITY, 4.0]));
    let accuracy = Accuracy::new().with("fine", &Stairs, &fine, &sample, &Control::new()).unwrap();
    accuracy.with("=wild_", &Stairs, &wild, &sample, &Control::new()).unwrap()
}

#[test]
fn the_figures_are_those_worked_out_by_hand() {
    let accuracy = on_stairs();
    let fine = &accuracy.rows()[..6];
    let column = |read: fn(&AccuracyRow) -> Option<f64>| Vec::from_iter(fine.iter().map(read));
    assert_eq!(column(|it| it.mean_error), [0.0, -1.0, 0.5, -0.75, 1.0, -0.05].map(Some));
    // From 2 both moves come to 3, which is a tie. From 4 the wrong one has 6.25, against 6.5.
    let shares = [None, Some(1.0), Some(0.5), Some(1.0), Some(0.0), Some(0.625)];
    assert_eq!(column(|it| it.optimal_move_share), shares);
    let all = accuracy.overall("fine").unwrap();
    assert_eq!((all.states, all.mean_value, all.mean_absolute_error), (5, Some(3.15), Some(0.65)));
    assert_eq!((all.overestimate_share, all.worst_overestimate), (0.4, 1.0));

    let (dead_end, all) = (&accuracy.rows()[9], accuracy.overall("=wild_").unwrap());
    assert_eq!((dead_end.distance, dead_end.mean_value, dead_end.dead_ends), (Some(5), None, 1));
    assert_eq!((all.mean_error, all.overestimate_share), (Some(-0.5), 0.2));
    assert_eq!((all.worst_overestimate, all.optimal_move_share), (0.0, Some(1.0)));
}

#[test]
fn tables_set_heuristics_side_by_side() {
    let accuracy = on_stairs();
    let text = accuracy.to_string();
    let lines =
        Vec::from_iter(text.lines().map(|it| Vec::from_iter(it.split_whitespace()).join(" ")));
    assert!(lines[0].ends_with("optimal moves dead ends"), "{text}");
    assert_eq!(lines[7], "5 fine 1 4.250 -0.7500 0.7500 0 0 1.000 0");
    assert_eq!(lines[8], "5 =wild_ 1 - - - 1.000 0 1.000 1");
    assert_eq!(lines[11], "all fine 5 3.150 -0.05000 0.6500 0.4000 1.000 0.6250 0");
    let csv = accuracy.written_as(Format::Csv);
    assert!(csv.starts_with("heuristic,distance,states,mean_value,mean_error,"));
    assert!(csv.ends_with("\n'=wild_,,5,2.25,-0.5,0.5,0.2,0,1,1\n"), "{csv}");
    assert!(accuracy.written_as(Format::Markdown).contains(r"| =wild\_ "));
    let latex = accuracy.written_as(Format::Latex);
    assert!(latex.starts_with(r"\begin{tabular}{rlrrrrrrrr}") && latex.contains(r"& =wild\_ "));
}

/// The solvable ones among the first `ranks` boards.
fn labelled(table: &DistanceTable<SlidingPuzzle>, ranks: u64) -> Vec<Labelled<Board, BlankMove>> {
    let space = table.space();
    let label = |board: Board| {
        let distance = table.distance(&board)?;
        let is_nearer = |&mv: &_| table.distance(&space.child(&board, mv)) < Some(distance);
        let moves = space.moves(&board).filter(is_nearer).collect();
        Some(Labelled::new(board, distance, moves))
    };
    (0..ranks).filter_map(|rank| label(space.unrank(rank)?)).collect()
}

#[test]
fn a_blind_heuristic_chooses_at_random_and_a_perfect_one_never_errs() {
    let (five, control) = (puzzle("2x3"), Control::new());
    let table = DistanceTable::build(five.clone(), &control).unwrap();
    let sample = labelled(&table, table.bytes());
    let perfect = |board: &Board| table.distance(board).unwrap();
    let accuracy = Accuracy::new().with("none", &five, &Blind, &sample, &control).unwrap();
    let accuracy = accuracy.with("exact", &five, &perfect, &sample, &control).unwrap();
    let chance =
        |it: &Labelled<_, _>| it.optimal_moves.len() as f64 / five.moves(&it.state).count() as f64;
    let by_chance = sample.iter().map(chance).sum::<f64>() / 359.0;
    let [none, exact] = ["none", "exact"].map(|name| accuracy.overall(name).unwrap());
    assert!((none.optimal_move_share.unwrap() - by_chance).abs() < 1e-12);
    assert_eq!((exact.states, exact.mean_absolute_error), (360, Some(0.0)));
    assert_eq!((exact.overestimate_share, exact.optimal_move_share), (0.0, Some(1.0)));
    let counts = accuracy.rows()[..22].iter().map(|row| row.states);
    assert_eq!(Vec::from_iter(counts), table.distribution().counts());
    assert!(!accuracy.to_string().contains("dead ends"));
}

#[test]
fn networks_are_called_twice_for_each_thousand_states() {
    let (eight, control) = (puzzle("3x3"), Control::new());
    let sample = &labelled(&DistanceTable::build(eight.clone(), &control).unwrap(), 8000)[..3000];
    let manhattan = Manhattan::new(&eight);
    let value = |board: &Board| manhattan.evaluate(&eight, board).cost as f64;
    let (of_states, of_moves) = (Network::default(), Network::default());
    let by_move = of_moves.of_moves(&eight, |board, mv| 1.0 + value(&eight.child(board, mv)));
    let plain = Accuracy::new().with("h", &eight, &manhattan, sample, &control).unwrap();
    let batched = Accuracy::new().with("h", &eight, &of_states.of_states(value), sample, &control);
    assert_eq!(batched.unwrap(), plain);
    let by_move = Accuracy::new().with("h", &eight, &by_move, sample, &control).unwrap();
    let shares = |it: &Accuracy| Vec::from_iter(it.rows().iter().map(|row| row.optimal_move_share));
    assert_eq!(shares(&by_move), shares(&plain));
    assert_eq!((of_states.calls(), of_moves.calls()), (6, 6));
    assert!(of_moves.states() <= 6000, "a child was evaluated");
}

#[test]
fn what_cannot_be_measured_is_an_error() {
    let five = puzzle("2x3");
    let label = |board: &str, distance, moves: &[BlankMove]| {
        vec![Labelled::new(board.parse().unwrap(), distance, moves.to_vec())]
    };
    let measure = |sample: &[_], control: &Control| {
        Accuracy::new().with("h", &five, &Manhattan::new(&five), sample, control)
    };
    for (sample, reason) in [
        (Vec::new(), "at least one"),
        (label("1 2 3/4 5 6/7 0 8", 1, &[]), "index 0 is not one of this puzzle"),
        (label("2 1 3/4 5 0", taquin::DEAD_END, &[]), "has no distance"),
        (label("1 2 3/4 5 0", 4, &[]), "another goal"),
        (label("1 2 3/4 0 5", 0, &[]), "another goal"),
        (label("1 2 3/4 0 5", 1, &[BlankMove::Down]), "not legal"),
    ] {
        let error = measure(&sample, &Control::new()).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    let sample = label("1 2 3/4 0 5", 1, &[BlankMove::Right]);
    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = measure(&sample, &Control::new().with_cancel(&cancel));
    assert!(matches!(cancelled, Err(Error::Stopped(Stop::Cancelled))));
    let late = measure(&sample, &Control::new().with_deadline(Duration::ZERO));
    assert!(matches!(late, Err(Error::Stopped(Stop::Deadline))));
    let again = measure(&sample, &Control::new()).unwrap().with(
        "h",
        &five,
        &Blind,
        &sample,
        &Control::new(),
    );
    assert!(matches!(again, Err(Error::Conflict(_))));
    for network in [0, 1].map(Network::failing_after) {
        let failed =
            Accuracy::new().with("h", &five, &network.of_states(|_| 1.0), &sample, &Control::new());
        assert_eq!(failed.unwrap_err().to_string(), FAILURE);
    }
}
