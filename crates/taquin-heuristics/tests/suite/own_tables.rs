//! The kernels of users' own tables against the generic one, and the tables against a plain search.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taquin_board::{Board, Goal, Shape};
use taquin_core::vector::Instructions;
use taquin_core::{
    Admissible, Control, Cost, GenericKernel, Heuristic, Kernel, Max, Random, Ranked, Shared,
    StateSpace, replay,
};
use taquin_heuristics::kernels::{
    BatchEvaluator, BatchKernel, ConflictEvaluator, DirectTables, IndexedPatterns, ManhattanKernel,
    RankedSum, SumLookups, TileCosts, WalkingEvaluator,
};
use taquin_heuristics::{
    Hamming, LinearConflict, Manhattan, Partitions, Pattern, PatternDatabase, PatternHeuristic,
    Preset, PresetHeuristic, WalkingDistance,
};
use taquin_moves::{BlankMove, MoveSet, SlidingPuzzle};
use taquin_search::{Algorithm, Divisible, Ida, IdaClassic, Outcome, Resumable};
use taquin_tables::Cache;

fn named(rows: usize, columns: usize, goal: Goal, moves: MoveSet) -> SlidingPuzzle {
    SlidingPuzzle::new(goal.board(Shape::new(rows, columns).unwrap()).unwrap(), moves)
}

fn with_any_goal(rows: usize, columns: usize, moves: &str, random: &mut Random) -> SlidingPuzzle {
    let puzzle = named(rows, columns, Goal::Last, moves.parse().unwrap());
    let scrambled = SlidingPuzzle::new(puzzle.random_walk(99, random), puzzle.move_set());
    if random.below(2) == 0 { puzzle } else { scrambled }
}

/// Patterns of up to `largest` tiles, which leave out a few tiles half of the time.
fn any_partition(puzzle: &SlidingPuzzle, largest: u64, random: &mut Random) -> Vec<Vec<u16>> {
    let mut tiles = Vec::from_iter(1..puzzle.shape().cells() as u16);
    random.shuffle(&mut tiles);
    tiles.truncate(tiles.len() - (random.below(2) * random.below(3)) as usize);
    let mut patterns = Vec::new();
    while !tiles.is_empty() {
        let size = tiles.len().min(1 + random.below(largest).max(random.below(largest)) as usize);
        patterns.push(tiles.split_off(tiles.len() - size));
    }
    patterns
}

type Summary = (Vec<Vec<BlankMove>>, [Option<(u64, u64)>; 2]);

/// All the solutions, and the counts of the last iteration, which is then whole. Then those of the iteration
/// two before, as the automaton prunes it. A kernel may skip bounds that parity rules out.
fn everything(kernel: &impl Kernel<Move = BlankMove>) -> Summary {
    let outcome = Ida::new().with_all_solutions(true).search_kernel(kernel, &Control::new());
    let mut solutions: Vec<_> = outcome.solutions().iter().map(|it| it.moves().to_vec()).collect();
    solutions.sort();
    assert!(outcome.is_optimal());
    let (cost, whole) = crate::kernels::pruned(kernel);
    assert_eq!(cost, outcome.cost());
    let earlier = whole.iter().rfind(|[bound, ..]| Some(bound + 2) <= cost);
    let last = outcome.iterations().last().map(|last| (last.generated, last.expanded));
    (solutions, [last, earlier.map(|&[_, generated, expanded]| (generated, expanded))])
}

/// A tuned kernel also knows that a board which is not the goal needs a move.
fn generic(
    puzzle: &SlidingPuzzle,
    heuristic: &impl Heuristic<SlidingPuzzle>,
    board: &Board,
) -> Summary {
    let unsolved = Admissible(|board: &Board| Cost::from(!puzzle.is_goal(board)));
    everything(&GenericKernel::new(puzzle, &Max(Shared(heuristic), unsolved), board))
}

/// Pauses halfway, and goes on in another search from the paths of the jobs.
fn check_resuming<K: Kernel<Move = BlankMove>>(kernel: impl Fn() -> K) {
    let ida = Ida::new().with_all_solutions(true);
    let whole = ida.search_kernel(&kernel(), &Control::new());
    let mut first = ida.begin_kernel(kernel());
    first.advance(&Control::new().with_node_limit(whole.counters().generated / 2));
    if !first.has_ended() {
        let mut second = ida.begin_kernel(kernel());
        assert!(second.restore(&first.bookmark().unwrap()));
        let resumed = second.advance(&Control::new());
        assert_eq!(resumed.solutions().len(), whole.solutions().len());
        assert_eq!(resumed.counters().generated, whole.counters().generated);
    }
}

fn check_evaluator<S: BatchEvaluator>(
    puzzle: &SlidingPuzzle,
    heuristic: &impl Heuristic<SlidingPuzzle>,
    board: &Board,
    evaluator: impl Fn() -> S,
) {
    let expected = generic(puzzle, heuristic, board);
    check_resuming(|| BatchKernel::new(evaluator(), board, Instructions::best()).unwrap());
    for instructions in Instructions::available() {
        let kernel = BatchKernel::new(evaluator(), board, instructions).unwrap();
        assert_eq!(everything(&kernel), expected, "{board} to {}", puzzle.goal());
    }
}

fn check_indexes<'a, L: SumLookups<'a>>(
    puzzle: &SlidingPuzzle,
    tables: &'a PatternHeuristic,
    board: &Board,
    sums: impl Fn() -> Vec<L>,
) {
    let indexed = || IndexedPatterns::<L, 64>::new(tables, sums()).unwrap();
    if puzzle.move_set().has_usual() {
        check_evaluator(puzzle, tables, board, indexed);
    }
    let counts = |it: Outcome<BlankMove>| (it.moves().map(<[_]>::to_vec), it.counters().generated);
    let control = Control::new().with_node_limit(20_000);
    assert_eq!(
        counts(IdaClassic::new().search(puzzle, &indexed(), board, &control)),
        counts(IdaClassic::new().search(puzzle, tables, board, &control)),
    );
}

const SHAPES: &[(usize, usize)] =
    &[(2, 2), (2, 3), (3, 3), (4, 3), (2, 7), (7, 3), (3, 5), (4, 4), (4, 6), (5, 5)];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 120, ..Default::default() })]

    #[test]
    fn byte_tables_give_the_generic_kernels_tree(
        (rows, columns) in prop::sample::select(SHAPES),
        moves in prop::sample::select(&["U,D,L,R", "U,D,L,R", "U,D,L,R,UL,UR,DL,DR", "U,D,L,R,DL", "U,L,DR"][..]),
        kind in 0..4,
        seed: u64,
    ) {
        let random = &mut Random::new(seed);
        let puzzle = with_any_goal(rows, columns, moves, random);
        let cache = Cache::in_memory();
        let control = Control::new();
        let largest = if rows * columns <= 9 { 7 } else if rows * columns <= 16 { 3 } else { 2 };
        let table = |(place, tiles): (usize, &Vec<u16>)| {
            let is_additive = kind < 2 || (kind == 3 && place % 2 == 0);
            let pattern = if is_additive { Pattern::additive } else { Pattern::counting_all };
            PatternDatabase::new(pattern(&puzzle, tiles).unwrap(), &cache, &control).unwrap()
        };
        let tables = any_partition(&puzzle, largest, random).iter().enumerate().map(table).collect();
        let tables = if kind < 2 { PatternHeuristic::sum(tables) } else { PatternHeuristic::max(tables) }.unwrap();
        let tables = tables.reflected().ok().filter(|_| kind != 0).unwrap_or(tables);
        let longest = if puzzle.move_set().has_diagonals() { 7 } else if kind < 2 { 26 } else { 14 };
        let board = puzzle.random_walk(random.below(longest), random);
        check_indexes(&puzzle, &tables, &board, || RankedSum::all(&tables).unwrap());
        if let Some(direct) = DirectTables::new(&tables, &control).unwrap() {
            check_indexes(&puzzle, &tables, &board, || direct.sums(&tables));
        } else {
            prop_assert!(tables.tables().any(|table| table.pattern().tiles().len() == 7));
        }
    }

    #[test]
    fn heuristics_without_patterns_give_the_generic_kernels_tree(
        (rows, columns) in prop::sample::select(SHAPES),
        seed: u64,
    ) {
        let random = &mut Random::new(seed);
        let puzzle = with_any_goal(rows, columns, "U,D,L,R", random);
        let board = puzzle.random_walk(random.below(36), random);
        let conflict = LinearConflict::new(&puzzle).unwrap();
        check_evaluator(&puzzle, &conflict, &board, || ConflictEvaluator::new(&conflict).unwrap());
        if rows * columns <= 12 || (rows, columns) == (4, 4) {
            let walking = WalkingDistance::new(&puzzle).unwrap();
            check_evaluator(&puzzle, &walking, &board, || WalkingEvaluator::new(&walking));
        }
        for (moves, longest) in [("U,D,L,R", 16), ("U,D,L,R,UL,DL", 8)] {
            let puzzle = with_any_goal(rows, columns, moves, random);
            let board = puzzle.random_walk(random.below(longest), random);
            let manhattan = Manhattan::new(&puzzle);
            check_evaluator(&puzzle, &manhattan, &board, || TileCosts::manhattan(&manhattan));
            check_evaluator(&puzzle, &Hamming, &board, || TileCosts::hamming(&puzzle));
        }
    }
}

/// It is small enough to run unoptimised, on an emulated processor.
#[test]
fn all_instructions_search_the_same_boards() {
    let puzzle = named(3, 3, Goal::Last, MoveSet::USUAL);
    let board = "4 1 7/8 0 2/6 5 3".parse().unwrap();
    let tiles = [vec![vec![1, 2, 3, 6], vec![4, 7, 8]], vec![vec![1, 4], vec![2, 5, 6, 8]]];
    let partitions = Partitions::new(&puzzle, &tiles).unwrap();
    let bits =
        PresetHeuristic::of_partitions(&partitions, &Cache::in_memory(), &Control::new()).unwrap();
    let (manhattan, conflict) = (Manhattan::new(&puzzle), LinearConflict::new(&puzzle).unwrap());
    check_evaluator(&puzzle, &conflict, &board, || ConflictEvaluator::new(&conflict).unwrap());
    for instructions in Instructions::available() {
        assert_eq!(
            everything(&bits.kernel(&board, instructions).unwrap()),
            generic(&puzzle, &bits, &board)
        );
        let kernel = ManhattanKernel::new(&puzzle, &board, instructions).unwrap();
        assert_eq!(everything(&kernel), generic(&puzzle, &manhattan, &board));
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn any_zero_aware_partitions_give_the_generic_kernels_tree() {
    let random = &mut Random::new(1);
    let control = Control::new();
    for &(rows, columns) in SHAPES {
        let puzzle = with_any_goal(rows, columns, "U,D,L,R", random);
        let cache = Cache::in_memory();
        let conflict = LinearConflict::new(&puzzle).unwrap();
        for count in [1, 1, 2, 3, 8] {
            let largest = if rows * columns <= 9 { 8 } else { 4 };
            let tiles = Vec::from_iter((0..count).map(|_| any_partition(&puzzle, largest, random)));
            let partitions = Partitions::new(&puzzle, &tiles).unwrap();
            let heuristic = PresetHeuristic::of_partitions(&partitions, &cache, &control).unwrap();
            for steps in [0, 1, 2, 9, 18, 27] {
                let board = puzzle.random_walk(steps, random);
                let length = Ida::new().search(&puzzle, &conflict, &board, &control).cost();
                let expected = generic(&puzzle, &heuristic, &board);
                for instructions in Instructions::available() {
                    let kernel = || heuristic.kernel(&board, instructions).unwrap();
                    assert_eq!(everything(&kernel()), expected, "{board} with {tiles:?}");
                    check_resuming(kernel);
                    let outcome = Ida::new().parallel(2).search_kernel(&kernel(), &control);
                    assert_eq!(replay(&puzzle, &board, outcome.moves().unwrap()).ok(), length);
                }
            }
        }
    }
}

/// The board with each tile outside `pattern` as `u16::MAX`.
fn masked(board: &Board, pattern: &[u16]) -> Vec<u16> {
    let mask = |&tile: &u16| if tile == 0 || pattern.contains(&tile) { tile } else { u16::MAX };
    board.tiles().iter().map(mask).collect()
}

/// For each placement of `pattern` and the blank, the fewest moves of its tiles that take it home.
fn plain_table(puzzle: &SlidingPuzzle, pattern: &[u16]) -> HashMap<Vec<u16>, Cost> {
    let mut costs = HashMap::new();
    let mut queue = VecDeque::from([(puzzle.goal().clone(), 0)]);
    while let Some((board, cost)) = queue.pop_front() {
        if costs.contains_key(&masked(&board, pattern)) {
            continue;
        }
        costs.insert(masked(&board, pattern), cost);
        for child in puzzle.moves(&board).map(|mv| puzzle.child(&board, mv)) {
            match pattern.contains(&child.tiles()[board.blank()]) {
                true => queue.push_back((child, cost + 1)),
                false => queue.push_front((child, cost)),
            }
        }
    }
    costs
}

#[test]
fn zero_aware_tables_hold_what_a_plain_search_finds() {
    let random = &mut Random::new(2);
    for (rows, columns, stride) in [(2, 2, 1), (2, 3, 1), (4, 2, 3), (3, 3, 41)] {
        for count in [1, 2, 3] {
            let puzzle = with_any_goal(rows, columns, "U,D,L,R", random);
            let tiles = Vec::from_iter((0..count).map(|_| any_partition(&puzzle, 8, random)));
            let partitions = Partitions::new(&puzzle, &tiles).unwrap();
            let heuristic =
                PresetHeuristic::of_partitions(&partitions, &Cache::in_memory(), &Control::new())
                    .unwrap();
            let plain: HashMap<_, _> = tiles
                .concat()
                .into_iter()
                .map(|it| (it.clone(), plain_table(&puzzle, &it)))
                .collect();
            for board in
                (0..puzzle.size().unwrap()).step_by(stride).filter_map(|rank| puzzle.unrank(rank))
            {
                let value = |pattern: &Vec<u16>| plain[pattern][&masked(&board, pattern)];
                let greatest =
                    tiles.iter().map(|partition| partition.iter().map(value).sum()).max();
                assert_eq!(
                    Some(heuristic.evaluate(&puzzle, &board).cost),
                    greatest,
                    "{board} with {tiles:?}"
                );
            }
        }
    }
}

#[test]
fn the_partitions_for_a_budget_fit_it_and_cover_every_tile() {
    for (rows, columns, budgets) in [
        (2, 2, [100, 1 << 40]),
        (3, 3, [2000, 1 << 40]),
        (4, 4, [9000, 1 << 20]),
        (5, 5, [3000, 1 << 20]),
    ] {
        let puzzle = named(rows, columns, Goal::Last, MoveSet::USUAL);
        let cache = Cache::in_memory();
        let bytes = |it: &Partitions| {
            PresetHeuristic::of_partitions(it, &cache, &Control::new()).unwrap().bytes()
        };
        // All but the word for each cell that a table of one tile takes is the automaton.
        let automaton = bytes(&Partitions::new(&puzzle, &[vec![vec![1]]]).unwrap())
            - 8 * (rows * columns) as u64;
        let largest = budgets.map(|budget| {
            let partitions = Partitions::within(&puzzle, budget).unwrap();
            assert!(bytes(&partitions) - automaton <= budget);
            for partition in partitions.tiles() {
                let mut tiles = partition.concat();
                tiles.sort_unstable();
                assert_eq!(tiles, Vec::from_iter(1..(rows * columns) as u16));
            }
            partitions.tiles().concat().iter().map(Vec::len).max()
        });
        assert!(largest[0] < largest[1] || rows == 2, "{rows}x{columns}: {largest:?}");
    }
    let fifteen = named(4, 4, Goal::First, MoveSet::USUAL);
    assert!(Partitions::within(&fifteen, 100).unwrap_err().to_string().contains("100 bytes"));
    let rows = [Vec::from_iter(1..=7), Vec::from_iter(8..=15)];
    assert_eq!(Partitions::of_preset(&fifteen, Preset::Large).unwrap().tiles()[0], rows);
}

/// Its two tables take 186 MiB, and a third partition would need another.
#[test]
fn a_budget_that_just_fits_the_large_preset_gets_a_pattern_of_eight() {
    let partitions = Partitions::within(&named(4, 4, Goal::First, MoveSet::USUAL), 190 << 20);
    assert_eq!(partitions.unwrap().tiles().concat().iter().map(Vec::len).max(), Some(8));
}

/// Eight tiles cut a narrow board into regions in more ways than 16 bits can number.
#[test]
fn a_narrow_board_has_partitions_for_a_large_budget() {
    let partitions =
        Partitions::within(&named(2, 12, Goal::Last, MoveSet::USUAL), 600 << 20).unwrap();
    assert!(partitions.tiles().iter().all(|it| it.concat().len() == 23));
}

fn nodes_of(partitions: &Partitions, boards: &[Board], cache: &Cache) -> u64 {
    let heuristic = PresetHeuristic::of_partitions(partitions, cache, &Control::new()).unwrap();
    let kernels = boards.iter().map(|it| heuristic.kernel(it, Instructions::best()).unwrap());
    kernels.map(|it| Ida::new().search_kernel(&it, &Control::new()).counters().generated).sum()
}

#[test]
fn a_larger_budget_takes_no_more_nodes() {
    for (rows, columns, goal) in [(3, 4, Goal::Last), (2, 6, Goal::First)] {
        let puzzle = named(rows, columns, goal, MoveSet::USUAL);
        let (cache, random) = (Cache::in_memory(), &mut Random::new(3));
        let boards = Vec::from_iter((0..150).map(|_| puzzle.random_board(random).unwrap()));
        let nodes = [8, 16, 32, 64, 128, 256, 1024].map(|kibibytes| {
            nodes_of(&Partitions::within(&puzzle, kibibytes << 10).unwrap(), &boards, &cache)
        });
        assert!(nodes.iter().rev().is_sorted() && 10 * nodes[6] < nodes[0], "{nodes:?}");
    }
}

#[test]
fn the_choice_for_four_mebibytes_beats_a_compact_partition_and_its_mirror_image() {
    let puzzle = named(4, 4, Goal::Last, MoveSet::USUAL);
    let (cache, random) = (Cache::in_memory(), &mut Random::new(3));
    let boards = Vec::from_iter((0..60).map(|_| puzzle.random_board(random).unwrap()));
    let compact = vec![vec![1, 2, 3], vec![4, 7, 8, 11, 12, 15], vec![5, 6, 9, 10, 13, 14]];
    let compact = Partitions::new(&puzzle, &[compact]).unwrap().reflected().unwrap();
    let chosen = Partitions::within(&puzzle, 4 << 20).unwrap();
    let nodes = [chosen, compact].map(|it| nodes_of(&it, &boards, &cache));
    assert!(nodes[0] < nodes[1], "{nodes:?}");
}

#[test]
fn faulty_partitions_are_refused_with_the_cause() {
    let puzzle = named(4, 4, Goal::Last, MoveSet::USUAL);
    for (tiles, cause) in [
        (vec![vec![vec![1, 2], vec![2, 3]]], "tile 2 is in two patterns"),
        (vec![vec![vec![1, 2]], vec![vec![16]]], "from 1 to 15, not 16"),
        (vec![vec![Vec::from_iter(1..=9)]], "at most 8 tiles, not 9"),
        ((1..=9).map(|tile| vec![vec![tile]]).collect(), "at most 8 partitions"),
        (vec![vec![vec![1]], vec![]], "at least one"),
        (vec![], "at least one"),
    ] {
        let message = Partitions::new(&puzzle, &tiles).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
