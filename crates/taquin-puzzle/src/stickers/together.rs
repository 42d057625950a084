//! Which stickers always move together.
//!
//! Two stickers lie on one piece if every sequence of moves that brings one home brings the other home
//! too. That is so exactly if some map that commutes with every move takes one to the other. Such a map
//! is fixed on a whole orbit by the image of one sticker, so a breadth-first search builds it or finds
//! that there is none.
//!
//! On a cube, the corners' 24 stickers are one orbit, and three maps take it to itself: they turn each
//! corner round. The two stickers of a 4x4x4's edge piece lie in two orbits, and one map joins those.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use taquin_rank::group::{Permutation, orbits};

use crate::error::{PuzzleError, refuse};

/// So many stickers always fit a set, however they are coloured and joined.
const MOST_IN_AN_ORBIT: usize = 255;

/// Orbits on which the moves act alike.
pub(super) struct IsomorphicOrbits {
    /// The stickers of each. Those at one *place* of these lists move together.
    pub(super) orbits: Vec<Vec<usize>>,
    /// The maps of the places onto themselves that commute with the moves, the identity among them.
    pub(super) automorphisms: Vec<Vec<usize>>,
}

/// One orbit, with its stickers in rising order.
struct Orbit {
    stickers: Vec<usize>,
    /// The moves that change it, by their number, each as a permutation of its places.
    moves: Vec<(usize, Permutation)>,
}

/// The orbits of `moves` on so many stickers, but for the stickers that never move.
pub(super) fn find(
    count: usize,
    moves: &[&Permutation],
) -> Result<Vec<IsomorphicOrbits>, PuzzleError> {
    let mut classes: Vec<(Orbit, IsomorphicOrbits)> = Vec::new();
    let mut classes_by_hash: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    let all = orbits(count, |sticker| moves.iter().map(move |it| it.of(sticker)));
    if all.iter().any(|stickers| stickers.len() > MOST_IN_AN_ORBIT) {
        refuse!("a sticker can reach over {MOST_IN_AN_ORBIT} places, the limit for an orbit");
    }
    for stickers in all.into_iter().filter(|stickers| stickers.len() > 1) {
        let orbit = Orbit::new(stickers, moves);
        let candidates = classes_by_hash.entry(orbit.invariant()).or_default();
        let join = |&class: &usize| Some((class, classes[class].0.maps_to(&orbit).next()?));
        if let Some((class, map)) = candidates.iter().find_map(join) {
            classes[class].1.orbits.push(map.iter().map(|&place| orbit.stickers[place]).collect());
        } else {
            candidates.push(classes.len());
            let automorphisms = orbit.maps_to(&orbit).collect();
            let orbits = vec![orbit.stickers.clone()];
            classes.push((orbit, IsomorphicOrbits { orbits, automorphisms }));
        }
    }
    Ok(classes.into_iter().map(|(_, class)| class).collect())
}

impl Orbit {
    fn new(stickers: Vec<usize>, moves: &[&Permutation]) -> Self {
        let place = |sticker| stickers.partition_point(|&earlier| earlier < sticker);
        let restricted = |whole: &&Permutation| -> Permutation {
            stickers.iter().map(|&sticker| place(whole.of(sticker))).collect()
        };
        let moves = moves.iter().map(restricted).enumerate();
        let moves = moves.filter(|(_, it)| it.first_moved().is_some()).collect();
        Self { stickers, moves }
    }

    /// A hash that isomorphic orbits share, so that few pairs are searched.
    fn invariant(&self) -> u64 {
        let moved =
            |it: &Permutation| (0..self.stickers.len()).filter(|&at| it.of(at) != at).count();
        let moves = self.moves.iter().map(|(number, it)| (number, it.order(), moved(it)));
        FxBuildHasher.hash_one((self.stickers.len(), Vec::from_iter(moves)))
    }

    /// Every map of its places onto those of `other` that commutes with the moves.
    fn maps_to(&self, other: &Self) -> impl Iterator<Item = Vec<usize>> {
        let are_alike = self.stickers.len() == other.stickers.len()
            && self.moves.iter().map(|it| it.0).eq(other.moves.iter().map(|it| it.0));
        let images = 0..if are_alike { other.stickers.len() } else { 0 };
        images.filter_map(move |image| self.map_to(other, image))
    }

    /// The one that takes the first place to `image`, if there is one.
    fn map_to(&self, other: &Self, image: usize) -> Option<Vec<usize>> {
        let mut map = vec![None; self.stickers.len()];
        map[0] = Some(image);
        let mut open = std::collections::VecDeque::from([(0, image)]);
        while let Some((place, image)) = open.pop_front() {
            for ((_, own), (_, others)) in self.moves.iter().zip(&other.moves) {
                let (place, image) = (own.of(place), others.of(image));
                match map[place].replace(image) {
                    None => open.push_back((place, image)),
                    Some(earlier) if earlier != image => return None,
                    Some(_) => {}
                }
            }
        }
        map.into_iter().collect()
    }
}
