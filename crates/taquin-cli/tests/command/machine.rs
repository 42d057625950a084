//! Signals, and machines that grant little.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;
use tempfile::tempdir;

use crate::running::HARD;

const ENDLESS: &str = "solve --suite korf-felner50 --heuristic manhattan --threads 1 --json";

/// Runs the command after `setup`, in a shell that it replaces.
fn spawn(setup: &str, arguments: &str) -> Child {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}\nexec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_taquin")]);
    shell.stdout(Stdio::piped()).spawn().unwrap()
}

fn first_result(child: Child) -> (Option<i32>, Value) {
    let (status, result) = ending(child);
    (status.code(), result)
}

fn ending(child: Child) -> (ExitStatus, Value) {
    let output = child.wait_with_output().unwrap();
    let line = output.stdout.split(|&byte| byte == b'\n').next().unwrap();
    (output.status, serde_json::from_slice(line).unwrap())
}

/// Whether `signal` is in the set that the process's status lists as `set`.
fn has_signal(child: &Child, set: &str, signal: i32) -> bool {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix(set)).unwrap();
    status.contains("taquin")
        && u64::from_str_radix(mask.trim(), 16).unwrap() >> (signal - 1) & 1 == 1
}

fn wait_for_handler(child: &Child, signal: i32) {
    while !has_signal(child, "SigCgt:", signal) {
        thread::sleep(Duration::from_millis(2));
    }
}

fn send(child: &Child, signal: i32) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_signal_leaves_the_best_solution() {
    // These tests may themselves run under `nohup`, or in the background.
    let own_status = fs::read_to_string("/proc/self/status").unwrap();
    let ignored = own_status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    let ignored = u64::from_str_radix(ignored.trim(), 16).unwrap();
    for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGINT] {
        if ignored >> (signal - 1) & 1 == 0 {
            let child = spawn("", ENDLESS);
            wait_for_handler(&child, signal);
            send(&child, signal);
            let (status, result) = ending(child);
            // A shell's loop stops only if the command dies of the signal.
            assert_eq!((status.signal(), &result["stop"]), (Some(signal), &"cancelled".into()));
            assert!(result["length"].as_u64() >= Some(95));
        }
    }
}

#[test]
fn a_signal_saves_the_checkpoint() {
    let folder = tempdir().unwrap();
    let saving = format!("{ENDLESS} --checkpoint {}/search", folder.path().display());
    let child = spawn("", &saving);
    wait_for_handler(&child, libc::SIGTERM);
    thread::sleep(Duration::from_millis(200));
    send(&child, libc::SIGTERM);
    let (_, stopped) = first_result(child);
    let (_, resumed) = first_result(spawn("", &format!("{saving} --node-limit 0")));
    for field in ["lower_bound", "moves"] {
        assert_eq!(resumed[field], stopped[field]);
    }
}

#[test]
fn depths_are_shown_as_they_come_and_a_signal_keeps_them() {
    let mut child = spawn("", "puzzle explore --name pancake:40 --max-depth 30");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.split_whitespace().eq(["2", "1482"])));
    send(&child, libc::SIGTERM);
    assert!(lines.last().unwrap().ends_with("stopped (cancelled)"));
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let child = spawn("trap '' HUP", ENDLESS);
    wait_for_handler(&child, libc::SIGTERM);
    send(&child, libc::SIGHUP);
    let is_still_ignored = has_signal(&child, "SigIgn:", libc::SIGHUP);
    send(&child, libc::SIGTERM);
    assert!(ending(child).0.signal() == Some(libc::SIGTERM) && is_still_ignored);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_refused_allocation_stops_the_search() {
    for algorithm in ["bfs", "dfs", "astar --memory-limit 9000", "beam --beam-width 100000000"] {
        let arguments = format!(
            "compare --suite korf-felner50 --shard 1/50 --heuristic hamming --threads 1 --json --algorithm {algorithm}"
        );
        let (status, result) = first_result(spawn("ulimit -v 300000", &arguments));
        assert_eq!((status, &result["stop"]), (Some(3), &"memory limit".into()), "{algorithm}");
    }
}

#[test]
fn it_goes_on_without_threads() {
    let cache = tempdir().unwrap();
    // No thread can have so large a stack. A limit on processes would not bind the superuser.
    let setup =
        format!("export RUST_MIN_STACK={} TAQUIN_CACHE='{}'", 1u64 << 60, cache.path().display());
    for command in [
        "solve --threads 1",
        "solve --heuristic pdb-small",
        "compare --heuristic hamming --algorithm ida",
    ] {
        let (status, result) = first_result(spawn(&setup, &format!("{command} '{HARD}' --json")));
        assert_eq!((status, &result["length"]), (Some(0), &31.into()), "{command}");
    }
}

#[test]
fn a_solution_of_a_million_moves_is_printed_in_little_memory() {
    let folder = tempdir().unwrap();
    let board = folder.path().join("board").display().to_string();
    // With the names of all its moves at hand, it would need over 200 MiB.
    let setup = format!("\"$0\" scramble --size 80x80 --seed 1 >{board}\nulimit -d 60000");
    let arguments = format!("solve {board} --threads 1 --node-limit 0 --json");
    let (status, result) = first_result(spawn(&setup, &arguments));
    assert!(status == Some(0) && result["moves"].as_array().unwrap().len() > 1_000_000);
}
