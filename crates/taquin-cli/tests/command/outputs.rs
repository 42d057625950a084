//! No output destroys an input, or counts what was not proved.

use std::fs::{self, File};

use serde_json::json;
use tempfile::tempdir;

use crate::running::*;

#[test]
fn an_input_is_never_written_over() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let board = "1 2 3/4 0 6/7 5 8";
    for name in ["x.txt", "saved.part"] {
        fs::write(path(name), board).unwrap();
    }
    fs::hard_link(path("x.txt"), path("link.txt")).unwrap();
    let compare = "compare|--algorithm|astar|--algorithm|bfs";
    for arguments in [
        "solve|x.txt|--svg|x.txt",
        "solve|--file|x.txt|--svg|./x.txt",
        "solve|x.txt|--svg|link.txt",
        "solve|-|--svg|x.txt",
        "solve|x.txt|--checkpoint|x.txt",
        "solve|saved.part|--checkpoint|saved",
        &format!("{compare}|x.txt|--summary|x.txt"),
        &format!("{compare}|x.txt|--csv|x.txt"),
        &format!("{compare}|--file|link.txt|--plot-versus|x.txt"),
    ] {
        let mut command = command(&path("tables"), arguments);
        command.current_dir(folder.path()).stdin(File::open(path("x.txt")).unwrap());
        let output = command.output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(error.contains("reads that file"), "{arguments}: {error}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        for name in ["x.txt", "saved.part"] {
            assert_eq!(fs::read_to_string(path(name)).unwrap(), board);
        }
    }
}

#[test]
fn a_stopped_search_for_all_solutions_lists_no_fallback() {
    let arguments = format!("solve|{HARD}|--all|--node-limit|10");
    let result = run(&format!("{arguments}|--json"), "").json().remove(0);
    assert!(result["length"].as_u64() > Some(31));
    assert_eq!(result["solutions"], json!([]));
    assert!(run(&arguments, "").out.contains("solutions: 0"));
}

#[test]
fn a_fault_that_only_another_run_shows_is_in_the_file() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("runs.csv");
    let arguments = format!("compare|1 2 3/4 0 6/7 5 8|--resume|--csv|{}", file.display());
    run(&format!("{arguments}|--algorithm|astar"), "");
    let honest = fs::read_to_string(&file).unwrap();
    fs::write(&file, honest.replace("true,2,2,2,", "true,4,4,4,")).unwrap();
    run(&format!("{arguments}|--algorithm|astar|--algorithm|bfs"), "");
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains("4 is called optimal") && text.lines().count() == 3, "{text}");
}
