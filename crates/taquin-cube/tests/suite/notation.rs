//! Groups, facelets and pieces, each against plain turns.

use taquin_core::{Random, replay};
use taquin_cube::{Cube, CubeError, CubeGoal, CubeInstance, CubeReader, RubiksCube};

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
        ("[r] U", "a rotation or a wide move; write it as x or as Rw"),
        (
            "R [u'] F",
            "character 3: this may be a rotation or a wide move; write it as y' or as Uw'",
        ),
        ("[ d ]", "as y' or as Dw"),
        ("[b2]", "as z2 or as Bw2"),
        ("[l’]", "as x or as Lw'"),
        ("R'' U", "character 3: a double prime"),
        ("U R″", "character 4: a double prime"),
        ("R\u{fffd} U", "not UTF-8"),
        ("R (3f) U", "\"3f\" at character 4 is not a move"),
        ("(((R)1000)1000)101", "at most 100000000 moves"),
        ("((R)99999999999999999999999)99999999999", "at most"),
        (&"(".repeat(101), "100 brackets"),
    ] {
        assert!(error(text).contains(cause), "{text:?} gave {:?}", error(text));
    }
}

#[test]
fn every_apostrophe_is_a_prime() {
    let cubes = |file: &str| {
        let instances = CubeInstance::read_all(file.as_bytes()).map_err(|it| it.to_string())?;
        Ok::<_, String>(Vec::from_iter(instances.into_iter().map(|it| it.cube)))
    };
    // Without its primes, this list would have the form of facelets.
    let list = "R' U2 (F D)'\n".to_owned() + &"RR' UU FF DD LL\n".repeat(5);
    for prime in ["’", "‘", "′", "ʼ", "ʹ", "´", "`", "＇"] {
        assert_eq!(cube(&"R' U2' (F D)'".replace('\'', prime)), cube("R3 U2 D3 F3"), "{prime}");
        assert_eq!(cubes(&list.replace('\'', prime)), cubes(&list), "{prime}");
    }
    assert!(cubes("F\nR\" U").unwrap_err().contains("line 2: at character 2: a double prime"));
    assert_eq!(cubes("\"1. R U\"\n\"F\""), Ok(vec![cube("R U"), cube("F")]));
}

#[test]
fn niss_puts_the_turns_of_the_inverse_first_and_undone() {
    let reader = CubeReader::new().with_niss();
    for (niss, plain) in [
        ("R U (F D2)", "D2 F' R U"),
        ("(F) R (D' L) U (4f)", "L' D F' R U"),
        ("R ([U, F] D) [L B]2", "D' F U F' U' R L B L B"),
        ("R (y F)", "R' R"),
        ("R U", "R U"),
    ] {
        let instance = reader.instance(niss).unwrap();
        assert_eq!((instance.cube, instance.may_be_niss), (cube(plain), false), "{niss}");
        assert!(replay(&RubiksCube, &instance.cube, &instance.solution.unwrap()).is_ok());
    }
    for (text, cause) in [
        ("(R U)2", "write a group as [R U]2"),
        ("(R U)'", "write a group"),
        ("(R (U))", "write a group"),
        ("[(R), U]", "write a group"),
        ("R (U", "this ( is not closed"),
        ("R) U", "closes nothing"),
    ] {
        assert!(reader.instance(text).unwrap_err().to_string().contains(cause), "{text}");
    }
    for (text, may_be) in
        [("R (U F)", true), ("R (U F)2", false), ("R (1f)", false), ("(R2)", false)]
    {
        assert_eq!(text.parse::<CubeInstance>().unwrap().may_be_niss, may_be, "{text}");
    }
}

#[test]
fn a_goal_is_a_cube_unless_it_names_pieces() {
    let goal = |text: &str| text.parse::<CubeGoal>().map_err(|it| it.to_string());
    let after_f = "LF UR UB UL RF DR DB DL FU FD BR BL LFU URB UBL LDF RUF RFD DLB DBR";
    for text in ["F", "F // f2l + UF", "(F')3", "y F", after_f, &cube("F").facelets()] {
        assert_eq!(goal(text), Ok(cube("F").into()), "{text}");
    }
    assert_eq!(goal("R R'"), goal("solved"));
    assert_eq!(goal("UF UR"), goal("UF+UR"));
    assert!(goal("UF").unwrap().is_met(&cube("D")) && !goal("U F").unwrap().is_met(&Cube::SOLVED));
    for (text, cause) in [
        ("UF UD", "\"UD\" is not a goal"),
        ("cross R", "\"R\" is not a goal"),
        ("full", "\"full\" is not a goal"),
        ("F2L-1", "\"F2L-1\" is not a goal"),
        ("R U Q", "\"Q\" at character 5 is not a move"),
        (&after_f.replacen("LF", "FL", 1), "an edge is flipped"),
        (&after_f[3..], "19 pieces"),
    ] {
        assert!(goal(text).unwrap_err().contains(cause), "{text}");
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
    let goal = |text: &str| text.parse::<CubeGoal>().unwrap();
    assert_eq!(goal("eo+UF").to_string(), "UF+eo");
    for text in ["solved", "f2l", "eo+cross", "co+pair:BL", "R U2"] {
        assert_eq!(goal(&goal(text).to_string()), goal(text), "{text}");
    }
}
