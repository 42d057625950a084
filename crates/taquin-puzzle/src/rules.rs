//! The pieces, goal and moves of a puzzle.

use std::hash::Hasher;

use rustc_hash::FxHashMap;
use taquin_rank::group::Permutation;
use twox_hash::XxHash3_64;

use crate::canonical::Canonical;
use crate::error::{PuzzleError, refuse};
use crate::layout::SlotLayout;
use crate::moves::{self, Action, Move, MoveMetric, Vocabulary};
use crate::position::Position;

pub(crate) struct Rules {
    pub(crate) metric: MoveMetric,
    pub(crate) layout: SlotLayout,
    pub(crate) goal: Position,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) actions: Vec<Action>,
    pub(crate) moves_by_name: FxHashMap<String, Move>,
    pub(crate) canonical: Canonical,
    pub(crate) orbits: Vec<Vec<usize>>,
    pub(crate) fingerprint: u64,
}

impl Rules {
    pub(crate) fn new(
        layout: SlotLayout,
        goal: &[u8],
        vocabulary: Vocabulary,
        metric: MoveMetric,
    ) -> Result<Self, PuzzleError> {
        let actions = moves::actions(&vocabulary, metric)?;
        if actions.is_empty() {
            refuse!("no move changes anything, rotations such as x and Fv aside");
        }
        let generators: Vec<&Permutation> =
            vocabulary.generators().map(|named| &named.permutation).collect();
        let fingerprint = fingerprint(&layout, goal, &actions);
        let names = actions.iter().map(|action| action.name.clone());
        Ok(Self {
            metric,
            goal: Position { made_by: fingerprint, ..Position::new(goal) },
            moves_by_name: names.zip((0..).map(Move)).collect(),
            canonical: Canonical::new(&generators, &actions),
            orbits: layout.orbits(&generators),
            layout,
            vocabulary,
            actions,
            fingerprint,
        })
    }

    /// The first slot whose piece its set lacks, or has too few of.
    pub(crate) fn surplus_piece(&self, bytes: &[u8]) -> Option<usize> {
        self.layout.sets.iter().find_map(|set| {
            let mut left = [0; 256];
            self.goal.bytes()[set.slots.clone()].iter().for_each(|&it| left[set.kind(it)] += 1);
            set.slots.clone().find(|&slot| {
                let left = &mut left[set.kind(bytes[slot])];
                *left -= 1;
                *left < 0
            })
        })
    }
}

/// A hash of all that distances and tables depend on. Names are not among it.
fn fingerprint(layout: &SlotLayout, goal: &[u8], actions: &[Action]) -> u64 {
    let mut hasher = XxHash3_64::new();
    let mut add = |number: usize| hasher.write(&(number as u32).to_le_bytes());
    add(layout.sets.len());
    for set in &layout.sets {
        [set.slots.len(), set.orientations, set.modulus()].into_iter().for_each(&mut add);
    }
    goal.iter().for_each(|&byte| add(byte.into()));
    for action in actions {
        add(action.generator);
        action.permutation.sources().iter().for_each(|&source| add(source.into()));
    }
    hasher.finish()
}
