//! Heuristics from another crate, alone and combined, on the batched path.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use taquin::heuristics::{
    Admissible, Children, LinearConflict, Manhattan, Max, MaxOf, Shared, Sum, SumOf,
    WalkingDistance,
};
use taquin::search::{Ida, IdaClassic};
use taquin::tables::{Abstraction, DistanceTable};
use taquin::{
    Algorithm, BlankMove, Board, Control, Cost, Estimate, Heuristic, Predecessors, Random, Ranked,
    Settings, SlidingPuzzle, StateSpace, Tiles,
};

fn eight() -> SlidingPuzzle {
    Settings::new().puzzle("3x3".parse().unwrap()).unwrap()
}

/// One tile that steps about an empty 3x3 board. It counts its projections.
struct OneTile {
    tile: u16,
    projections: Arc<AtomicU64>,
}

impl StateSpace for OneTile {
    type State = usize;
    type Move = usize;

    fn moves(&self, &cell: &usize) -> impl Iterator<Item = usize> {
        (0..9).filter(move |to: &usize| {
            (to / 3).abs_diff(cell / 3) + (to % 3).abs_diff(cell % 3) == 1
        })
    }
    fn apply(&self, cell: &mut usize, to: usize) {
        *cell = to;
    }
    fn is_goal(&self, &cell: &usize) -> bool {
        cell + 1 == usize::from(self.tile)
    }
}

impl Ranked for OneTile {
    fn size(&self) -> Option<u64> {
        Some(9)
    }
    fn rank(&self, &cell: &usize) -> Option<u64> {
        Some(cell as u64)
    }
    fn unrank(&self, rank: u64) -> Option<usize> {
        Some(rank as usize)
    }
}

impl Predecessors for OneTile {
    fn goals(&self) -> impl Iterator<Item = usize> {
        std::iter::once(usize::from(self.tile) - 1)
    }
    fn predecessors(&self, cell: &usize) -> impl Iterator<Item = (usize, Cost)> {
        self.moves(cell).map(|from| (from, 1))
    }
}

impl Abstraction<SlidingPuzzle> for OneTile {
    fn project(&self, board: &Board) -> usize {
        self.projections.fetch_add(1, Relaxed);
        board.tiles().iter().position(|&tile| tile == self.tile).unwrap()
    }
    fn relaxes(&self, _: &SlidingPuzzle) -> bool {
        true
    }
    fn notices(&self, parent: &Board, _: BlankMove, child: &Board) -> bool {
        parent.tile(child.blank()) == self.tile
    }
}

fn tile_tables(projections: &Arc<AtomicU64>) -> [DistanceTable<OneTile>; 8] {
    let space = |place| OneTile { tile: place as u16 + 1, projections: projections.clone() };
    std::array::from_fn(|place| DistanceTable::build(space(place), &Control::new()).unwrap())
}

/// The nodes of the whole search, which must be the same a batch at a time and one at a time.
fn nodes(heuristic: impl Heuristic<SlidingPuzzle>) -> u64 {
    let puzzle = eight();
    let board = puzzle.random_walk(200, &mut Random::new(1));
    let control = Control::new();
    let heuristic = Admissible(heuristic);
    let batched = Ida::new().with_all_solutions(true).search(&puzzle, &heuristic, &board, &control);
    let single =
        IdaClassic::new().with_all_solutions(true).search(&puzzle, &heuristic, &board, &control);
    assert_eq!(batched.counters().generated, single.counters().generated);
    batched.counters().generated
}

#[test]
fn a_sum_of_abstractions_projects_once_for_each_child() {
    let projections = Arc::default();
    let generated = nodes(SumOf::from(tile_tables(&projections)));
    assert_eq!(generated, nodes(Manhattan::new(&eight())));
    // Two searches, each of which evaluates the start for every iteration.
    assert!((2 * generated..2 * generated + 300).contains(&projections.load(Relaxed)));
}

#[test]
fn heuristics_beyond_the_memo_count_too() {
    let manhattan = nodes(Manhattan::new(&eight()));
    let tables = || tile_tables(&Arc::default());
    assert_eq!(nodes(SumOf::new(tables()).unwrap().remembering::<3>()), manhattan);
    assert_eq!(nodes(SumOf::new(tables()).unwrap().remembering::<11>()), manhattan);
    let [first, rest @ ..] = tables();
    assert_eq!(nodes(Sum(first, SumOf::from(rest))), manhattan);
    assert!(SumOf::<Manhattan>::new([]).is_none());
}

#[test]
fn borrowed_shared_and_boxed_heuristics_take_part() {
    let puzzle = eight();
    let conflict = LinearConflict::new(&puzzle).unwrap();
    let walking = Arc::new(WalkingDistance::new(&puzzle).unwrap());
    let plain = |board: &Board| {
        conflict.evaluate(&puzzle, board).cost.max(walking.evaluate(&puzzle, board).cost)
    };
    let both = Max(Shared(&conflict), Shared(walking.clone()));
    assert!(both.is_admissible(&puzzle) && both.is_consistent(&puzzle));
    assert_eq!(nodes(both), nodes(plain));

    type Boxed<'a> = Box<dyn Heuristic<SlidingPuzzle, Memo = ()> + 'a>;
    let list: [Boxed<'_>; 2] = [Box::new(Manhattan::new(&puzzle)), Box::new(Shared(&conflict))];
    let greatest = MaxOf::new(list.map(Shared)).unwrap();
    assert!(greatest.is_admissible(&puzzle));
    assert_eq!(nodes(greatest), nodes(Shared(&conflict)));

    let unproved: [Boxed<'_>; 2] = [Box::new(Shared(&conflict)), Box::new(|_: &Board| 0)];
    assert!(!MaxOf::from(unproved.map(Shared)).is_admissible(&puzzle));
    assert!(!SumOf::from([Shared(&conflict); 2]).is_admissible(&puzzle));
    let Estimate { cost, .. } = SumOf::from([Shared(&conflict); 2])
        .evaluate(&puzzle, &"2 1 3/5 4 6/7 8 0".parse().unwrap());
    assert_eq!(cost, 16);
}

#[test]
fn a_batch_gives_each_child_with_its_parent_and_the_parents_estimate() {
    /// Hands each board's blank on to its children.
    struct Watching(Manhattan, AtomicU64);

    impl Heuristic<SlidingPuzzle> for Watching {
        type Memo = usize;

        fn evaluate(&self, puzzle: &SlidingPuzzle, board: &Board) -> Estimate<usize> {
            Estimate { cost: self.0.evaluate(puzzle, board).cost, memo: board.blank() }
        }

        fn update_batch(
            &self,
            puzzle: &SlidingPuzzle,
            children: &Children<'_, SlidingPuzzle>,
            estimates: &mut [Estimate<usize>],
        ) {
            assert!(
                children.iter().count() == estimates.len()
                    && children.get(estimates.len()).is_none()
            );
            self.1.fetch_max(estimates.len() as u64, Relaxed);
            for (child, estimate) in children.iter().zip(estimates) {
                assert_eq!(*estimate, self.evaluate(puzzle, child.parent));
                assert_eq!(*child.state, puzzle.child(child.parent, child.mv));
                *estimate = self.evaluate(puzzle, child.state);
            }
        }
    }

    let watching = Watching(Manhattan::new(&eight()), AtomicU64::new(0));
    assert_eq!(nodes(Shared(&watching)), nodes(Shared(&watching.0)));
    assert!(watching.1.load(Relaxed) > 20);
}
