//! All the cosets within some number of turns of the subgroup, listed by class.

use taquin_core::vector::Portable;
use taquin_core::{Control, TableError, parallel};
use taquin_tables::store::check_interruption;

use super::edges::{Edge, all_listed, listed};
use super::mapping::Mapping;
use crate::coset::classes::{CLASSES, Classes, Membership};
use crate::cube::Cube;
use crate::pieces::{Pieces, TWISTS, product};

/// For each class, all the [`listed`] edges with which its representative is within the radius.
///
/// Some representatives are symmetric themselves. Their lists hold the edges in every guise, so it
/// does not matter which of several symmetries a lookup uses.
pub(super) struct Ball<'a> {
    classes: &'a Classes,
    lists: Vec<Vec<u64>>,
}

impl<'a> Ball<'a> {
    /// The ball of radius 0: the subgroup itself.
    pub(super) fn new(classes: &'a Classes) -> Self {
        let mut lists = vec![Vec::new(); CLASSES];
        let solved = classes.membership(Portable, &Cube::SOLVED.corners).class();
        lists[solved].push(all_listed(&Cube::SOLVED.edges));
        Self { classes, lists }
    }

    /// The ball with one more of `steps` in its radius, made on all threads.
    pub(super) fn grown(&self, steps: &[Cube], control: &Control) -> Result<Self, TableError> {
        let grow = |(corners, list): (&Pieces, &Vec<u64>)| {
            let mut list = list.clone();
            let mut mapping = Mapping::new(listed);
            for step in steps {
                list.extend(self.entered_by(corners, step, &mut mapping));
                check_interruption(control)?;
            }
            list.sort_unstable();
            list.dedup();
            list.shrink_to_fit();
            Ok(list)
        };
        let jobs = self.classes.representatives.iter().zip(&self.lists);
        let lists = parallel::map(jobs.take_while(|_| !control.is_interrupted()), grow);
        check_interruption(control)?;
        let lists = lists.into_iter().collect::<Result<_, TableError>>()?;
        Ok(Self { classes: self.classes, lists })
    }

    /// The class that `turns` take `corners` to.
    fn neighbour(&self, corners: &Pieces, turns: &Cube) -> Membership {
        *self.classes.membership(Portable, &product(corners, &turns.corners, TWISTS))
    }

    /// How many edges [`entered_by`](Self::entered_by) gives.
    pub(super) fn count_entered_by(&self, corners: &Pieces, turns: &Cube) -> usize {
        self.lists[self.neighbour(corners, turns).class()].len()
    }

    /// All the edges with which `turns` take `corners` into the ball. `mapping` is working space.
    #[inline]
    pub(super) fn entered_by(
        &self,
        corners: &Pieces,
        turns: &Cube,
        mapping: &mut Mapping<impl Fn(usize, Edge) -> u64>,
    ) -> impl Iterator<Item = u64> {
        let neighbour = self.neighbour(corners, turns);
        let list = &self.lists[neighbour.class()];
        if !list.is_empty() {
            mapping.set(self.classes.symmetry(neighbour), &turns.edges);
        }
        list.iter().map(|&listed| mapping.image(listed))
    }
}
