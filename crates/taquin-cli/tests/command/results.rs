//! Result files and tables: nothing is lost or misread.

use std::fs;
use std::io::Write;
use std::path::Path;

use serde_json::json;
use tempfile::tempdir;

use crate::running::*;

const BOARDS: &str = "id,board\nx;=1+1;,1 2/0 3\n\"two\nlines\",0 1/3 2\nc,1 2 3/4 0 6/7 5 8\n";

fn compare(file: &Path, options: &str) -> Run {
    let arguments = "compare|--file|-|--algorithm|astar|--threads|1|--json";
    run(&format!("{arguments}|--csv|{}{options}", file.display()), BOARDS)
}

fn merge(text: &str) -> Run {
    run("compare|--merge|-|--json", text)
}

#[test]
fn a_comparison_resumes_from_any_cut() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("runs.csv");
    let ids = compare(&file, "|--resume").column("id");
    let whole = fs::read_to_string(&file).unwrap();
    let row_ends: Vec<_> =
        whole.match_indices(",,h").map(|(at, _)| at + ",,h0123456789abcdef,,,\n".len()).collect();
    let inside_quotes = whole.find("two\n").unwrap() + 4;
    for cut in (0..whole.len()).step_by(13).chain([inside_quotes, whole.len() - 1, whole.len()]) {
        fs::write(&file, &whole[..cut]).unwrap();
        let lacking = row_ends.iter().filter(|&&end| end > cut).count();
        let resumed = compare(&file, "|--resume");
        assert_eq!(
            (resumed.status, resumed.json().len()),
            (Some(0), lacking),
            "{cut}: {}",
            resumed.err
        );
        assert_eq!(merge(&fs::read_to_string(&file).unwrap()).column("id"), ids);
    }
    let other = compare(&file, "|--resume|--node-limit|1000");
    assert!(other.status == Some(2) && other.err.contains("another comparison"));
    assert_eq!(fs::read_to_string(&file).unwrap(), whole);
    fs::write(&file, whole.replacen(",,,h", "cancelled,,,h", 1)).unwrap();
    assert_eq!(compare(&file, "|--resume").column("id"), json!([ids[0]]));
}

#[test]
fn another_board_or_goal_of_the_same_name_is_refused() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("runs.csv").display().to_string();
    let resumed = |rest: &str| run(&format!("compare|--resume|--csv|{file}|{rest}"), "");
    assert_eq!(resumed("1 2 3/4 5 6/7 0 8").status, Some(0));
    for other in ["1 2 3/4 5 6/0 7 8", "1 2 3/4 5 6/7 0 8|--goal|first"] {
        assert!(resumed(other).err.contains("is not the same"), "{other}");
    }
}

#[test]
fn a_run_that_was_cancelled_in_the_first_release_is_done_again() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("runs.csv");
    let header = "contestant,problem,id,algorithm,heuristic,settings,length,cost,lower_bound,generated,expanded,seconds,memory";
    fs::write(&file, format!("{header}\n1,1,1,ida,hamming,\"moves=U,D,L,R\",,,1,3,1,0.25,10\n"))
        .unwrap();
    let method = "--algorithm|ida|--heuristic|hamming|--json";
    let resumed = run(&format!("compare|1 2/0 3|{method}|--resume|--csv|{}", file.display()), "");
    assert_eq!(resumed.column("length"), json!([1]));
}

#[test]
fn an_earlier_file_is_kept() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("runs.csv");
    for number in 1..=2 {
        fs::write(&file, format!("notes {number}")).unwrap();
        assert_eq!(compare(&file, "|--resume").status, Some(2));
        let copy = format!("runs.csv.{number}.bak");
        assert!(compare(&file, "").err.contains(&copy));
        assert_eq!(
            fs::read_to_string(folder.path().join(copy)).unwrap(),
            format!("notes {number}")
        );
    }
}

#[test]
fn a_result_file_is_read_rightly_or_refused() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("runs.csv");
    compare(&file, "");
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.split([';', ',']).all(|cell| !cell.starts_with('=')));
    assert_eq!(merge(&text).column("id")[0], "x;=1+1;");
    let respelled = merge(&text.replacen("lower_bound", "Lower Bound", 1));
    assert_eq!(respelled.column("lower_bound"), json!([1, 2, 2]));
    for (faulty, cause) in [
        (text.replacen("lower_bound", "bound", 1), "lower_bound is missing"),
        (text.replacen("fault", "error", 1), "fault is missing"),
        (text[..text.len() - 25].to_owned(), "cut short"),
    ] {
        let run = merge(&faulty);
        assert!(run.status == Some(2) && run.err.contains(cause), "{}", run.err);
    }
}

/// The exit status when nobody reads the output.
fn unread(cache: &Path, arguments: &str, input: &str) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut child = command(cache, arguments).stdout(writer).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait().unwrap().code()
}

#[test]
fn a_closed_pipe_hides_no_failure_and_cuts_no_file() {
    let folder = tempdir().unwrap();
    let cache = folder.path();
    assert_eq!(unread(cache, "solve|2 1/3 0", ""), Some(1));
    assert_eq!(unread(cache, "solve|--file|-", "1 2/0 3\n2 1/3 0"), Some(3));
    assert_eq!(unread(cache, "check|1 2/0 3|U", ""), Some(1));
    assert_eq!(unread(cache, "cube|solve|--suite|korf10|--node-limit|10", ""), Some(3));
    assert_eq!(unread(cache, "compare|--file|-|--json", "board,length\n1 2/0 3,3\n"), Some(2));

    let [csv, svg] = ["runs.csv", "runs.svg"].map(|name| cache.join(name).display().to_string());
    assert_eq!(
        unread(cache, &format!("compare|--file|-|--json|--csv|{csv}|--plot|{svg}"), BOARDS),
        Some(0)
    );
    assert_eq!(merge(&fs::read_to_string(csv).unwrap()).json().len(), 3);
    assert!(fs::read_to_string(svg).unwrap().contains("</svg>"));

    assert!(run_in(cache, "tables|build|--size|3x3|--heuristic|auto", "").err.contains("no table"));
    run_in(cache, "tables|build|--size|3x3|--heuristic|pdb:1/2,3/4,5,6", "");
    let paths = run_in(cache, "tables|list|--json", "").column("path");
    fs::write(paths[2].as_str().unwrap(), "damaged").unwrap();
    assert_eq!(unread(cache, "tables|verify", ""), Some(2));
    assert_eq!(unread(cache, "tables|remove|--all", ""), Some(0));
    assert_eq!(run_in(cache, "tables|list|--json", "").out, "");
}

#[test]
fn a_build_must_save_and_leftovers_can_be_removed() {
    let cache = tempdir().unwrap();
    let foreign = cache.path().join("download.part");
    fs::write(&foreign, "").unwrap();
    let unsaved = run_in(&foreign, "tables|build|--size|3x3|--heuristic|pdb:1,2", "");
    assert!(unsaved.status == Some(2) && unsaved.err.contains("could not be saved"));

    fs::write(cache.path().join("3x3-0123456789abcdef.Xy12Zq.part"), "TAQUINTB").unwrap();
    assert_eq!(run_in(cache.path(), "tables|list|--json", "").column("unfinished"), json!([true]));
    assert_eq!(run_in(cache.path(), "tables|remove|--all|--json", "").json().len(), 1);
    assert!(foreign.exists() && fs::read_dir(&cache).unwrap().count() == 1);
}

#[test]
fn a_long_walk_obeys_the_limits() {
    for limit in ["--time-limit|0.05", "--deadline|0.05", "--node-limit|100000"] {
        assert_eq!(
            run(&format!("scramble|--size|4x4|--walk|10000000000000|{limit}"), "").status,
            Some(3)
        );
    }
}
