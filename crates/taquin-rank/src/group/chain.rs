//! A chain of stabilisers, by the Schreier-Sims method as Knuth (1991) arranges it.
//!
//! Think of solving a puzzle one piece at a time. Each level of the chain has a base point, and for
//! every point that can be brought there, one permutation that does it and leaves the earlier bases
//! alone. Each member of the group is one choice from each level. So the group's size is the product
//! of the levels' sizes, and a permutation is a member if those choices can undo it.

use std::ops::Range;

use super::Permutation;

/// A few random members usually generate the whole group, and few generators make a quick build.
const RANDOM_MEMBERS: usize = 3;

/// The ways to bring a point to one base, and to leave the earlier bases alone.
#[derive(Clone, Debug, Default)]
pub struct ChainLevel {
    /// The point that this level puts right.
    pub base: usize,
    /// For each point, its place in `bringing`, if it can be brought to the base.
    place_of: Vec<Option<u16>>,
    /// One member for each such point. The first changes nothing.
    bringing: Vec<Permutation>,
    /// Their inverses.
    undoing: Vec<Permutation>,
    generators: Vec<Permutation>,
}

impl ChainLevel {
    fn new(base: usize, points: usize) -> Self {
        let mut level = Self { base, place_of: vec![None; points], ..Self::default() };
        level.add(Permutation::identity(points));
        level
    }

    fn add(&mut self, member: Permutation) {
        self.place_of[member.of(self.base)] = Some(self.bringing.len() as u16);
        self.undoing.push(member.inverse());
        self.bringing.push(member);
    }

    /// What is left of `permutation` once the base is put right; `None` if that cannot be done.
    fn reduce(&self, permutation: Permutation) -> Option<Permutation> {
        match self.place_of[permutation.of(self.base)]? {
            0 => Some(permutation),
            place => Some(self.undoing[usize::from(place)].then(&permutation)),
        }
    }
}

/// A group, as a chain of stabilisers.
#[derive(Clone, Debug, Default)]
pub struct Chain {
    /// A member is one choice from each, the first level's first.
    pub levels: Vec<ChainLevel>,
}

/// A chain that is being made. That can take seconds, so it goes a step at a time.
#[derive(Debug)]
pub struct ChainBuilder {
    chain: Chain,
    /// Those that are still to be included, the next one last.
    generators: Vec<Permutation>,
    /// The levels that have got a generator and are not complete again yet, the deepest last.
    growing: Vec<Growth>,
}

/// Each product of a generator and a member of a level is either a new member, or leaves something
/// for the levels below.
#[derive(Debug)]
struct Growth {
    depth: usize,
    /// The places of the generator and of the member, for each product that is still to be tried.
    products: Vec<(usize, usize)>,
}

impl ChainBuilder {
    /// Begins the chain of the group that `generators` make. `random` draws a number below its argument,
    /// and affects only the speed.
    pub fn new(generators: Vec<Permutation>, mut random: impl FnMut(usize) -> usize) -> Self {
        let mut all = Vec::new();
        if let Some(mut member) = generators.first().cloned() {
            for _ in 0..RANDOM_MEMBERS {
                for _ in 0..3 * generators.len() + random(10) {
                    member = member.then(&generators[random(generators.len())]);
                }
                all.push(member.clone());
            }
        }
        all.extend(generators);
        all.reverse();
        Self { chain: Chain::default(), generators: all, growing: Vec::new() }
    }

    /// Tries one product or generator. If none is left, it gives up the chain.
    pub fn step(&mut self) -> Option<Chain> {
        while self.growing.pop_if(|growth| growth.products.is_empty()).is_some() {}
        let Some(Growth { depth, products }) = self.growing.last_mut() else {
            match self.generators.pop() {
                Some(generator) => self.include(0, generator),
                None => return Some(std::mem::take(&mut self.chain)),
            }
            return None;
        };
        let (generator, place) = products.pop()?;
        let below = *depth + 1;
        let level = &mut self.chain.levels[*depth];
        let product = level.generators[generator].then(&level.bringing[place]);
        match level.reduce(product.clone()) {
            Some(rest) => self.include(below, rest),
            None => {
                products.extend((0..level.generators.len()).map(|it| (it, level.bringing.len())));
                level.add(product);
            }
        }
        None
    }

    /// Extends the levels from `depth` on by a permutation that leaves the earlier bases alone.
    fn include(&mut self, depth: usize, generator: Permutation) {
        let Some(moved) = generator.first_moved() else { return };
        if self.chain.contains_from(depth, generator.clone()) {
            return;
        } else if depth == self.chain.levels.len() {
            self.chain.levels.push(ChainLevel::new(moved, generator.sources().len()));
        }
        let level = &mut self.chain.levels[depth];
        let newest = level.generators.len();
        level.generators.push(generator);
        let products = (0..level.bringing.len()).map(|place| (newest, place)).collect();
        self.growing.push(Growth { depth, products });
    }
}

impl Chain {
    /// The chain of the group that `generators` make, unless that has more than `most` members. This
    /// is known early, so the time depends on `most`. A larger group takes a [`ChainBuilder`].
    pub fn of_at_most(generators: Vec<Permutation>, most: u64) -> Option<Self> {
        let mut builder = ChainBuilder::new(generators, |_| 0);
        loop {
            builder.chain.size().filter(|&size| size <= most)?;
            if let Some(chain) = builder.step() {
                return Some(chain);
            }
        }
    }

    /// The number of members, if it fits.
    pub fn size(&self) -> Option<u64> {
        self.sizes().try_fold(1, u64::checked_mul)
    }

    /// The number of a member that leaves the bases before `depth` alone. Its choice from each level is a
    /// digit, and the last level's is the lowest.
    ///
    /// `images` are the member's points [`of`](Permutation::of) the other bases; `None` if no member has those.
    /// Any images after them become what is left once that member is undone.
    #[inline]
    pub fn rank(&self, depth: usize, mut images: &mut [u16]) -> Option<u64> {
        let mut rank = 0;
        for level in &self.levels[depth..] {
            let (image, rest) = images.split_first_mut()?;
            let place = level.place_of[usize::from(*image)]?;
            rank = crate::push_digit(rank, level.undoing.len() as u64, place.into());
            let undoing = level.undoing[usize::from(place)].sources();
            rest.iter_mut().for_each(|image| *image = undoing[usize::from(*image)]);
            images = rest;
        }
        Some(rank)
    }

    /// Replaces each of `points` by the point [`of`](Permutation::of) it, for the member that has `rank`
    /// among the choices from `levels` alone.
    #[inline]
    pub fn apply(&self, levels: Range<usize>, mut rank: u64, points: &mut [u16]) {
        for level in self.levels[levels].iter().rev() {
            let place = crate::pop_digit(&mut rank, level.bringing.len() as u64);
            let bringing = level.bringing[place as usize].sources();
            points.iter_mut().for_each(|point| *point = bringing[usize::from(*point)]);
        }
    }

    /// Whether `permutation` is a member.
    pub fn contains(&self, permutation: Permutation) -> bool {
        self.contains_from(0, permutation)
    }

    /// Whether the levels from `depth` on make all even permutations of the points left to them.
    fn is_giant_from(&self, depth: usize, points: usize) -> bool {
        let wanted = (3..=points - depth).rev().map(|size| size as u64);
        points - depth >= 3 && self.sizes().skip(depth).take(points - depth - 2).eq(wanted)
    }

    /// Whether the levels from `depth` on make `permutation`.
    fn contains_from(&self, depth: usize, permutation: Permutation) -> bool {
        // Most large groups are such giants, and this spares them nearly all of the work.
        let points = permutation.sources().len();
        if self.is_giant_from(depth, points) {
            return self.levels.len() == points - 1 || permutation.is_even();
        }
        let rest = self.levels[depth..].iter().try_fold(permutation, |rest, it| it.reduce(rest));
        rest.is_some_and(|rest| rest.first_moved().is_none())
    }

    /// The factors of the group's size.
    pub fn sizes(&self) -> impl Iterator<Item = u64> {
        self.levels.iter().map(|level| level.bringing.len() as u64)
    }
}
