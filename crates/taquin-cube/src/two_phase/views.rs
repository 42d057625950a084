//! Six cubes that one solution solves: the cube and its inverse, each held with any axis upright.

use taquin_core::OnFirstUse;

use crate::symmetry::Symmetry;
use crate::turn::may_follow;
use crate::{Cube, Turn};

/// No rotation, and the two about the diagonal that take each axis to the next.
static ROTATIONS: OnFirstUse<[Symmetry; 3]> = OnFirstUse::new(|| [0, 24, 32].map(Symmetry::new));

#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    rotation: u8,
    is_inverse: bool,
}

impl View {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..6).map(|number| Self { rotation: number % 3, is_inverse: number >= 3 })
    }

    pub(super) fn of(self, cube: &Cube) -> Cube {
        let rotated = ROTATIONS[usize::from(self.rotation)].conjugate(cube);
        if self.is_inverse { rotated.inverse() } else { rotated }
    }

    /// Makes a solution of the view into one of the cube.
    pub(super) fn restore(self, turns: &mut [Turn]) {
        if self.is_inverse {
            turns.reverse();
        }
        for turn in &mut *turns {
            let original = ROTATIONS[usize::from(self.rotation)].original(*turn);
            *turn = if self.is_inverse { original.inverse() } else { original };
        }
        // Opposite faces must come in the order that the optimal search gives them.
        for at in 1..turns.len() {
            if !may_follow(turns[at - 1].face_index(), turns[at].face_index()) {
                turns.swap(at - 1, at);
            }
        }
    }
}
