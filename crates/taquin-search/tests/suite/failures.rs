//! An evaluation that fails ends every search, and leads none to a false claim.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use taquin_core::*;
use taquin_search::*;

/// Walk down to 0 by 1 or 2. It would be as easy with no heuristic, so only the failure can end a search.
#[derive(PartialEq)]
struct Stairs;

const TOP: u64 = 24;

impl StateSpace for Stairs {
    type State = u64;
    type Move = u64;
    fn moves(&self, &at: &u64) -> impl Iterator<Item = u64> {
        1..=at.min(2)
    }
    fn apply(&self, at: &mut u64, step: u64) {
        *at -= step;
    }
    fn is_goal(&self, &at: &u64) -> bool {
        at == 0
    }
}

impl Predecessors for Stairs {
    fn goals(&self) -> impl Iterator<Item = u64> {
        [0].into_iter()
    }
    fn predecessors(&self, &at: &u64) -> impl Iterator<Item = (u64, Cost)> {
        [(at + 1, 1), (at + 2, 1)].into_iter()
    }
}

/// It is right for so many calls, fails at the next, and must get no more.
fn failing_after(good_calls: usize) -> impl Heuristic<Stairs, Memo = f32> + Sync {
    let calls = AtomicUsize::new(0);
    Consistent(Batched::new(move |states: &[u64]| {
        let earlier = calls.fetch_add(1, Relaxed);
        assert!(earlier <= good_calls);
        if earlier < good_calls {
            Ok(Vec::from_iter(states.iter().map(|at| at / 2)))
        } else {
            Err(fmt::Error)
        }
    }))
}

fn informed<H: Heuristic<Stairs, Memo = f32> + Sync>() -> Vec<Box<dyn Algorithm<Stairs, H>>> {
    vec![
        Box::new(AStar::new()),
        Box::new(WeightedAStar::new(1.5).unwrap()),
        Box::new(Greedy::new()),
        Box::new(Beam::new(2)),
        Box::new(BatchAStar::new(1.0, 2).unwrap()),
        Box::new(QStar::new(1.0, 2).unwrap()),
        Box::new(Ida::new()),
        Box::new(Ida::new().parallel(0)),
        Box::new(IdaClassic::new()),
        Box::new(TranspositionIda::new(1000)),
        Box::new(PathmaxAStar::new()),
        Box::new(PathmaxIda::new()),
        Box::new(BudgetedTreeSearch::new()),
        Box::new(AraStar::new(3.0).unwrap()),
        Box::new(BaeStar::new(Consistent(|&at: &u64| TOP.saturating_sub(at) / 2))),
        Box::new(Focal::new(1.5).unwrap()),
        Box::new(ExplicitEstimation::new(1.5).unwrap()),
        Box::new(Genetic::new()),
        Box::new(RealTime::new(Learning::Rta, Lookahead::new(2).unwrap())),
        Box::new(LssLrta::new(3).unwrap()),
    ]
}

#[test]
fn every_algorithm_ends_with_the_error() {
    for (place, algorithm) in informed().iter().enumerate() {
        for good_calls in 0..8 {
            let outcome =
                algorithm.search(&Stairs, &failing_after(good_calls), &TOP, &Control::new());
            assert_eq!(outcome.status(), Status::Stopped(Stop::Failed), "{place}, {good_calls}");
            assert!(outcome.lower_bound() <= TOP / 2 && outcome.counters().generated < 50);

            let result =
                algorithm.try_search(&Stairs, &failing_after(good_calls), &TOP, &Control::new());
            assert!(result.unwrap_err().cause().is::<fmt::Error>());
        }
        assert!(
            algorithm
                .try_search(&Stairs, &failing_after(usize::MAX), &TOP, &Control::new())
                .is_ok()
        );
    }
}

#[test]
fn a_paused_search_has_ended_once_its_heuristic_fails() {
    let [first, second, third] = [4; 3].map(failing_after);
    let searches: [&mut dyn Resumable<Move = u64>; 3] = [
        &mut AStar::new().begin(&Stairs, &first, &TOP),
        &mut Beam::new(2).begin(&Stairs, &second, &TOP),
        &mut Ida::new().begin(&Stairs, &third, &TOP),
    ];
    for search in searches {
        let outcome = search.advance(&Control::new());
        assert_eq!((outcome.stop(), search.has_ended()), (Some(Stop::Failed), true));
        assert_eq!(search.advance(&Control::new()), outcome);
    }
}

#[test]
fn a_series_and_a_second_heuristic_fail_too() {
    let control = &Control::new();
    let outcomes = [
        FringeSavingAStar::new().search(&Stairs, &failing_after(4), &TOP, &[], control),
        AdaptiveAStar::new().search(&Stairs, &failing_after(4), &TOP, &[], control),
        Focal::new(2.0)
            .unwrap()
            .with_moves_left(failing_after(4))
            .search(&Stairs, &Blind, &TOP, control),
        BaeStar::new(failing_after(0)).search(&Stairs, &Blind, &TOP, control),
        AStar::new().search(&Stairs, &Max(Blind, SumOf::from([failing_after(4)])), &TOP, control),
    ];
    assert_eq!(outcomes.map(|it| it.stop()), [Some(Stop::Failed); 5]);

    let searches: [&dyn Algorithm<Stairs, Blind>; 4] = [
        &Focal::new(2.0).unwrap().with_moves_left(failing_after(4)),
        &ExplicitEstimation::new(2.0).unwrap().with_moves_left(failing_after(4)),
        &BaeStar::new(failing_after(0)),
        &BaeStar::for_each_start(|_: &Stairs, _: &u64, _: &Control| Some(failing_after(0))),
    ];
    for search in searches {
        assert!(
            search
                .try_search(&Stairs, &Blind, &TOP, control)
                .unwrap_err()
                .cause()
                .is::<fmt::Error>()
        );
    }
}

#[test]
fn bad_values_are_failures_that_name_their_cause() {
    fn message(heuristic: &impl Heuristic<Stairs>) -> String {
        let result =
            QStar::new(1.0, 9).unwrap().try_search(&Stairs, heuristic, &TOP, &Control::new());
        result.unwrap_err().cause().to_string()
    }
    assert_eq!(message(&Batched::new(|_: &[u64]| vec![1.0])), "a batch of 2 needs 2 values, not 1");
    assert_eq!(
        message(&Batched::new(|_: &[u64]| vec![1.0, f32::NAN])),
        "it gave NaN for row 1 of a batch"
    );
    assert_eq!(
        message(&MoveValues::new([1, 2], |_: &[u64]| vec![1])),
        "a batch of 1 needs 2 values, not 1"
    );
    let too_few_moves = MoveValues::new([1], |states: &[u64]| vec![1; states.len()]);
    assert_eq!(message(&too_few_moves), "a legal move is not among those that it has values for");
}
