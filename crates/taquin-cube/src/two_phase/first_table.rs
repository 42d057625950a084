//! The first phase's true distances, in 81 MiB.
//!
//! The 16 symmetries that keep U and D opposite change no distance. They sort the twists into 168
//! classes, and only each class's representative has entries:
//!
//! ```text
//! index = (class * 495 + slice) * 2,048 + flips       as the class's symmetry shows them
//! ```
//!
//! An entry is four bits: how much nearer it is than `far`. Half of all are not nearer, so a build
//! never visits them. As in a coset table, each class gathers from its neighbours' lists, and
//! writes only what is its own.

use std::sync::Arc;

use taquin_core::{Control, parallel, prefetch};
use taquin_tables::store::{Contents, Pages, Spec, Table, check_interruption};
use taquin_tables::{Cache, Distribution, TableError};

use super::coordinate::{
    Coordinates, FLIP_COUNT, Phase, SLICE_COUNT, TWIST_COUNT, examples, flips, slice_places, twists,
};
use super::small_tables::small_tables;
use crate::pieces::number;
use crate::symmetry::{SYMMETRIES, Symmetry};
use crate::{Cube, Face, Turn, TurnMetric};

const CLASSES: usize = 168;
const ENTRIES_PER_CLASS: usize = SLICE_COUNT * FLIP_COUNT;

/// What a symmetry does to the edges. It moves each flip with its edge, and may add flips that
/// depend on where the slice's edges are.
#[derive(Debug)]
struct EdgeImages {
    moved_flips: Vec<u16>,
    /// By slice: its image, and the flips that are added.
    slices: Vec<(u16, u16)>,
}

impl EdgeImages {
    fn new(symmetry: &Symmetry, by_flips: &[Cube], by_slice: &[Cube]) -> Self {
        let image = |cube: &Cube| Coordinates::first(&symmetry.conjugate(cube));
        let unflipped = |cube: &Cube| image(&Cube { edges: cube.edges.map(number), ..*cube });
        Self {
            moved_flips: by_flips.iter().map(|it| image(it).edges ^ unflipped(it).edges).collect(),
            slices: by_slice.iter().map(unflipped).map(|it| (it.slice, it.edges)).collect(),
        }
    }

    /// `coordinates` with the images of its edges.
    #[inline(always)]
    fn of(&self, coordinates: Coordinates) -> Coordinates {
        let (slice, added) = self.slices[usize::from(coordinates.slice)];
        let edges = self.moved_flips[usize::from(coordinates.edges)] ^ added;
        Coordinates { slice, edges, ..coordinates }
    }
}

#[derive(Clone, Copy, Debug)]
struct Membership {
    class: u8,
    /// The symmetry that takes these twists to the representative, and the one that takes them back.
    there: u8,
    back: u8,
}

#[derive(Debug)]
struct Classes {
    memberships: Vec<Membership>,
    representatives: Vec<u16>,
    images: Vec<EdgeImages>,
}

impl Classes {
    fn new() -> Self {
        let keeps_axis = |it: &Symmetry| {
            matches!(it.original(Turn::of_face(0, 1)).face(), Face::Up | Face::Down)
        };
        let symmetries: Vec<_> = (0..SYMMETRIES).map(Symmetry::new).filter(keeps_axis).collect();
        let undoes = |one: &Symmetry, other: &Symmetry| {
            Turn::all().all(|turn| one.original(other.original(turn)) == turn)
        };
        let inverse = |one| symmetries.iter().take_while(|other| !undoes(one, other)).count() as u8;
        let inverses: Vec<u8> = symmetries.iter().map(inverse).collect();

        let turns: Vec<Turn> = Turn::all().collect();
        let mut memberships = vec![None; TWIST_COUNT];
        let mut representatives = Vec::new();
        for (rank, cube) in examples(twists, TWIST_COUNT, &turns).iter().enumerate() {
            if memberships[rank].is_none() {
                let class = representatives.len() as u8;
                for ((symmetry, &there), back) in symmetries.iter().zip(&inverses).zip(0..) {
                    let image = twists(&symmetry.conjugate(cube));
                    memberships[image] = Some(Membership { class, there, back });
                }
                representatives.push(rank as u16);
            }
        }
        assert_eq!(representatives.len(), CLASSES);

        let by_flips = examples(flips, FLIP_COUNT, &turns);
        let by_slice = examples(slice_places, SLICE_COUNT, &turns);
        Self {
            memberships: memberships.into_iter().flatten().collect(),
            representatives,
            images: symmetries.iter().map(|it| EdgeImages::new(it, &by_flips, &by_slice)).collect(),
        }
    }
}

#[inline(always)]
fn index_in_class(coordinates: Coordinates) -> usize {
    usize::from(coordinates.slice) * FLIP_COUNT + usize::from(coordinates.edges)
}

#[inline(always)]
fn nibble(bytes: &[u8], index: usize) -> u8 {
    bytes[index / 2] >> (index % 2 * 4) & 15
}

/// The table that makes a [`TwoPhaseKernel`](super::TwoPhaseKernel) about 20 times as fast.
#[derive(Debug)]
pub struct FirstPhaseTable {
    classes: Classes,
    far: u8,
    table: Arc<Table>,
}

impl FirstPhaseTable {
    /// The memory that it takes.
    pub const BYTES: u64 = (CLASSES * ENTRIES_PER_CLASS / 2) as u64;

    /// Takes the table from `cache`, or builds it on all cores and puts it there.
    pub fn new(metric: TurnMetric, cache: &Cache, control: &Control) -> Result<Self, TableError> {
        let far = if metric == TurnMetric::Half { 10 } else { 11 };
        let name = format!("cube first phase; nibbles down from {far} {}", metric.unit());
        let spec = Spec { name, bytes: Some(Self::BYTES) };
        let table = cache.get(&spec, control, || build(metric, far, &spec.name, control))?;
        Ok(Self { classes: Classes::new(), far, table })
    }

    /// The index of `coordinates`, whose entry is on its way from memory when this returns.
    #[inline(always)]
    pub(super) fn fetch(&self, coordinates: Coordinates) -> u32 {
        let Membership { class, there, .. } =
            self.classes.memberships[usize::from(coordinates.corners)];
        let image = self.classes.images[usize::from(there)].of(coordinates);
        let index = usize::from(class) * ENTRIES_PER_CLASS + index_in_class(image);
        prefetch(self.table.bytes().as_ptr().wrapping_add(index / 2));
        index as u32
    }

    #[inline(always)]
    pub(super) fn lower_bound(&self, index: u32) -> u8 {
        self.far.saturating_sub(nibble(self.table.bytes(), index as usize))
    }
}

/// One level of the breadth-first search that fills the table.
struct Level<'a> {
    phase: &'a Phase,
    classes: &'a Classes,
    metric: TurnMetric,
    /// By class, the entries that the level before marked.
    frontiers: &'a [Vec<Coordinates>],
    nearness: u8,
}

impl Level<'_> {
    /// Marks the unmarked entries of the class of `twists` that are a step from a frontier, and lists
    /// them unless this is the last level.
    fn mark_class(&self, bytes: &mut [u8], twists: u16) -> Vec<Coordinates> {
        let mut marked = Vec::new();
        for turn in self.metric.steps() {
            let turned =
                self.phase.after(Coordinates { corners: twists, ..Coordinates::default() }, turn);
            let neighbour = self.classes.memberships[usize::from(turned.corners)];
            let images = &self.classes.images[usize::from(neighbour.back)];
            let undoing = turn.inverse();
            for &listed in &self.frontiers[usize::from(neighbour.class)] {
                let coordinates = self.phase.after(images.of(listed), undoing);
                let index = index_in_class(coordinates);
                let is_new = nibble(bytes, index) == 0;
                bytes[index / 2] |= (self.nearness * u8::from(is_new)) << (index % 2 * 4);
                if self.nearness > 1 && is_new {
                    marked.push(coordinates);
                }
            }
        }
        marked
    }
}

fn build(
    metric: TurnMetric,
    far: u8,
    name: &str,
    control: &Control,
) -> Result<Contents, TableError> {
    let mut pages = Pages::zeroed(FirstPhaseTable::BYTES)?;
    let classes = &Classes::new();
    let phase = &small_tables(metric, control)?.first;
    let mut frontiers = vec![Vec::new(); CLASSES];
    frontiers[0].push(Coordinates::default());
    pages.bytes_mut()[0] = far;
    for nearness in (1..far).rev() {
        let level = Level { phase, classes, metric, frontiers: &frontiers, nearness };
        let jobs =
            pages.bytes_mut().chunks_mut(ENTRIES_PER_CLASS / 2).zip(&classes.representatives);
        let jobs = jobs.take_while(|_| !control.is_interrupted());
        frontiers = parallel::map(jobs, |(bytes, &twists)| level.mark_class(bytes, twists));
        check_interruption(control)?;
        control.report_table(name, u64::from(far - nearness), far.into());
    }
    Ok(Contents { pages, distribution: Distribution::new(Vec::new()) })
}

#[cfg(test)]
mod tests {
    use taquin_core::Random;

    use super::*;

    /// Only the true distances are 0 at the goal alone, and elsewhere one more than the least beside.
    #[test]
    #[ignore = "slow; CI runs it"]
    fn each_entry_is_one_more_than_its_best_neighbour() {
        let mut random = Random::new(0);
        for metric in [TurnMetric::Half, TurnMetric::Quarter] {
            let table = FirstPhaseTable::new(metric, &Cache::in_memory(), &Control::new()).unwrap();
            let value = |cube: &Cube| table.lower_bound(table.fetch(Coordinates::first(cube)));
            for length in (0..16).cycle().take(5000) {
                let cube = crate::RubiksCube.scramble(length, &mut random).collect();
                let least = metric.steps().map(|turn| value(&Cube::turned(&cube, turn))).min();
                let is_goal = Coordinates::first(&cube) == Coordinates::default();
                let expected = if is_goal { 0 } else { table.far.min(least.unwrap() + 1) };
                assert_eq!(value(&cube), expected);
            }
        }
    }
}
