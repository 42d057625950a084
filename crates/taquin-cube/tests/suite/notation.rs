//! Groups, facelets and pieces, each against plain turns.

use taquin_core::Random;
use taquin_cube::{Cube, CubeError};

fn cube(text: &str) -> Cube {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn error(text: &str) -> String {
    text.parse::<Cube>().expect_err(text).to_string()
}

#[test]
fn groups_mean_their_turns_written_out() {
    for (short, long) in [
        ("(R U)2", "R U R U"),
        ("(R U)x2 F", "R U R U F"),
        ("(R U) * 3", "R U R U R U"),
        ("(R U) x4", "R U R U R U R U"),
        ("(R U) x2 F", "R U x x F"),
        ("(R U)x' F", "R U x' F"),
        ("(R U F2)'", "F2 U' R'"),
        ("(R U)2'", "U' R' U' R'"),
        ("(R (U F)2')'", "U F U F R'"),
        ("(R U)0 F", "F"),
        ("[R, U]", "R U R' U'"),
        ("[R U: D]2", "R U D2 U' R'"),
        ("[F: [R, U]]", "F R U R' U' F'"),
        ("[F: R, U]", "F R U R' U' F'"),
        ("[M', U2] [y: R]", "M' U2 M U2 B"),
        ("[(R, U), F]'", "F R U F' U' R'"),
        ("R U) (F", "R U F"),
        ("R U F (3f*)", "R U F"),
        ("R U F2 (3f, 4q) // shortest", "R U F2"),
        ("(R U) [2 HTM]", "R U"),
        ("(R U)105", ""),
        ("((R U R' U')6000)4000", ""),
    ] {
        assert_eq!(cube(short), cube(long), "{short}");
    }
}

#[test]
fn faulty_and_doubtful_groups_are_refused() {
    for (text, cause) in [
        ("[R, U", "character 1: this [ is not closed"),
        ("R U]", "character 4: this bracket closes nothing"),
        ("[R, U)", "closes nothing"),
        ("R U)x2", "no bracket opens"),
        ("[R, U, F]", "two parts"),
        ("(R U) x3", "a repeat or a rotation"),
        ("[r] U", "a rotation or a wide move"),
        ("R (3f) U", "\"3f\" at character 4 is not a move"),
        ("(((R)1000)1000)101", "at most 100000000 moves"),
        ("((R)99999999999999999999999)99999999999", "at most"),
        (&"(".repeat(101), "100 brackets"),
    ] {
        assert!(error(text).contains(cause), "{text:?} gave {:?}", error(text));
    }
}

#[test]
fn facelets_are_never_taken_for_turns() {
    let mut random = Random::new(1);
    let near = ["", "R", "U2 F", "M2 E2 S2"].map(cube);
    for cube in near.into_iter().chain((0..200).map(|_| Cube::random(&mut random))) {
        let facelets = cube.facelets();
        let spaced: String = facelets.chars().flat_map(|face| [face, ' ']).collect();
        let noted = format!("{facelets} (18f)");
        let bracketed = (0..6).map(|face| format!("[{}] ", &facelets[9 * face..][..9])).collect();
        for text in [&facelets, &spaced, &facelets.to_lowercase(), &noted, &bracketed] {
            assert_eq!(text.parse(), Ok(cube));
        }
        assert_eq!(facelets[1..].parse::<Cube>(), Err(CubeError::FaceletCount { found: 53 }));
        let slip = facelets.replacen('U', "D", 3).parse::<Cube>();
        assert!(matches!(slip, Err(CubeError::StickerCount { .. })));
    }
    let five_faces = &Cube::SOLVED.facelets()[..45];
    assert_eq!(five_faces.parse::<Cube>(), Err(CubeError::FaceletCount { found: 45 }));
    let facelets = cube("R U F' D2 L B").facelets();
    let in_net_order = [0, 4, 2, 1, 5, 3].map(|face| &facelets[9 * face..][..9]).concat();
    assert!(error(&in_net_order).contains("order URFDLB"));
    assert_eq!(cube(&"R U F D L B ".repeat(9)), cube("(R U F D L B)9"));
}

#[test]
fn reids_pieces_are_read() {
    let solved = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";
    // F carries the up face's colour to the right face.
    let after_f = "LF UR UB UL RF DR DB DL FU FD BR BL LFU URB UBL LDF RUF RFD DLB DBR";
    assert_eq!([cube(solved), cube(&after_f.to_lowercase())], [Cube::SOLVED, cube("F")]);
    for (from, to, cause) in [
        ("UF ", "FU ", "an edge is flipped"),
        ("UF ", "", "19 pieces"),
        ("UF ", "UD ", "\"UD\" is no piece for the position UF"),
        ("UF ", "RU ", "appears twice"),
        ("UFR", "URF", "mirror image"),
    ] {
        assert!(error(&solved.replacen(from, to, 1)).contains(cause), "{to}");
    }
    assert_eq!(cube(&"RU RUF ".repeat(10)), cube("(R U R U F)10"));
}

#[test]
fn a_goal_has_one_spelling_which_reads_back() {
    let goal = |text: &str| text.parse::<taquin_cube::CubeGoal>().unwrap();
    assert_eq!(goal("eo+UF").to_string(), "UF+eo");
    for text in ["solved", "f2l", "eo+cross", "co+pair:BL"] {
        assert_eq!(goal(&goal(text).to_string()), goal(text), "{text}");
    }
}
