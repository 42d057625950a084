//! The names and the bytes of tables, and the order of ranks. Users' files depend on them all.

use std::sync::{Arc, Mutex};

use taquin_board::Goal;
use taquin_core::{Control, Heuristic, Progress, Ranked};
use taquin_heuristics::variants::{VariantPlan, VariantSize};
use taquin_heuristics::{Pattern, PatternDatabase, Preset, PresetHeuristic};
use taquin_moves::{MoveSet, RuledPuzzle, SlidingPuzzle};
use taquin_tables::Cache;
use taquin_tables::store::Spec;

fn hash(numbers: impl IntoIterator<Item = u64>) -> u64 {
    numbers.into_iter().fold(0, |hash, number| hash.wrapping_mul(1_000_003).wrapping_add(number))
}

/// A hash of the name and the bytes of each table that `build` makes, in order.
fn digest<T>(build: impl FnOnce(&Cache, &Control) -> T) -> u64 {
    let names = Arc::new(Mutex::new(Vec::new()));
    let heard = names.clone();
    let control = Control::new().with_progress(move |progress| {
        if let Progress::Table { name, .. } = progress {
            heard.lock().unwrap().push(name.to_string());
        }
    });
    let cache = Cache::in_memory();
    let _in_use = build(&cache, &control);
    let mut names = names.lock().unwrap().clone();
    names.dedup();
    names.retain(|name| cache.has_in_memory(name));
    assert!(!names.is_empty());
    hash(names.into_iter().map(|name| {
        let spec = Spec { name, bytes: None };
        let table = cache.get(&spec, &control, || unreachable!("it is in use")).unwrap();
        hash(spec.name.as_bytes().iter().chain(table.bytes()).map(|&byte| byte.into()))
    }))
}

fn plain(shape: &str, moves: &str) -> SlidingPuzzle {
    let goal = Goal::Last.board(shape.parse().unwrap()).unwrap();
    SlidingPuzzle::new(goal, moves.parse::<MoveSet>().unwrap())
}

fn variant([shape, goal, metric, costs]: [&str; 4]) -> RuledPuzzle {
    let (shape, goal) = (shape.parse().unwrap(), goal.parse().unwrap());
    RuledPuzzle::new(shape, &goal, metric.parse().unwrap(), &costs.parse().unwrap()).unwrap()
}

#[test]
fn tables_of_the_plain_rules_stay() {
    let bytes = |pattern: Result<Pattern, _>| {
        digest(|cache, control| PatternDatabase::new(pattern.unwrap(), cache, control).unwrap())
    };
    let usual = plain("3x3", "U,D,L,R");
    let found = [
        bytes(Pattern::additive(&plain("5x5", "U,D,L,R"), &[2, 9, 20])),
        bytes(Pattern::counting_all(&usual, &[1, 5, 6])),
        bytes(Pattern::additive(&plain("3x4", "U,L,DR"), &[3, 4, 7])),
        bytes(Pattern::counting_all(&plain("9x9", "U,D,L,R"), &[70])),
        digest(|cache, control| PresetHeuristic::new(&usual, Preset::Small, cache, control)),
    ];
    let known = [
        0xd25e9c6f1e0b2839,
        0x2fc4ee7788142881,
        0x2f5f49aa3fc4cb13,
        0x80703f098712079a,
        0xf2eb8b8a504570d8,
    ];
    assert_eq!(found, known);
}

#[test]
fn tables_of_the_variants_stay() {
    let found = [
        ["2x3", "first", "multi", "unit"],
        ["2x4", "snail", "single", "heavy"],
        ["2x3", "1 2 2/3 3 0", "single", "unit"],
    ]
    .map(|rules| {
        let plan = VariantPlan::new(&variant(rules), VariantSize::Tiny).unwrap();
        digest(|cache, control| plan.build(cache, control).unwrap())
    });
    let known = [0x3c2f38d4282de348, 0xf619f4936f39c9a0, 0x285b5b18a1e733b7];
    assert_eq!(found, known);
}

#[test]
fn the_variants_keep_their_partitions() {
    let found = [
        ["4x4", "last", "multi", "unit"],
        ["3x3", "1 2 3/4 5 6/0 7 8", "single", "unit"],
        ["3x6", "snail", "single", "inverse"],
    ]
    .map(|rules| {
        let puzzle = variant(rules);
        let plan = VariantPlan::new(&puzzle, VariantSize::Tiny).unwrap();
        let mut estimates = 0;
        let tables = digest(|cache, control| {
            let heuristic = plan.build(cache, control).unwrap();
            let layouts = (1..200).filter_map(|step| puzzle.unrank(puzzle.size()? / 200 * step));
            let estimate = |it| heuristic.evaluate(&puzzle, &it).cost;
            estimates = hash(layouts.map(estimate));
            heuristic
        });
        hash([tables, estimates])
    });
    let known = [0x8ed0f338c6f91cb8, 0x5ca604a552b16032, 0xaa7eb6c80002250b];
    assert_eq!(found, known);
}

#[test]
fn ranks_of_the_variants_stay() {
    let found = [
        ["4x4", "last", "multi", "unit"],
        ["3x3", "1 2 3/3 3 1/0 4 4", "single", "heavy"],
        [
            "4x8",
            "1 2 x x x x x x/x x x x y y y y/x x x x x x x x/x x x x x x 3 0",
            "single",
            "unit",
        ],
    ]
    .map(|rules| {
        let puzzle = variant(rules);
        let size = puzzle.size().unwrap();
        let faces = (0..size).step_by(size as usize / 997).flat_map(|rank| {
            let layout = puzzle.unrank(rank).unwrap();
            assert_eq!(puzzle.rank(&layout), Some(rank));
            layout.faces().to_vec()
        });
        hash(faces.map(u64::from))
    });
    let known = [0x5d3f32dbfbc79ebe, 0xb938d785a877fbf4, 0x7686ecaa4f34232a];
    assert_eq!(found, known);
}
