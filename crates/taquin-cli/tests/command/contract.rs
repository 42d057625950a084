//! The command's contract: its output, its exit statuses and its cache.

use std::io::{BufRead, BufReader};
use std::{fs, thread, time::Duration};

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::running::*;

#[test]
fn solve_prints_the_agreed_fields() {
    let mut object =
        run("solve|0 2 3/1 4 6/7 5 8|--algorithm|ida-classic|--heuristic|manhattan|--json", "")
            .json()
            .remove(0);
    assert!(object.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
    let expected = json!({
        "id": "1", "status": "solved", "length": 4, "cost": 4, "moves": ["D", "R", "D", "R"], "optimal": true, "lower_bound": 4, "generated": 9, "expanded": 4,
        "board": "0 2 3/1 4 6/7 5 8", "goal": "1 2 3/4 5 6/7 8 0",
        "start": "0 2 3/1 4 6/7 5 8", "pieces": [0, 2, 3, 1, 4, 6, 7, 5, 8],
    });
    assert_eq!(object, expected);
    assert_eq!(
        run("solve|-1 1/3 2|--letters|tile|--json", "").column("moves"),
        json!([["L", "U"]])
    );
    assert_eq!(
        run(&format!("solve|{HARD}|--all|--json"), "").json()[0]["solutions"]
            .as_array()
            .unwrap()
            .len(),
        40
    );
    assert_eq!(
        run("solve|1 2 3 4 0 5|--size|2x3|--goal|1 2 3 4 5 0|--json", "").column("length"),
        json!([1])
    );
}

#[test]
fn the_worst_exit_status_wins() {
    let boards = format!("1 2/3 0\n{HARD}\n1 0 3/2 4 5/6 7 8\n");
    let unsolvable = run("solve|--file|-|--json", &boards);
    assert_eq!((unsolvable.status, unsolvable.column("length")), (Some(1), json!([0, 31, null])));
    assert!(unsolvable.err.contains("--goal snail"));
    let stopped = run("solve|--file|-|--json|--algorithm|bfs|--node-limit|100", &boards);
    assert_eq!(
        (stopped.status, stopped.column("status")),
        (Some(3), json!(["solved", "stopped", "unsolvable"]))
    );
}

#[test]
fn bad_input_is_named_and_nothing_is_printed() {
    for (arguments, cause) in [
        ("solve|1 2 3/4 7 6/7 5 0", "tile 7 appears twice; 8 is missing"),
        ("solve|1 2 3/4 5/6 7 0", "row 2"),
        ("solve|1 2/3 0|--goal|1 2 3/4 5 0", "2x3"),
        ("solve|--suite|korf100|--goal|last", "has the goal"),
        ("solve|--file|no-such-file", "no-such-file"),
        ("solve|1 2/0 3|--heuristic|pdb:1,2/2,3", "tile 2 is in two patterns"),
        ("solve|1 2/0 3|--heuristic|linear-conflict|--moves|U,D,L,R,UL", "diagonal"),
        ("solve|1 2/0 3|--time-limit|-1", "seconds"),
        ("solve|--thread|2", "--thread"),
        ("scramble|--size|3x3|--distance|32", "none is more than 31"),
        ("explore|--size|4x4", "MiB of memory"),
        ("pathology|--sigma|-1", "sigma"),
        ("pathology|--granularity|5,0", "granularity"),
        ("pathology|--depth|0", "depth"),
        ("pathology|--moves|", "at least one"),
        ("pathology|--size|4x4", "MiB of memory"),
        ("cube|solve|R|--metric|slice", "half, quarter"),
        ("cube|solve|R|--goal|cross+roof", "\"roof\" is not a goal"),
        ("cube|solve|R|--faces|RM", "\"M\" is not one of the faces"),
        ("cube|solve|R|--max-length|20", "two-phase only"),
        ("cube|solve|R Q", "\"Q\" at character 3"),
        ("cube|solve|--facelets|UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB", "flipped"),
    ] {
        let run = run(arguments, "");
        assert!(
            run.status == Some(2) && run.out.is_empty() && run.err.contains(cause),
            "{arguments}: {}",
            run.err
        );
    }
}

#[test]
fn check_judges_moves() {
    for (moves, status, verdict) in [
        ("drdr", 0, "reach the goal"),
        ("U, L, U, L|--letters|tile|--optimal", 0, "are optimal"),
        ("DUDRDR|--optimal", 1, "4 will do"),
        ("D R", 1, "do not reach"),
        ("D3", 1, "move 3, D, is illegal"),
    ] {
        let run = run(&format!("check|0 2 3/1 4 6/7 5 8|{moves}"), "");
        assert!(run.status == Some(status) && run.out.contains(verdict), "{moves}: {}", run.out);
    }
}

#[test]
fn scrambles_feed_the_solver() {
    let boards = run("scramble|--size|3x4|--distance|15|--count|3|--goal|snail", "").out;
    assert_eq!(
        run("solve|--file|-|--goal|snail|--json", &boards).column("length"),
        json!([15, 15, 15])
    );
    assert_eq!(
        run(
            "solve|--file|-|--moves|D,L,UR",
            &run("scramble|--size|3x3|--count|3|--moves|D,L,UR", "").out
        )
        .status,
        Some(0)
    );
}

#[test]
fn pathology_prints_a_line_a_granularity() {
    let noisy = run("pathology|--granularity|2,25|--json", "").json();
    assert!(
        noisy[0]["pathology"].as_f64() > Some(1.0)
            && noisy[1]["pathology"].as_f64() < Some(1.0)
            && noisy[1]["granularity"] == 25
    );
    let exact = run("pathology|--heuristic|manhattan|--no-undo|--json", "").json();
    assert!((exact[0]["wrong_deep"].as_f64().unwrap() - 0.329719).abs() < 1e-6);
    let sampled = run("pathology|--heuristic|manhattan|--samples|500|--json", "").json().remove(0);
    assert!(
        (sampled["wrong_1"].as_f64().unwrap() - 0.418838).abs()
            < 2.0 * sampled["wrong_1_margin"].as_f64().unwrap()
    );
}

#[test]
fn compare_writes_shards_that_merge() {
    let folder = tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let boards = format!("id;board;length\n=a;{HARD};31\nb;1 2/0 3;1\n");
    for shard in 1..=2 {
        let options = "--algorithm|astar|--algorithm|bfs|--heuristic|hamming|--heuristic|manhattan";
        let run = run(
            &format!(
                "compare|--file|-|{options}|--shard|{shard}/2|--csv|{}|--json",
                path(&format!("{shard}.csv"))
            ),
            &boards,
        );
        assert_eq!((run.status, run.json().len()), (Some(0), 3));
    }
    let merged = run(
        &format!("compare|--merge|{}|{}|--plot|{}", path("1.csv"), path("2.csv"), path("plot.svg")),
        "",
    );
    assert_eq!(merged.out.matches("2/2").count(), 3, "{}", merged.out);
    assert!(fs::read_to_string(path("plot.svg")).unwrap().contains("astar manhattan"));
    assert_eq!(run("compare|--file|-", "board,length\n1 2/0 3,3\n").status, Some(2));
}

#[test]
fn cubes_are_solved_by_every_rule() {
    let quarters = run("cube|solve|R2 U|--metric|quarter|--json", "");
    assert_eq!(quarters.column("length"), json!([3]));
    assert_eq!(quarters.column("moves"), json!([["U'", "R2"]]));
    assert_eq!(run("cube|solve|F R U2|--goal|cross|--json", "").column("length"), json!([2]));
    assert_eq!(run("cube|solve|F|--faces|<R, U>", "").status, Some(1));

    let scrambles = run("cube|scramble|--count|3|--seed|7", "").out;
    assert_eq!(scrambles, run("cube|scramble|--count|3|--seed|7", "").out);
    let quick = run("cube|solve|--file|-|--algorithm|two-phase|--max-length|22|--json", &scrambles);
    assert_eq!((quick.status, quick.column("optimal")), (Some(0), json!([false, false, false])));
    assert!(
        quick.json().iter().all(|it| it["length"].as_u64() <= Some(22) && it["stop"].is_null())
    );
    let stopped = run("cube|solve|--file|-|--node-limit|1000|--json", &scrambles);
    assert_eq!(stopped.column("status"), json!(["solved", "solved", "solved"]));
}

#[test]
fn cubes_are_read_from_every_source() {
    assert_eq!(run("cube|solve|y R’ U2|--json", "").column("moves"), json!([["U2", "R"]]));
    let facelets = "wwgwwgwwg rrrrrrrrr ggyggyggy yybyybyyb ooooooooo wbbwbbwbb";
    assert_eq!(
        run(&format!("cube|solve|--facelets|{facelets}|--json"), "").column("moves"),
        json!([["R'"]])
    );
    let listed = run("cube|solve|--file|-|--json", "# timer\r\n7. R U // easy\r\n\r\n8) M2\r\n");
    assert_eq!((listed.column("id"), listed.column("length")), (json!(["7", "8"]), json!([2, 2])));
    assert_eq!(
        run("cube|solve|--file|-|--json", "Scramble\tID\nR R'\tnone\n").column("length"),
        json!([0])
    );
    assert!(run("cube|solve|--file|-", "R\nR Q\n").err.contains("line 2"));
    let stopped = run("cube|solve|--suite|korf10|--algorithm|ida|--node-limit|1000|--json", "");
    assert_eq!((stopped.status, stopped.json().len()), (Some(3), 10));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let cache = tempdir().unwrap();
    let mut child = command(cache.path(), "scramble|--size|4x4|--count|100000000").spawn().unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

const WITH_TABLE: &str =
    "solve|5 1 3 4/9 2 7 8/0 6 11 12/13 10 14 15|--heuristic|pdb:1,2,3,5,6,7,9|--json";

fn files(cache: &TempDir, extension: &str) -> Vec<std::path::PathBuf> {
    let paths = fs::read_dir(cache).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// A process that has the table's lock, and so is building it.
fn builder(cache: &TempDir) -> std::process::Child {
    let child = command(cache.path(), WITH_TABLE).spawn().unwrap();
    let is_held = |path| fs::File::open(path).unwrap().try_lock().is_err();
    while !files(cache, "lock").into_iter().any(is_held) && files(cache, "taquin").is_empty() {
        thread::sleep(Duration::from_millis(2));
    }
    child
}

#[test]
fn a_killed_build_leaves_nothing_in_the_way() {
    let cache = tempdir().unwrap();
    let mut child = builder(&cache);
    child.kill().and_then(|()| child.wait()).unwrap();
    // As if it had been killed later, in the middle of writing.
    fs::write(files(&cache, "lock")[0].with_extension("part"), "TAQUINTB").unwrap();
    assert_eq!(run_in(cache.path(), WITH_TABLE, "").column("length"), json!([8]));
    assert_eq!(
        (
            run_in(cache.path(), "tables|verify|--json", "").column("ok"),
            files(&cache, "part").len()
        ),
        (json!([true]), 0)
    );
}

#[test]
fn a_table_is_built_once_and_mended_when_damaged() {
    let cache = tempdir().unwrap();
    let first = builder(&cache);
    let second = command(cache.path(), WITH_TABLE).spawn().unwrap();
    assert!(first.wait_with_output().unwrap().status.success());
    let written = || fs::metadata(&files(&cache, "taquin")[0]).unwrap().modified().unwrap();
    let by_first = written();
    assert!(second.wait_with_output().unwrap().status.success());
    assert_eq!(written(), by_first);
    assert_eq!(
        run_in(cache.path(), "tables|list|--json", "").column("entries"),
        json!([57_657_600])
    );

    let mut bytes = fs::read(&files(&cache, "taquin")[0]).unwrap();
    bytes[1_000_000] ^= 1;
    fs::write(&files(&cache, "taquin")[0], bytes).unwrap();
    assert_eq!(run_in(cache.path(), "tables|verify", "").status, Some(2));
    let mended = run_in(cache.path(), WITH_TABLE, "");
    assert!(mended.err.contains("rebuilding") && mended.column("length") == json!([8]));
    assert_eq!(
        (run_in(cache.path(), "tables|remove|--all", "").status, files(&cache, "taquin").len()),
        (Some(0), 0)
    );
}

#[test]
fn an_easy_board_gets_no_table_and_a_bad_cache_costs_only_a_warning() {
    let cache = tempdir().unwrap();
    assert_eq!(
        run_in(cache.path(), "solve|5 1 3 4/9 2 7 8/0 6 11 12/13 10 14 15", "").status,
        Some(0)
    );
    assert_eq!(fs::read_dir(&cache).unwrap().count(), 0);
    fs::write(cache.path().join("file"), "").unwrap();
    let run =
        run_in(&cache.path().join("file"), &format!("solve|{HARD}|--heuristic|pdb:1,2,3"), "");
    assert!(run.status == Some(0) && run.err.contains("could not be saved"), "{}", run.err);
}

/// Users' files must stay valid, so a table's file name fixes every byte of it.
#[test]
fn stored_tables_keep_their_names_and_checksums() {
    let cache = tempfile::tempdir().unwrap();
    for heuristic in ["pdb-small", "pdb:1,2,4", "pdb:1,2,4|--moves|U,R,DL", "pdb-max:2,3"] {
        run_in(cache.path(), &format!("tables|build|--size|3x3|--heuristic|{heuristic}"), "");
    }
    for (name, checksum) in [
        ("3x3-additive-bytes-moves-4f6bb61cea75fff5.taquin", 0x877f83bd98d1b82a),
        ("3x3-additive-bytes-moves-b0dd88b9573dea3b.taquin", 0xcbe7f730ed1f4e3d),
        ("3x3-all-moves-bytes-e5ea76e36e9ba84b.taquin", 0x36c3a95196460e0d),
        ("3x3-automaton-moves-u-05eb8accd37fb86f.taquin", 0x7cd132427a5d41bd),
        ("3x3-zero-aware-bits-13a8fcd8227790b2.taquin", 0x35ca1d392df37123),
        ("3x3-zero-aware-bits-5f5077605a08c686.taquin", 0x3782da9fd2c3fbdf),
    ] {
        let file = std::fs::read(cache.path().join(name)).unwrap();
        assert_eq!(u64::from_le_bytes(*file.last_chunk().unwrap()), checksum, "{name}");
    }
}

#[test]
fn a_deadline_covers_tables_and_the_whole_batch() {
    let cache = tempdir().unwrap();
    // These tables take many seconds to build, and a time limit would wait for them.
    let arguments = "solve|--suite|korf-felner50|--heuristic|pdb-6-6-6-6|--deadline|0.2|--json";
    let stopped = run_in(cache.path(), &format!("{arguments}|--algorithm|ida|--threads|1"), "");
    assert_eq!((stopped.status, stopped.column("status")), (Some(3), json!(["stopped"])));
    assert!(stopped.json()[0]["stop"].as_str().unwrap().contains("deadline"));

    let cube =
        run_in(cache.path(), "cube|solve|--suite|korf10|--algorithm|ida|--deadline|0|--json", "");
    assert_eq!((cube.status, cube.column("status")), (Some(3), json!(["stopped"])));

    let in_time = run(&format!("solve|{HARD}|--deadline|600|--json"), "");
    assert_eq!((in_time.status, in_time.column("length")), (Some(0), json!([31])));
}
