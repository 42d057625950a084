//! `explore` and `puzzle explore`.

use serde_json::json;

use crate::running::run;

#[test]
fn boards_have_the_published_radii() {
    for (size, states, radius) in [
        ("2x2", 12, 6),
        ("2x3", 360, 21),
        ("4x2", 20_160, 36),
        ("3x3", 181_440, 31),
        ("2x5", 1_814_400, 55),
    ] {
        let found = run(&format!("explore|--size|{size}|--json"), "").json().remove(0);
        assert_eq!([&found["states"], &found["radius"]], [&json!(states), &json!(radius)]);
        assert_eq!(found["depths"].as_array().unwrap().len(), radius + 1);
    }
}

#[test]
fn a_depth_counts_the_start_of_any_puzzle_and_claims_no_radius() {
    let first = run("puzzle|explore|--name|pancake:30|--max-depth|2|--json", "");
    let expected = json!({
        "states": 842, "radius": null, "depths": [1, 29, 812], "farthest": [], "complete": false, "stop": null,
    });
    assert_eq!((first.status, first.json()), (Some(0), vec![expected]));
    let plain = run("explore|--size|5x5|--max-depth|2", "");
    let words = Vec::from_iter(plain.out.split_whitespace()).join(" ");
    assert_eq!(words, "depth states 0 1 1 2 2 4 7 states to depth 2");

    for depth in [4, 9] {
        let whole = run(&format!("puzzle|explore|--name|pancake:4|--max-depth|{depth}|--json"), "");
        assert_eq!(whole.column("radius"), json!([4]));
    }
    assert_eq!(run("explore|--size|5x5|--moves|U,D|--json", "").column("states"), json!([5]));
}

#[test]
fn a_limit_gives_the_complete_depths() {
    for (limit, stop) in
        [("--node-limit|20000", "node limit"), ("--memory-limit|1", "memory limit")]
    {
        let stopped = run(&format!("puzzle|explore|--name|pancake:30|{limit}|--json"), "");
        assert_eq!((stopped.status, stopped.column("stop")), (Some(3), json!([stop])));
        let depths = stopped.json()[0]["depths"].as_array().unwrap().clone();
        assert_eq!(depths[..3], [1, 29, 812]);
    }
}
