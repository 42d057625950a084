//! Random puzzles of stickers, moved a sticker at a time by code that the crate does not share.

use std::collections::{HashMap, VecDeque};

use taquin_core::Random;
use taquin_puzzle::{Definition, Position, Puzzle};

pub(crate) type Stickers = Vec<usize>;

pub(crate) struct StickerModel {
    pub(crate) goal: Stickers,
    /// By name, with `new[i] = old[list[i]]`.
    pub(crate) moves: Vec<(String, Stickers)>,
    pub(crate) puzzle: Puzzle,
}

/// The ways in which the stickers of one piece can be turned: a group, by all its members.
const SPINS: [&[&[usize]]; 6] = [
    &[&[0]],
    &[&[0, 1]],
    &[&[0, 1], &[1, 0]],
    &[&[0, 1, 2], &[1, 2, 0], &[2, 0, 1]],
    &[&[0, 1, 2, 3], &[1, 2, 3, 0], &[2, 3, 0, 1], &[3, 0, 1, 2]],
    &[&[0, 1, 2, 3], &[1, 0, 3, 2], &[2, 3, 0, 1], &[3, 2, 1, 0]],
];

pub(crate) fn moved(stickers: &[usize], list: &[usize]) -> Stickers {
    list.iter().map(|&source| stickers[source]).collect()
}

fn inverse(list: &[usize]) -> Stickers {
    (0..list.len()).map(|it| list.iter().position(|&source| source == it).unwrap()).collect()
}

fn shuffled(count: usize, random: &mut Random) -> Stickers {
    let mut all = Vec::from_iter(0..count);
    random.shuffle(&mut all);
    all
}

impl StickerModel {
    /// Two sets of pieces with hidden stickers, some moves without inverses, and often few colours.
    /// `None` if no move does anything.
    pub(crate) fn random(random: &mut Random) -> Option<Self> {
        let sets = [2 + random.index(2), 1 + random.index(2)]
            .map(|it| (it, random.choose(&SPINS).unwrap()));
        let count: usize = sets.iter().map(|(pieces, spins)| pieces * spins[0].len()).sum();
        let numbering = shuffled(count, random);
        let mut moves = Vec::new();
        for name in ["a", "b", "c"].into_iter().take(2 + random.index(2)) {
            let mut list = Vec::new();
            for (pieces, spins) in sets {
                let first = list.len();
                for source in shuffled(pieces, random) {
                    let spin = random.choose(spins).unwrap();
                    list.extend(spin.iter().map(|sticker| first + source * spin.len() + sticker));
                }
            }
            let list = moved(&inverse(&numbering), &moved(&list, &numbering));
            moves.push((name.to_owned(), list.clone()));
            if random.index(2) == 0 {
                moves.push((format!("-{name}"), inverse(&list)));
            }
        }
        let colours = random.choose(&[2, 3, 1000]).unwrap();
        let goal = Vec::from_iter((0..count).map(|_| random.index(colours)));
        let lists = Vec::from_iter(moves.iter().map(|(name, list)| format!("{name:?}: {list:?}")));
        let text =
            format!(r#"{{"central_state": {goal:?}, "generators": {{{}}}}}"#, lists.join(", "));
        match text.parse::<Definition>().unwrap().build() {
            Err(error) if error.to_string().starts_with("no move changes") => None,
            built => Some(Self { goal, moves, puzzle: built.unwrap() }),
        }
    }

    pub(crate) fn all(count: u64) -> impl Iterator<Item = (Self, Random)> {
        (0..count).filter_map(|seed| {
            let mut random = Random::new(seed);
            Some((Self::random(&mut random)?, random))
        })
    }

    pub(crate) fn list(&self, name: &str) -> &Stickers {
        &self.moves.iter().find(|it| it.0 == name).unwrap().1
    }

    /// The moves from each position to the goal.
    pub(crate) fn distances(&self) -> HashMap<Stickers, u64> {
        let backwards = Vec::from_iter(self.moves.iter().map(|(_, list)| inverse(list)));
        let mut distances = HashMap::from([(self.goal.clone(), 0)]);
        let mut queue = VecDeque::from([(self.goal.clone(), 0)]);
        while let Some((stickers, distance)) = queue.pop_front() {
            for before in backwards.iter().map(|list| moved(&stickers, list)) {
                distances.entry(before.clone()).or_insert_with(|| {
                    queue.push_back((before, distance + 1));
                    distance + 1
                });
            }
        }
        distances
    }

    pub(crate) fn position(&self, stickers: &[usize]) -> Position {
        self.puzzle.position(&format!("{stickers:?}")).unwrap()
    }
}

pub(crate) fn text(stickers: &[usize]) -> String {
    Vec::from_iter(stickers.iter().map(usize::to_string)).join(",")
}
