//! Each way of counting, against a plain breadth-first search.

use rustc_hash::FxHashSet;
use taquin_core::vector::Instructions;
use taquin_core::{Predecessors, Random};
use taquin_tables::census::Classes;

use super::*;
use crate::{Definition, MoveMetric};

const MOST_POSITIONS: usize = 2_000;

/// The counts, and the last depth if that is reached within the positions allowed.
fn plain(puzzle: &Puzzle) -> (Vec<u64>, Option<FxHashSet<Position>>) {
    let mut seen = FxHashSet::from_iter(puzzle.goals());
    let (mut counts, mut layer) = (vec![1], seen.clone());
    while seen.len() < MOST_POSITIONS {
        let earlier = layer.iter().flat_map(|it| puzzle.predecessors(it)).map(|(it, _)| it);
        let next = FxHashSet::from_iter(earlier.filter(|it| seen.insert(it.clone())));
        if next.is_empty() {
            return (counts, Some(layer));
        }
        counts.push(next.len() as u64);
        layer = next;
    }
    (counts, None)
}

/// Classes that seem so costly that the bitmaps take over at once.
struct Unhashed<'a>(&'a PositionClasses<'a>);

impl Classes for Unhashed<'_> {
    type State = Position;

    fn key_words(&self) -> usize {
        self.0.key_words()
    }

    fn largest(&self) -> u64 {
        1
    }

    fn branching(&self) -> usize {
        u32::MAX as usize
    }

    fn goal(&self) -> Vec<u64> {
        self.0.goal()
    }

    fn expand(&self, _: &[u64], _: &mut Vec<u64>) {
        panic!("the bitmaps did not take over")
    }

    fn members(&self, _: &[u64]) -> Vec<Position> {
        panic!("the bitmaps did not take over")
    }
}

/// Returns the size of the largest class and, if it was also counted in bitmaps, whether those were of cosets.
fn check(puzzle: &Puzzle) -> (u64, Option<bool>) {
    let (counts, last) = plain(puzzle);
    let (colours, control) = (Colours::new(&puzzle.rules), Control::new());
    let moves = Backwards::new(puzzle, &colours);
    let classes = PositionClasses::new(&puzzle.rules, &colours, &moves);
    let depth = last.is_none().then(|| counts.len() as u64 - 1);
    let mut all = vec![Census::explore(&classes, None, depth, &control)];
    all.push(Ok(puzzle.explore(depth, &control).unwrap()));
    let is_small = last.is_some() && counts.len() > 1;
    for instructions in
        [Instructions::PORTABLE, Instructions::best()].into_iter().filter(|_| is_small)
    {
        let puzzle = puzzle.with_instructions(instructions);
        let bitmaps = puzzle.bitmaps(&colours, &moves);
        all.push(Census::explore(&Unhashed(&classes), bitmaps, None, &control));
    }
    for census in all.into_iter().map(Result::unwrap) {
        assert_eq!(census.distribution().counts(), counts);
        assert_eq!((census.is_complete(), census.stop()), (last.is_some(), None));
        let last = last.clone().unwrap_or_default();
        let farthest = FxHashSet::from_iter(census.farthest().iter().cloned());
        assert!(farthest.is_subset(&last));
        assert_eq!([farthest.len(), census.farthest().len()], [last.len().min(1000); 2]);
    }
    (classes.largest(), is_small.then(|| colours.moves_of_colours.is_some()))
}

fn shuffled(random: &mut Random, size: usize) -> Vec<usize> {
    let mut slots = Vec::from_iter(0..size);
    random.shuffle(&mut slots);
    slots
}

/// Some random moves, with their images under a random permutation and its powers if `is_symmetric`.
fn random_definition(random: &mut Random, is_symmetric: bool) -> Definition {
    let sets = Vec::from_iter(
        (0..1 + random.index(2)).map(|_| (2 + random.index(5), 1 + random.index(3))),
    );
    let mut definition = Definition::new();
    let mut turn = Vec::new();
    for (set, &(size, twists)) in sets.iter().enumerate() {
        let (kinds, unoriented) =
            ([size, size, 2, 3][random.index(4)], [0, 0, 1, size][random.index(4)]);
        let piece = |slot: usize| {
            let kind = slot % kinds;
            format!("{}{}", kind + 1, if kind < unoriented { "+?" } else { "" })
        };
        let (name, goal) = (format!("s{set}"), Vec::from_iter((0..size).map(piece)).join(" "));
        definition = definition.with_set(&name, size, twists).with_goal(&name, &goal);
        turn.push(shuffled(random, size));
    }
    for mv in 0..1 + random.index(if is_symmetric { 2 } else { 4 }) {
        let mut cycles = Vec::from_iter(sets.iter().map(|&(size, twists)| {
            let slots = shuffled(random, size).into_iter().take(1 + random.index(size));
            Vec::from_iter(slots.map(|slot| (slot, random.index(twists))))
        }));
        // Six is a multiple of many orders; a move that comes twice does no harm.
        for copy in 0..if is_symmetric { 6 } else { 1 } {
            let text = cycles.iter().enumerate().map(|(set, cycle)| {
                let stops = cycle.iter().map(|(slot, twist)| format!("{}+{twist}", slot + 1));
                format!("s{set}({})", Vec::from_iter(stops).join(" "))
            });
            definition = definition.with_move(&format!("m{mv}_{copy}x"), &String::from_iter(text));
            for (cycle, turn) in cycles.iter_mut().zip(&turn) {
                cycle.iter_mut().for_each(|(slot, _)| *slot = turn[*slot]);
            }
        }
    }
    let is_in_steps = is_symmetric || random.index(2) == 0;
    definition.with_metric(if is_in_steps { MoveMetric::Steps } else { MoveMetric::Powers })
}

#[test]
fn random_puzzles_are_counted_as_by_a_plain_search() {
    let (mut symmetric, mut by_cosets, mut by_ranks) = (0, 0, 0);
    for seed in 0..160 {
        let Ok(puzzle) = random_definition(&mut Random::new(seed), seed % 2 == 0).build() else {
            continue;
        };
        let (largest, is_by_cosets) = check(&puzzle);
        symmetric += usize::from(largest > 4);
        by_cosets += usize::from(is_by_cosets == Some(true));
        by_ranks += usize::from(is_by_cosets == Some(false));
    }
    assert!(symmetric.min(by_cosets).min(by_ranks) > 15, "{symmetric} {by_cosets} {by_ranks}");
}

/// The distances to the goal then differ from those from it, and inversion does not hold.
#[test]
fn one_way_moves_are_counted_backwards() {
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let (size, colours) = (4 + random.index(3), 2 + random.index(5));
        let moves = Vec::from_iter((0..2 + random.index(2)).map(|_| shuffled(random, size)));
        let goal = Vec::from_iter((0..size).map(|sticker| sticker % colours));
        let text = format!(r#"{{"central_state": {goal:?}, "generators": {moves:?}}}"#);
        check(&text.parse::<Definition>().unwrap().build().unwrap());
    }
}

#[test]
fn known_symmetries_are_found() {
    let cube = crate::fixtures::cube();
    let swaps = |size: usize| {
        let pairs = (1..=size).flat_map(|one| (1..one).map(move |other| (one, other)));
        pairs.fold(Definition::new().with_set("s", size, 1), |all, (one, other)| {
            all.with_move(&format!("s{one}_{other}x"), &format!("({one} {other})"))
        })
    };
    let named = |name| Definition::named(name).unwrap();
    // Inversion doubles each. Seven pieces have 5,040 symmetries, of which a subgroup is taken.
    for (definition, sizes) in [
        (cube.clone(), 96..=96),
        (cube.with_metric(MoveMetric::Steps), 96..=96),
        (named("pancake:7"), 2..=2),
        (named("topspin:8,4"), 4..=4),
        (swaps(5), 240..=240),
        (swaps(7), 96..=1024),
    ] {
        let (largest, _) = check(&definition.build().unwrap());
        assert!(sizes.contains(&largest), "{largest} is not in {sizes:?}");
    }
}
