//! The partitions that the presets choose. Other ones would make users build their tables anew, and
//! checkpoints name them by their places.

use taquin_board::{Goal, Shape};
use taquin_heuristics::Preset;
use taquin_heuristics::kernels::Recipe;
use taquin_moves::{MoveSet, SlidingPuzzle};

/// A hash of the patterns of each partition, in order, for three goals.
fn digest(shape: Shape, preset: Preset) -> u64 {
    let partitions = [Goal::First, Goal::Last, Goal::Snail].into_iter().flat_map(|goal| {
        let puzzle = SlidingPuzzle::new(goal.board(shape).unwrap(), MoveSet::USUAL);
        Recipe::new(preset, &puzzle).unwrap().partitions().to_vec()
    });
    partitions
        .flat_map(|patterns| patterns.into_iter().chain([0]))
        .fold(0, |hash, cells| hash.wrapping_mul(1_000_003).wrapping_add(cells.into()))
}

#[test]
fn the_presets_keep_their_partitions() {
    let known = [
        (2, 2, [0x0ce57216fcefdb00, 0x0ce57216fcefdb00]),
        (2, 3, [0x919ac46b1acf8977, 0x919ac46b1acf8977]),
        (3, 3, [0x4f156b14365e5a18, 0x4f156b14365e5a18]),
        (3, 4, [0x9117b532beb45de1, 0x63cbd40e72464c30]),
        (2, 7, [0x5d60da9a10d6e871, 0x711fc63a085587b1]),
        (5, 3, [0x0941b470e0833d70, 0x58cc8a2b0509c72c]),
        (4, 4, [0x4b47e9d98e39d438, 0x8d1509409b3581c3]),
        (3, 6, [0xb6f776472ec96e4c, 0x4d498d149395b83c]),
        (4, 5, [0xe990cb96135eca1c, 0xa86a9cb23ecffd23]),
        (5, 4, [0xa13fb381356e9d00, 0x81ac467c616a93a1]),
        (3, 7, [0xb4d3e3e31b4dca14, 0xfb2f0d9293bf831f]),
        (2, 12, [0x00dcc12498533b3c, 0xfab056da4ff1a0b5]),
        (4, 6, [0x263621d681faa83f, 0xd8c486faeed38d94]),
        (8, 3, [0x23ca4c62f7a66bbc, 0x3c001d8b2cf29733]),
        (5, 5, [0x60937d9b83a6fd68, 0xd1c4141e4a6bee60]),
    ];
    for (rows, columns, digests) in known {
        let shape = Shape::new(rows, columns).unwrap();
        let found = [Preset::Small, Preset::Large].map(|preset| digest(shape, preset));
        assert_eq!(found, digests, "{shape}");
    }
}
