//! Korf, Reid and Edelkamp's formula against trees that are walked in full.

use taquin::heuristics::{Blind, Manhattan};
use taquin::prediction::Predictor;
use taquin::rules::{Costs, Layout, RuledHeuristic, RuledPuzzle, Slide, SlideMetric};
use taquin::{Board, Control, Cost, DEAD_END, Goal, Heuristic, Ranked, SlidingPuzzle, StateSpace};

use super::boards::{HARDEST, puzzle, tree_size};

fn every_board(puzzle: &SlidingPuzzle) -> Vec<Board> {
    (0..puzzle.size().unwrap()).filter_map(|rank| puzzle.unrank(rank)).collect()
}

fn mean_expanded(
    puzzle: &SlidingPuzzle,
    heuristic: &impl Heuristic<SlidingPuzzle>,
    starts: &[Board],
    bound: Cost,
) -> f64 {
    let total: u64 = starts.iter().map(|start| tree_size(puzzle, heuristic, start, bound).1).sum();
    total as f64 / starts.len() as f64
}

#[test]
fn it_is_exact_over_all_starts_with_a_consistent_heuristic() {
    let five = puzzle("2x3");
    let manhattan = Manhattan::new(&five);
    let boards = every_board(&five);
    let predictor = Predictor::new(&five, &manhattan, Board::blank, boards.clone()).unwrap();
    let forecast = predictor.check(&boards, &[0, 1, 6, 13, 14], &Control::new()).unwrap();
    for iteration in forecast.iterations {
        let walked = mean_expanded(&five, &manhattan, &boards, iteration.bound);
        assert_eq!(iteration.measured, Some(walked));
        assert!((iteration.predicted / walked - 1.0).abs() < 1e-12, "{iteration:?}");
    }
}

#[test]
fn it_is_exact_for_the_eight_puzzles_with_the_blank_in_any_one_cell() {
    let eight = puzzle("3x3");
    let manhattan = Manhattan::new(&eight);
    let boards = every_board(&eight);
    let predictor = Predictor::new(&eight, &manhattan, Board::blank, boards.clone()).unwrap();
    // A tile's mean distance from home is 2 from a corner, 5/3 from a side and 4/3 from the centre.
    let mean = 3.0 * 2.0 + 4.0 * 5.0 / 3.0 + 4.0 / 3.0;
    assert_eq!(predictor.values().total(), 181_440);
    assert!((predictor.values().mean() - mean).abs() < 1e-9);
    for cell in [0, 1, 4] {
        let starts: Vec<Board> = boards.iter().filter(|it| it.blank() == cell).cloned().collect();
        let walked = mean_expanded(&eight, &manhattan, &starts, 13);
        assert!((predictor.predict(&starts[..1], 13).unwrap() / walked - 1.0).abs() < 1e-12);
    }
}

#[test]
fn it_is_too_high_for_an_inconsistent_heuristic() {
    let five = puzzle("2x3");
    let manhattan = Manhattan::new(&five);
    let erratic = |board: &Board| match five.rank(board).unwrap() % 3 {
        0 => 0,
        _ => manhattan.evaluate(&five, board).cost,
    };
    let boards = every_board(&five);
    let predictor = Predictor::new(&five, &erratic, Board::blank, boards.clone()).unwrap();
    let iteration = predictor.check(&boards, &[12], &Control::new()).unwrap().iterations[0];
    assert_eq!(iteration.measured, Some(mean_expanded(&five, &erratic, &boards, 12)));
    assert!(iteration.predicted > 1.1 * iteration.measured.unwrap());
}

/// Counting round a dial of ten, by steps that cost their size.
struct Dial;

impl StateSpace for Dial {
    type State = u64;
    type Move = u64;
    fn moves(&self, _: &u64) -> impl Iterator<Item = u64> {
        1..=2
    }
    fn apply(&self, place: &mut u64, step: u64) {
        *place = (*place + step) % 10;
    }
    fn cost(&self, _: &u64, step: u64) -> Cost {
        step
    }
    fn is_goal(&self, &place: &u64) -> bool {
        place == 0
    }
}

#[test]
fn it_follows_the_costs_of_moves() {
    let predictor = Predictor::new(&Dial, &Blind, |_| 0, 0..10).unwrap();
    let iteration = predictor.check(&[3], &[6], &Control::new()).unwrap().iterations[0];
    // The ways to make up each cost from ones and twos are Fibonacci's numbers.
    let nodes = f64::from(1 + 1 + 2 + 3 + 5 + 8 + 13);
    assert_eq!((iteration.predicted, iteration.measured), (nodes, Some(nodes)));

    let half_dead = |place: &u64| if *place < 5 { 0 } else { DEAD_END };
    let predictor = Predictor::new(&Dial, &half_dead, |_| 0, 0..10).unwrap();
    assert_eq!(predictor.predict(&[3], 6).unwrap(), nodes / 2.0);
}

#[test]
fn what_cannot_be_known_is_said() {
    let eight = puzzle("3x3");
    let manhattan = Manhattan::new(&eight);
    let starts = [HARDEST.parse::<Board>().unwrap()];
    let sampling = |sample| Predictor::new(&eight, &manhattan, Board::blank, sample);
    let error = sampling(starts.to_vec()).unwrap().predict(&starts, 5).unwrap_err();
    assert!(error.to_string().contains("sample more"));
    assert!(sampling(vec![puzzle("2x2").goal().clone()]).is_err());

    let walks = (0..300).map(|seed| eight.random_board(&mut taquin::Random::new(seed)).unwrap());
    let predictor = sampling(walks.collect()).unwrap();
    assert!(predictor.predict(&[], 5).is_err());
    assert!(predictor.predict(&starts, Cost::MAX).unwrap_err().to_string().contains("too large"));
    let limited = Control::new().with_node_limit(1000);
    let forecast = predictor.check(&starts, &[20, 22, 40], &limited).unwrap();
    let measured = Vec::from_iter(forecast.iterations.iter().map(|it| it.measured));
    assert_eq!(measured, [Some(0.0), Some(mean_expanded(&eight, &manhattan, &starts, 22)), None]);
}

#[test]
fn with_costs_it_measures_the_whole_tree_of_each_bound() {
    fn expanded(puzzle: &RuledPuzzle, at: &Layout, last: Option<Slide>, left: Cost) -> u64 {
        if RuledHeuristic::manhattan(puzzle).evaluate(puzzle, at).cost > left {
            return 0;
        }
        let below = puzzle.moves_after(at, last).filter_map(|mv| {
            let left = left.checked_sub(puzzle.cost(at, mv))?;
            Some(expanded(puzzle, &puzzle.child(at, mv), Some(mv), left))
        });
        1 + below.sum::<u64>()
    }
    let shape = "2x3".parse().unwrap();
    let variant =
        RuledPuzzle::new(shape, &Goal::Last, SlideMetric::Single, &Costs::Inverse).unwrap();
    let boards = every_board(&puzzle("2x3"));
    let layouts = Vec::from_iter(boards.iter().flat_map(|it| variant.layout(it)));
    let manhattan = RuledHeuristic::manhattan(&variant);
    let predictor = Predictor::new(&variant, &manhattan, Layout::blank, layouts.clone()).unwrap();
    let starts = &layouts[..20];
    for iteration in predictor.check(starts, &[100, 333], &Control::new()).unwrap().iterations {
        let walked = starts.iter().map(|start| expanded(&variant, start, None, iteration.bound));
        assert_eq!(iteration.measured, Some(walked.sum::<u64>() as f64 / 20.0));
    }
}

#[test]
fn it_is_exact_for_slides_and_near_for_heavy_tiles() {
    let forecast = |metric, costs, bounds: &[Cost]| {
        let variant =
            RuledPuzzle::new("2x3".parse().unwrap(), &Goal::Last, metric, &costs).unwrap();
        let layouts = every_board(&puzzle("2x3")).into_iter().flat_map(|it| variant.layout(&it));
        let layouts = Vec::from_iter(layouts);
        let manhattan = RuledHeuristic::manhattan(&variant);
        let predictor =
            Predictor::new(&variant, &manhattan, Layout::blank, layouts.clone()).unwrap();
        let iterations = predictor.check(&layouts, bounds, &Control::new()).unwrap().iterations;
        iterations.into_iter().map(|it| it.predicted / it.measured.unwrap())
    };
    for ratio in forecast(SlideMetric::Multi, Costs::Unit, &[6, 11]) {
        assert!((ratio - 1.0).abs() < 1e-12, "{ratio}");
    }
    for ratio in forecast(SlideMetric::Single, Costs::Heavy, &[30, 45]) {
        assert!((ratio - 1.0).abs() < 0.1, "{ratio}");
    }
}

#[test]
fn with_costs_a_limit_leaves_only_the_higher_bounds_unmeasured() {
    let (shape, metric) = ("2x3".parse().unwrap(), SlideMetric::Single);
    let variant = RuledPuzzle::new(shape, &Goal::Last, metric, &Costs::Heavy).unwrap();
    let starts = [variant.layout(&"4 5 0/1 2 3".parse().unwrap()).unwrap()];
    let manhattan = RuledHeuristic::manhattan(&variant);
    let sample = every_board(&puzzle("2x3")).into_iter().flat_map(|it| variant.layout(&it));
    let predictor = Predictor::new(&variant, &manhattan, Layout::blank, sample).unwrap();
    let control = Control::new().with_node_limit(2000);
    let forecast = predictor.check(&starts, &[300, 310, 45], &control).unwrap();
    let measured = Vec::from_iter(forecast.iterations.iter().map(|it| it.measured.is_some()));
    assert_eq!(measured, [false, false, true]);
}
