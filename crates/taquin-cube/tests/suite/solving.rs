//! Each heuristic and kernel against a plain search, and against lengths that vcube confirmed.

use std::collections::HashSet;
use std::hash::Hash;

use taquin_core::vector::Instructions;
use taquin_core::{Blind, Control, GenericKernel, Heuristic, Kernel, Random, StateSpace, replay};
use taquin_cube::kernels::{CosetFormat, CosetKernel, KorfSpace};
use taquin_cube::{
    CosetTable, Cube, InQuarters, KorfTables, PieceDistance, PocketCube, QuarterTurnCube,
    RubiksCube, Turn, TurnMetric,
};
use taquin_search::{Divisible, Ida, Resumable};
use taquin_tables::Cache;

fn all_solutions(cube: &Cube, kernel: &impl Kernel<Move = Turn>) -> Vec<Vec<Turn>> {
    let outcome = Ida::new().with_all_solutions(true).search_kernel(kernel, &Control::new());
    assert!(outcome.is_optimal());
    let mut solutions: Vec<_> = outcome.solutions().iter().map(|it| it.moves().to_vec()).collect();
    for turns in &solutions {
        let costs = [replay(&RubiksCube, cube, turns), replay(&QuarterTurnCube, cube, turns)];
        assert!(costs.contains(&Ok(outcome.cost().unwrap())), "{turns:?}");
    }
    solutions.sort();
    solutions
}

const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

/// Positions with symmetries of their own, or whose corners are solved or symmetric.
const SYMMETRIC: [&str; 12] = [
    "",
    "U2",
    "U D'",
    "U2 D2 R2 L2",
    "R2 L2 U2 D2 F2 B2",
    "M' E M E'",
    "M2 E M2 E'",
    "R2 U2 R2 U2 R2 U2",
    "U D R L F B",
    "M2 U2 M2 U2",
    "M' U2 M U2",
    "R U R' U R U2 R'",
];

fn table_of(bytes: u64, metric: TurnMetric) -> CosetTable {
    CosetTable::of_format(CosetFormat::within(bytes, metric), &Cache::in_memory(), &Control::new())
        .unwrap()
}

fn short_cubes() -> impl Iterator<Item = Cube> {
    (0..45).map(|seed| RubiksCube.scramble(seed as usize % 9, &mut Random::new(seed)).collect())
}

#[test]
fn piece_distances_find_what_blind_search_finds() {
    for cube in (0..24).map(|seed| {
        RubiksCube.scramble(seed as usize % 6, &mut Random::new(seed)).collect::<Cube>()
    }) {
        let expected = all_solutions(&cube, &GenericKernel::new(&RubiksCube, &Blind, &cube));
        for heuristic in [PieceDistance::edges(), PieceDistance::all_pieces()] {
            assert_eq!(
                all_solutions(&cube, &GenericKernel::new(&RubiksCube, &heuristic, &cube)),
                expected
            );
        }
    }
    // Each edge of the superflip needs three turns.
    let superflip = SUPERFLIP.parse().unwrap();
    let values = [PieceDistance::edges(), PieceDistance::all_pieces()]
        .map(|it| it.evaluate(&RubiksCube, &superflip).cost);
    assert_eq!(values, [9, 5]);
}

/// The portable kernel goes on from the paths of the tuned one's unfinished jobs.
fn check_paths<'a>(kernel: impl Fn() -> CosetKernel<'a>) {
    let ida = Ida::new().with_all_solutions(true);
    let whole = ida.search_kernel(&kernel(), &Control::new());
    let mut first = ida.begin_kernel(kernel());
    first.advance(&Control::new().with_node_limit(whole.counters().generated / 3));
    assert!(!first.has_ended());
    let mut second = ida.begin_kernel(kernel().with_instructions(Instructions::PORTABLE));
    assert!(second.restore(&first.bookmark().unwrap()));
    let rest = second.advance(&Control::new());
    assert_eq!(rest.solutions().len(), whole.solutions().len());
    assert_eq!(rest.counters().generated, whole.counters().generated);
}

#[test]
fn the_coset_kernels_find_what_piece_distances_find() {
    let table = table_of(4 << 20, TurnMetric::Half);
    let symmetric = SYMMETRIC.into_iter().map(|scramble| scramble.parse().unwrap());
    for cube in symmetric.take(6).chain(short_cubes().take(18)) {
        let found = all_solutions(&cube, &CosetKernel::new(&table, &cube));
        assert_eq!(
            all_solutions(
                &cube,
                &CosetKernel::new(&table, &cube).with_instructions(Instructions::PORTABLE)
            ),
            found
        );
        if found[0].len() <= 6 {
            let edges = PieceDistance::edges();
            assert_eq!(
                all_solutions(&cube, &GenericKernel::new(&RubiksCube, &edges, &cube)),
                found
            );
        }
    }
}

/// These are several turns beyond the table's top, where bounds are confirmed and inherited.
#[test]
fn the_coset_kernel_finds_every_scramble_again() {
    let table = table_of(200_000, TurnMetric::Half);
    let mut random = Random::new(0);
    let mut scrambles_found = 0;
    for length in [9, 10].repeat(100).into_iter().chain([11; 10]) {
        let mut solution = Vec::<Turn>::new();
        while solution.len() < length {
            let turn = Turn::all().nth(random.index(18)).unwrap();
            let faces = solution.last().map(|last| [last, &turn].map(|it| it.face() as u8));
            if faces.is_none_or(|[last, next]| last != next && last != next + 3) {
                solution.push(turn);
            }
        }
        let cube = Cube::from_iter(solution.iter().copied()).inverse();
        let found = all_solutions(&cube, &CosetKernel::new(&table, &cube));
        assert!(found.contains(&solution) || found[0].len() < length, "{solution:?}");
        scrambles_found += usize::from(found.contains(&solution));
    }
    assert!(scrambles_found > 200, "{scrambles_found}");
}

#[test]
fn the_superflip_takes_a_small_share_of_the_probes() {
    let superflip = SUPERFLIP.parse().unwrap();
    for (metric, ceiling) in [(TurnMetric::Half, 14), (TurnMetric::Quarter, 15)] {
        let table = table_of(200_000, metric);
        let kernel = || CosetKernel::new(&table, &superflip);
        let [whole, reduced] = [kernel(), kernel().for_one_solution()].map(|kernel| {
            let ida = Ida::new().with_upper_bound(ceiling);
            assert!(ida.search_kernel(&kernel, &Control::new()).lower_bound() >= ceiling);
            kernel.probes()
        });
        assert!(20 * reduced < whole, "{reduced} of {whole}");
    }
}

#[test]
fn a_bookmark_of_the_whole_tree_does_not_fit_the_one_that_symmetries_leave() {
    let (table, superflip) = (table_of(200_000, TurnMetric::Half), SUPERFLIP.parse().unwrap());
    let kernel = || CosetKernel::new(&table, &superflip);
    let begin = |kernel| Ida::new().begin_kernel(kernel);
    let [whole, reduced] = [kernel(), kernel().for_one_solution()].map(|kernel| {
        let mut search = begin(kernel);
        // It stops just after the prefixes are listed, so that its jobs are bare names.
        while search.advance(&Control::new().with_node_limit(1000)).lower_bound() < 13 {}
        search.bookmark().unwrap()
    });
    assert!(begin(kernel().for_one_solution()).restore(&reduced));
    assert!(!begin(kernel().for_one_solution()).restore(&whole));
    assert!(!begin(kernel()).restore(&reduced));
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_tables_agree_on_every_solution() {
    let control = Control::new();
    let korf = KorfTables::new(&Cache::in_memory(), &control).unwrap();
    let cosets = table_of(4 << 20, TurnMetric::Half);
    // So weak that a search of eleven turns begins with prefixes.
    let least = table_of(0, TurnMetric::Half);
    let quarters = [4 << 20, 0].map(|bytes| table_of(bytes, TurnMetric::Quarter));
    assert_eq!(
        korf.corner_distribution().counts(),
        [1, 18, 243, 2874, 28000, 205416, 1168516, 5402628, 20776176, 45391616, 15139616, 64736]
    );
    assert_eq!(
        korf.edge_distribution().counts(),
        [1, 15, 182, 2208, 25329, 258827, 2165560, 12222708, 24596752, 3305973, 365]
    );
    for cube in SYMMETRIC.into_iter().map(|scramble| scramble.parse().unwrap()).chain(short_cubes())
    {
        let expected = all_solutions(&cube, &GenericKernel::new(&RubiksCube, &korf, &cube));

        if expected[0].len() <= 6 {
            assert_eq!(
                all_solutions(
                    &cube,
                    &GenericKernel::new(&RubiksCube, &PieceDistance::edges(), &cube)
                ),
                expected
            );
            assert_eq!(
                all_solutions(&cube, &GenericKernel::new(&RubiksCube, &cosets, &cube)),
                expected
            );
        }
        assert_eq!(all_solutions(&cube, &CosetKernel::new(&cosets, &cube)), expected);
        assert_eq!(
            all_solutions(
                &cube,
                &CosetKernel::new(&cosets, &cube).with_instructions(Instructions::PORTABLE)
            ),
            expected
        );
        assert_eq!(all_solutions(&cube, &CosetKernel::new(&least, &cube)), expected);

        // Korf's tables count half turns, and are too weak for more.
        if replay(&QuarterTurnCube, &cube, &expected[0]).unwrap() > 11 {
            continue;
        }
        let korf = InQuarters(korf.clone());
        let expected = all_solutions(&cube, &GenericKernel::new(&QuarterTurnCube, &korf, &cube));
        for table in &quarters {
            assert_eq!(all_solutions(&cube, &CosetKernel::new(table, &cube)), expected);
        }
    }
    let eleven: Cube = "R' D' F U' R2 L' D R F2 R' U".parse().unwrap();
    let expected = all_solutions(&eleven, &CosetKernel::new(&cosets, &eleven));
    assert_eq!(all_solutions(&eleven, &CosetKernel::new(&least, &eleven)), expected);
    check_paths(|| CosetKernel::new(&least, &eleven));
    let in_quarters: Cube = "R' D' F U' R2 L' D R F R' U".parse().unwrap();
    let solutions = |table| all_solutions(&in_quarters, &CosetKernel::new(table, &in_quarters));
    assert_eq!(solutions(&quarters[1]), solutions(&quarters[0]));
    assert!(!quarters[0].is_admissible(&RubiksCube));
    let twelve: Cube = "F2 R' D' F U' R2 L' D R F2 R' U".parse().unwrap();
    check_paths(|| CosetKernel::new(&cosets, &twelve));
    for outcome in [
        Ida::new().parallel(2).search_kernel(&CosetKernel::new(&cosets, &twelve), &control),
        Ida::new()
            .parallel(2)
            .search_kernel(&GenericKernel::new(&RubiksCube, &korf, &twelve), &control),
    ] {
        assert_eq!(
            (outcome.is_optimal(), replay(&RubiksCube, &twelve, outcome.moves().unwrap())),
            (true, Ok(12))
        );
    }
    let space = KorfSpace::new(korf.clone(), &control).unwrap();
    let mut cube = Cube::SOLVED;
    let mut state = space.state(&cube);
    for turn in RubiksCube.scramble(2000, &mut Random::new(0)) {
        cube = cube.turned(turn);
        state = space.child(&state, turn);
        assert_eq!(state, space.state(&cube));
    }
    let outcome = Ida::new()
        .search_kernel(&GenericKernel::new(&space, &space, &space.state(&twelve)), &control);
    assert_eq!(replay(&RubiksCube, &twelve, outcome.moves().unwrap()), Ok(12));
    // No position is judged farther than the scramble that made it.
    for seed in 0..30_000 {
        let length = seed % 9;
        let cube: Cube = RubiksCube.scramble(length as usize, &mut Random::new(seed)).collect();
        assert!(
            cosets.evaluate(&RubiksCube, &cube).cost <= length
                && korf.evaluate(&RubiksCube, &cube).cost <= length
        );
    }
}

#[test]
fn the_coset_kernel_can_be_shared_between_threads() {
    fn check<K: Kernel<Layer: Send, Scratch: Send> + Send + Sync>() {}
    check::<CosetKernel<'_>>();
}

/// How many states are each number of quarter turns from `goal`.
fn quarter_turn_counts<P: StateSpace<Move = Turn, State: Copy + Eq + Hash>>(
    space: &P,
    goal: P::State,
    depths: usize,
) -> Vec<usize> {
    let mut seen = HashSet::from([goal]);
    let mut layer = vec![goal];
    let mut counts = Vec::new();
    while counts.len() < depths {
        counts.push(layer.len());
        let is_step = |&turn: &Turn| QuarterTurnCube.cost(&Cube::SOLVED, turn) == 1;
        let children =
            |state| space.moves(state).filter(is_step).map(move |it| space.child(state, it));
        let next = layer.iter().flat_map(children).filter(|&child| seen.insert(child)).collect();
        layer = next;
    }
    counts
}

/// The counts are CayleyPy's (MIT).
#[test]
fn the_counts_by_depth_in_quarter_turns_are_the_published_ones() {
    assert_eq!(
        quarter_turn_counts(&QuarterTurnCube, Cube::SOLVED, 6),
        [1, 12, 114, 1068, 10011, 93840]
    );
    assert_eq!(
        quarter_turn_counts(&PocketCube::new(), Default::default(), 16),
        [
            1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536, 90280,
            276, 0
        ]
    );
}
