//! Dropping the prefixes that a symmetry of the start maps onto others, after Tronto's nissy-core.
//!
//! A symmetry that leaves the start as it is maps each solution to another of the same length. So
//! does an *antisymmetry*, which makes the start from its inverse, if the solution's ends are
//! swapped as well. Of all the images of a solution, the search need find only one.
//!
//! Which one takes care, since the search writes each solution in its canonical form only. The
//! image of `U R | L` may be `U L | R`, which it knows as `U R | L`: another prefix. So turns are
//! ranked in such a way that the canonical form is the least way to write a solution, read from
//! either end. A prefix is then dropped only if one of its images is less. The least image of a
//! solution survives: were its prefix dropped, there would be a lesser one.

use taquin_core::OnFirstUse;

use super::choices::End;
use crate::symmetry::{SYMMETRIES, Symmetry};
use crate::{Cube, Turn};

/// Each symmetry, and the turn that it pairs with each turn.
static ALL: OnFirstUse<[(Symmetry, [Turn; 18]); SYMMETRIES]> = OnFirstUse::new(|| {
    std::array::from_fn(|number| {
        let symmetry = Symmetry::new(number);
        let images = std::array::from_fn(|turn| symmetry.original(Turn(turn as u8)));
        (symmetry, images)
    })
});

/// A way to make one solution from another.
#[derive(Clone, Copy, Debug)]
struct Mapping {
    images: [Turn; 18],
    swaps_ends: bool,
}

/// The symmetries and antisymmetries of a start, without the identity.
#[derive(Debug, Default)]
pub(super) struct StartSymmetries(Vec<Mapping>);

impl StartSymmetries {
    pub(super) fn of(start: &Cube) -> Self {
        let mut mappings = Vec::new();
        for (cube, swaps_ends) in [(*start, false), (start.inverse(), true)] {
            let fitting = ALL.iter().filter(|(symmetry, _)| symmetry.conjugate(&cube) == *start);
            mappings.extend(fitting.map(|&(_, images)| Mapping { images, swaps_ends }));
        }
        mappings.retain(|it| it.swaps_ends || !Turn::all().eq(it.images));
        Self(mappings)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// That of their group.
    pub(super) fn order(&self) -> usize {
        self.0.len() + 1
    }

    pub(super) fn has_antisymmetry(&self) -> bool {
        self.0.iter().any(|mapping| mapping.swaps_ends)
    }

    /// Whether no image of a prefix is less than it. `steps` has its steps at each [`End`], as many
    /// at both if there is an antisymmetry.
    pub(super) fn is_least(&self, steps: &[Vec<Turn>; 2]) -> bool {
        let own = End::BOTH.map(|end| canonical_ranks(end, steps[end.index()].iter().copied()));
        self.0.iter().all(|Mapping { images, swaps_ends }| {
            let image = End::BOTH.map(|end| {
                let source = &steps[if *swaps_ends { end.other() } else { end.index() }];
                canonical_ranks(end, source.iter().map(|turn| images[turn.index()]))
            });
            own <= image
        })
    }
}

/// The ranks of `steps`, as the search would make them at `end`.
///
/// At the near end U comes before D, and a half turn in quarters is `U U`. The far end grows
/// backwards, so there D comes before U, and it is `U' U'`. Hence its ranks run the other way.
fn canonical_ranks(end: End, steps: impl Iterator<Item = Turn>) -> [u8; 8] {
    let mut ranks = [0; _];
    let mut count = 0;
    for (rank, turn) in ranks.iter_mut().zip(steps) {
        *rank = if end == End::Near { turn.0 } else { 17 - turn.0 };
        count += 1;
    }
    let face = |rank: u8| rank / 3;
    for on_axis in ranks[..count].chunk_by_mut(|&a, &b| face(a) % 3 == face(b) % 3) {
        on_axis.sort_unstable();
        for half_turn in on_axis.chunk_by_mut(u8::eq).filter(|equal| equal.len() == 2) {
            half_turn.fill(3 * face(half_turn[0]));
        }
    }
    ranks
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use taquin_core::{Control, Random};
    use taquin_search::Ida;
    use taquin_tables::Cache;

    use super::super::prefixes;
    use super::*;
    use crate::TurnMetric;
    use crate::coset::{CosetFormat, CosetKernel, CosetTable};
    use crate::turn::simplified;

    const METRICS: [TurnMetric; 2] = [TurnMetric::Half, TurnMetric::Quarter];

    fn undone(turns: &[Turn]) -> Vec<Turn> {
        turns.iter().rev().map(|turn| turn.inverse()).collect()
    }

    fn image(mapping: &Mapping, solution: &[Turn]) -> Vec<Turn> {
        let turns = if mapping.swaps_ends { undone(solution) } else { solution.to_vec() };
        simplified(turns.iter().map(|turn| mapping.images[turn.index()]))
    }

    /// `solution`, and all that `mappings` make of it, again and again.
    fn orbit(mappings: &[Mapping], solution: &[Turn]) -> BTreeSet<Vec<Turn>> {
        let mut orbit = BTreeSet::new();
        let mut open = vec![solution.to_vec()];
        while let Some(turns) = open.pop() {
            if orbit.insert(turns.clone()) {
                open.extend(mappings.iter().map(|mapping| image(mapping, &turns)));
            }
        }
        orbit
    }

    fn any_mapping(random: &mut Random) -> Mapping {
        Mapping { images: ALL[random.index(SYMMETRIES)].1, swaps_ends: random.index(3) == 0 }
    }

    /// The group that up to three random mappings generate.
    fn any_group(random: &mut Random) -> StartSymmetries {
        let mut group = Vec::from_iter((0..=random.index(3)).map(|_| any_mapping(random)));
        let generators = group.clone();
        let mut done = 0;
        while let Some(&first) = group.get(done) {
            for second in &generators {
                let images = first.images.map(|turn| second.images[turn.index()]);
                let swaps_ends = first.swaps_ends != second.swaps_ends;
                if !group.iter().any(|it| (it.images, it.swaps_ends) == (images, swaps_ends)) {
                    group.push(Mapping { images, swaps_ends });
                }
            }
            done += 1;
        }
        StartSymmetries(group)
    }

    /// The steps at each end of the prefix under which the search finds `solution`.
    fn prefix_of(solution: &[Turn], metric: TurnMetric, ends: &[End]) -> [Vec<Turn>; 2] {
        let in_steps = |&turn: &Turn| match metric.cost(turn) {
            1 => vec![turn],
            _ => vec![Turn::of_face(turn.face_index(), 1); 2],
        };
        let steps = Vec::from_iter(solution.iter().flat_map(in_steps));
        let count = |end| ends.iter().filter(|&&it| it == end).count();
        [steps[..count(End::Near)].to_vec(), undone(&steps)[..count(End::Far)].to_vec()]
    }

    #[test]
    fn some_image_of_every_solution_keeps_its_prefix() {
        let mut random = Random::new(0);
        for _ in 0..300 {
            let group = any_group(&mut random);
            for metric in METRICS.into_iter().cycle().take(20) {
                // The danger is in turns that commute, so half of the turns have such a partner.
                let mut solution = Vec::new();
                while solution.len() < 9 {
                    let face = random.index(6);
                    let faces = [face, (face + 3) % 6].into_iter().take(1 + random.index(2));
                    solution.extend(faces.map(|face| Turn::of_face(face, 1 + random.index(3))));
                    solution = simplified(solution);
                }
                let ends = prefixes::ends(metric, &group);
                let is_kept = |turns: &[Turn]| group.is_least(&prefix_of(turns, metric, ends));
                let mut images = group.0.iter().map(|mapping| image(mapping, &solution));
                assert!(images.any(|it| is_kept(&it)), "{solution:?} {group:?}");
            }
        }
    }

    /// The order of a group, and whether it has antisymmetries.
    fn kind(symmetries: &StartSymmetries) -> (usize, bool) {
        (symmetries.order(), symmetries.has_antisymmetry())
    }

    /// A few cubes of each kind of symmetry that short, regular scrambles have.
    fn symmetric_cubes(random: &mut Random) -> Vec<Cube> {
        let mut by_kind = BTreeMap::<_, Vec<Cube>>::new();
        for _ in 0..20_000 {
            let mut turns = Vec::new();
            for _ in 0..2 + random.index(4) {
                let (face, quarters) = (random.index(6), 1 + random.index(3));
                let opposite = [quarters, 4 - quarters].map(|it| Turn::of_face((face + 3) % 6, it));
                turns.push(Turn::of_face(face, quarters));
                turns.extend(opposite.get(random.index(3)));
            }
            if turns.len() <= 5 {
                turns.extend(image(&any_mapping(random), &turns));
            }
            let cube = Cube::from_iter(turns.iter().copied());
            let symmetries = StartSymmetries::of(&cube);
            if simplified(turns).len() >= 8 && !symmetries.is_empty() {
                by_kind.entry(kind(&symmetries)).or_default().push(cube);
            }
        }
        by_kind.into_values().flat_map(|cubes| cubes.into_iter().take(3)).collect()
    }

    #[test]
    fn the_solutions_that_are_found_have_all_others_as_images() {
        let (control, cubes) = (Control::new(), symmetric_cubes(&mut Random::new(0)));
        for metric in METRICS {
            let format = CosetFormat::within(200_000, metric);
            let table = CosetTable::of_format(format, &Cache::in_memory(), &control).unwrap();
            let ida = Ida::new()
                .with_all_solutions(true)
                .with_upper_bound(if metric == TurnMetric::Half { 11 } else { 13 });
            let mut reduced_kinds = BTreeSet::new();
            for cube in &cubes {
                let all = ida.search_kernel(&CosetKernel::new(&table, cube), &control);
                let mut kernel = CosetKernel::new(&table, cube).for_one_solution();
                // As if the start were in the subgroup, so that even a short search has prefixes.
                (kernel.root.bounds, kernel.is_very_symmetric) = ([0; 2], true);
                let (some, symmetries) = (ida.search_kernel(&kernel, &control), &kernel.symmetries);
                let images =
                    some.solutions().iter().flat_map(|it| orbit(&symmetries.0, it.moves()));
                let expected = all.solutions().iter().map(|it| it.moves().to_vec());
                assert_eq!(BTreeSet::from_iter(images), BTreeSet::from_iter(expected), "{cube}");
                if some.solutions().len() < all.solutions().len() {
                    reduced_kinds.insert(kind(symmetries));
                }
            }
            assert!(reduced_kinds.len() >= 7, "{reduced_kinds:?}");
        }
    }
}
