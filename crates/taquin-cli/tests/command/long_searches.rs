//! `--checkpoint` and `--mpi`.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use serde_json::json;
use tempfile::tempdir;

use crate::running::{HARD, command, run, run_in};

/// Each takes a moment, and has the length beside it.
const SEARCHES: [(&str, u64); 3] = [
    ("solve|13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6|--goal|first|--heuristic|manhattan", 55),
    ("cube|solve|R U F' L2 D B' R2 U' F L", 10),
    (
        "puzzle|solve|--name|topspin:12,4|F R F R R F R' F R R R F R F R' R' F R R R R R F R' F R R F",
        27,
    ),
];

fn saving(search: &str, path: &Path) -> String {
    format!("{search}|--json|--checkpoint|{}", path.display())
}

#[test]
fn the_same_command_goes_on() {
    for (search, length) in SEARCHES {
        let folder = tempdir().unwrap();
        let arguments = saving(search, &folder.path().join("search"));
        let limited = format!("{arguments}|--node-limit|300");
        let counts = [(); 2].map(|()| {
            let result = run_in(folder.path(), &limited, "").json().remove(0);
            assert_eq!(result["optimal"], false, "{search}");
            result["generated"].as_u64().unwrap()
        });
        assert!(counts[0] < counts[1], "{search}");
        let result = run_in(folder.path(), &arguments, "").json().remove(0);
        assert_eq!((&result["length"], &result["optimal"]), (&json!(length), &json!(true)));
    }
}

#[test]
fn a_killed_command_has_saved_its_work() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("search");
    let arguments =
        saving("solve|--suite|antipodes17|--heuristic|manhattan|--algorithm|ida", &path);
    let often = format!("{arguments}|--checkpoint-every|0.01");
    let mut child = command(folder.path(), &often).spawn().unwrap();
    while !fs::read_to_string(&path).is_ok_and(|text| text.contains("\"jobs\":[[")) {
        thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = run(&format!("{arguments}|--node-limit|0"), "");
    assert!(resumed.json()[0]["generated"].as_u64() > Some(10_000));
}

#[test]
fn a_checkpoint_that_does_not_fit_is_named_and_left() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("search");
    let arguments = saving(&format!("solve|{HARD}"), &path);
    assert_eq!(run(&arguments, "").status, Some(0));
    let good = fs::read_to_string(&path).unwrap();
    for (text, options, reason) in [
        (&good[..], "|--heuristic|hamming", "another search"),
        (&good[..], "|--algorithm|astar", "auto or ida"),
        (&good[..good.len() / 2], "", "damaged"),
        (HARD, "", "not a checkpoint"),
    ] {
        fs::write(&path, text).unwrap();
        let refused = run(&format!("{arguments}{options}"), "");
        assert!(refused.status == Some(2) && refused.err.contains(reason), "{}", refused.err);
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

/// The scramble's first iteration has tens of thousands of jobs, each of which is found again by its path.
#[test]
#[ignore = "slow; CI runs it"]
fn a_cube_with_many_jobs_goes_on() {
    let folder = tempdir().unwrap();
    let search = "cube|solve|R2 U2 F2 L2 D2 B2 R2 U2 F2 D2|--metric|quarter|--table-memory|8";
    let arguments = saving(&format!("{search}|--algorithm|ida"), &folder.path().join("search"));
    let stopped = run_in(folder.path(), &format!("{arguments}|--node-limit|2000000"), "");
    assert_eq!(stopped.column("stop"), json!(["node limit"]));
    assert_eq!(run_in(folder.path(), &arguments, "").column("optimal"), json!([true]));
}

#[cfg(not(feature = "mpi"))]
#[test]
fn mpi_needs_its_feature() {
    let refused = run(&format!("solve|{HARD}|--mpi"), "");
    assert!(refused.status == Some(2) && refused.err.contains("--features mpi"));
}

#[cfg(feature = "mpi")]
mod mpi {
    use std::process::{Command, Stdio};

    use super::*;
    use crate::running::{Run, finish};

    fn launcher() -> Command {
        let mut mpirun = Command::new("mpirun");
        // The ranks talk through shared memory alone.
        mpirun.args(["--allow-run-as-root", "--oversubscribe", "--mca", "btl", "self,vader"]);
        mpirun.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        mpirun
    }

    fn mpirun(ranks: usize, cache: &Path, arguments: &str, input: &str) -> Run {
        let mut mpirun = launcher();
        mpirun.args(["-n", &ranks.to_string(), env!("CARGO_BIN_EXE_taquin")]);
        mpirun.args(arguments.split('|')).args(["--mpi", "--threads", "1"]);
        mpirun.env("TAQUIN_CACHE", cache);
        finish(mpirun, input)
    }

    #[test]
    fn a_helper_needs_neither_the_file_nor_the_name_of_the_cache() {
        let [leader, helper] = [(); 2].map(|()| tempdir().unwrap());
        let board = SEARCHES[0].0.split('|').nth(1).unwrap();
        fs::write(leader.path().join("board.txt"), board).unwrap();
        let solve = "solve board.txt --goal first --heuristic zpdb:1,2,3,4,5/6,7,8,9,10/11,12,13,14,15 --threads 1 --json --mpi";
        let mut mpirun = launcher();
        mpirun.env_remove("TAQUIN_CACHE").env("XDG_CACHE_HOME", helper.path());
        mpirun.args(["-n", "1", "-x", "TAQUIN_CACHE=tables", "--wdir"]).arg(leader.path());
        mpirun.arg(env!("CARGO_BIN_EXE_taquin")).args(solve.split(' '));
        mpirun.args([":", "-n", "1", "--wdir"]).arg(helper.path());
        mpirun.arg(env!("CARGO_BIN_EXE_taquin")).args(solve.split(' '));
        let solved = finish(mpirun, "");
        assert_eq!(solved.column("length"), json!([55]), "{}", solved.err);
        assert_eq!(fs::read_dir(helper.path()).unwrap().count(), 0);
    }

    #[test]
    fn the_launcher_of_another_library_is_refused() {
        let folder = tempdir().unwrap();
        // MPICH's launcher sets this, and Open MPI takes no notice.
        let mut alone = command(folder.path(), &format!("solve|{HARD}|--mpi"));
        alone.env("PMI_SIZE", "4").env("OMPI_MCA_btl", "self");
        let refused = finish(alone, "");
        assert!(refused.status == Some(2) && refused.err.contains("launcher"), "{}", refused.err);
    }

    #[test]
    fn a_stopped_run_goes_on_with_other_ranks() {
        for (search, length) in SEARCHES {
            let folder = tempdir().unwrap();
            let arguments = saving(search, &folder.path().join("search"));
            let stopped = mpirun(2, folder.path(), &format!("{arguments}|--node-limit|300"), "");
            assert_eq!(stopped.column("stop"), json!(["node limit"]), "{}", stopped.err);
            let last = mpirun(3, folder.path(), &arguments, "");
            assert_eq!(last.status, Some(0), "{}", last.err);
            assert_eq!(last.column("length"), json!([length]));
            assert_eq!(last.column("optimal"), json!([true]));
        }
    }

    #[test]
    fn rank_0_reads_and_prints() {
        let folder = tempdir().unwrap();
        let solved = mpirun(3, folder.path(), "solve|--file|-|--json", &format!("{HARD}\n1 2/0 3"));
        assert_eq!(solved.column("length"), json!([31, 1]), "{}", solved.err);
        let refused = mpirun(3, folder.path(), "solve|--file|-", "1 2/2 0");
        assert_eq!(refused.status, Some(2));
        assert_eq!(refused.err.matches("error").count(), 1, "{}", refused.err);
    }
}
