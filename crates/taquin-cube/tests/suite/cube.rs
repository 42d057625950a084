//! The cube's rules and notation against published counts and known positions.

use std::collections::HashSet;

use taquin_core::{Control, Random, StateSpace};
use taquin_cube::{Cube, CubeError, Face, PocketCube, RubiksCube, Turn};
use taquin_tables::Census;

const SOLVED: &str = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";

fn cube(scramble: &str) -> Cube {
    scramble.parse().unwrap()
}

/// Korf 1997, Table 1.
const TREE: [u128; 18] = [
    18,
    243,
    3_240,
    43_254,
    577_368,
    7_706_988,
    102_876_480,
    1_373_243_544,
    18_330_699_168,
    244_686_773_808,
    3_266_193_870_720,
    43_598_688_377_184,
    581_975_750_199_168,
    7_768_485_393_179_328,
    103_697_388_221_736_960,
    1_384_201_395_738_071_424,
    18_476_969_736_848_122_368,
    246_639_261_965_462_754_048,
];

#[test]
fn the_search_tree_has_korfs_node_counts() {
    fn leaves(last: Option<Turn>, depth: usize) -> u128 {
        if depth == 0 {
            1
        } else {
            RubiksCube
                .moves_after(&Cube::SOLVED, last)
                .map(|turn| leaves(Some(turn), depth - 1))
                .sum()
        }
    }
    let mut ending_in = vec![1u128; 18];
    for (depth, nodes) in (1..).zip(TREE) {
        assert!(depth > 6 || leaves(None, depth) == nodes);
        assert_eq!(ending_in.iter().sum::<u128>(), nodes);
        let before = |next| {
            Turn::all()
                .zip(&ending_in)
                .filter(|&(last, _)| RubiksCube.may_follow(last, next))
                .map(|it| it.1)
                .sum()
        };
        ending_in = Turn::all().map(before).collect();
    }
}

#[test]
fn distinct_positions_are_the_published_ones() {
    let mut seen = HashSet::from([Cube::SOLVED]);
    let mut layer = vec![Cube::SOLVED];
    for expected in [18, 243, 3_240, 43_239, 574_908] {
        layer = layer
            .iter()
            .flat_map(|cube| Turn::all().map(|turn| cube.turned(turn)))
            .filter(|&cube| seen.insert(cube))
            .collect();
        assert_eq!(layer.len(), expected);
    }
}

#[test]
fn the_pocket_cube_has_the_known_depths() {
    let census = Census::take(&PocketCube::new(), &Control::new()).unwrap();
    assert_eq!(
        census.distribution().counts(),
        [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644]
    );
}

#[test]
fn facelets_follow_the_usual_layout() {
    assert_eq!(cube("R").facelets(), "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB");
    assert_eq!(cube("U").facelets(), "UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB");
    assert_eq!(cube("F").facelets(), "UUUUUULLLURRURRURRFFFFFFFFFRRRDDDDDDLLDLLDLLDBBBBBBBBB");
    for seed in 0..100 {
        let cube = Cube::random(&mut Random::new(seed));
        let colour = |face| ['w', 'R', 'g', 'Y', 'o', 'b']["URFDLB".find(face).unwrap()];
        assert_eq!(
            Cube::from_facelets(
                &cube.facelets().chars().flat_map(|face| [colour(face), ' ']).collect::<String>()
            ),
            Ok(cube)
        );
    }
}

#[test]
fn every_spelling_of_a_move_is_read() {
    for (one, other) in [
        ("R’ U2' F3 Di L- B'2", "R' U2 F' D' L' B2"),
        ("RUR'U'", "(R U, R' U') // sexy move\r\n"),
        ("R // U\nF1", "R F"),
        ("x y2 z'", ""),
        ("Rw", "x L"),
        ("r u' f2", "Rw Uw' Fw2"),
        ("r", "L"),
        ("M", "x' R L'"),
        ("E", "y' U D'"),
        ("S", "z F' B"),
        ("R y", "F"),
        ("F x", "U"),
        ("U z", "R"),
        ("M2 E2 S2", "R2 L2 U2 D2 F2 B2"),
    ] {
        assert_eq!(cube(one), cube(other), "{one}");
    }
    assert_eq!("R3".parse::<Turn>().ok(), Turn::new(Face::Right, -1));
    assert!(Turn::all().all(|turn| turn.to_string().parse() == Ok(turn)
        && Turn::new(turn.face(), turn.quarters()) == Some(turn)));
    assert!(["", "M", "R U"].iter().all(|text| text.parse::<Turn>().is_err()));
    assert!("Rw'".parse::<Turn>().unwrap_err().to_string().contains("not one face turn"));
}

#[test]
fn an_unknown_token_is_pointed_at() {
    for (text, token, place) in [
        ("R’ Q2 U", "Q2", 4),
        ("R4", "4", 2),
        ("(R U) 2", "2", 7),
        ("R (2R)", "2R", 4),
        ("R '", "'", 3),
    ] {
        assert_eq!(
            text.parse::<Cube>(),
            Err(CubeError::UnknownMove { token: token.into(), place })
        );
    }
}

#[test]
fn an_impossible_cube_is_refused_with_its_cause() {
    let swapped = |pairs: &[(usize, usize)]| {
        let mut stickers: Vec<char> = SOLVED.chars().collect();
        pairs.iter().for_each(|&(one, other)| stickers.swap(one, other));
        Cube::from_facelets(&String::from_iter(stickers)).unwrap_err()
    };
    assert_eq!(swapped(&[(8, 9), (8, 20)]), CubeError::TwistedCorner);
    assert_eq!(swapped(&[(7, 19)]), CubeError::FlippedEdge);
    assert_eq!(swapped(&[(10, 19)]), CubeError::SwappedPieces);
    assert!(matches!(swapped(&[(9, 20)]), CubeError::NoSuchPiece { position: "URF", .. }));
    assert!(matches!(swapped(&[(10, 25)]), CubeError::RepeatedPiece { .. }));
    assert_eq!(swapped(&[(0, 13)]), CubeError::SameCentres { colour: 'U' });
    assert_eq!(Cube::from_facelets(&SOLVED[1..]), Err(CubeError::FaceletCount { found: 53 }));
    assert_eq!(
        Cube::from_facelets(&SOLVED.replacen('U', "R", 1)),
        Err(CubeError::StickerCount { colour: 'U', found: 8 })
    );
}

#[test]
fn a_seed_gives_the_same_cubes_in_every_version() {
    let scramble: Vec<String> =
        RubiksCube.scramble(8, &mut Random::new(1)).map(|turn| turn.to_string()).collect();
    assert_eq!(
        [scramble.join(" "), Cube::random(&mut Random::new(1)).facelets()],
        ["R2 D' R' F' U2 F L D'", "DDBBURLBURDDRRRUUFBUFDFBRLLUFFDDFDUDLLUULLBFBLBFFBLRRR"]
    );
}
