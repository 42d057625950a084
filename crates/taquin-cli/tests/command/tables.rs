//! The cache's limit.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::running::*;

#[test]
fn the_limit_drops_only_tables_that_nobody_asked_for() {
    let folder = tempdir().unwrap();
    let limited = |limit: &str, arguments: &str| {
        let mut command = command(folder.path(), arguments);
        command.env("TAQUIN_CACHE_LIMIT", limit);
        finish(command, "")
    };
    let unasked = || limited("", "tables|list|--json").column("unasked");
    let solve =
        "puzzle|solve|--name|topspin:16,4|5 8 2 4 3 6 1 10 9 7 11 12 14 13 16 15|--threads|1";
    limited("0", &format!("solve|{HARD}|--heuristic|pdb:1,2,3"));
    assert_eq!(unasked(), json!([false]));

    assert_eq!(limited("", solve).status, Some(0));
    let files = unasked().as_array().unwrap().clone();
    assert!(files.contains(&json!(true)));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), files.len(), "a lock file is left");
    assert_eq!(limited("0", solve).status, Some(0));
    assert_eq!(unasked(), json!([false]));

    let refused = limited("2G", solve);
    assert!(refused.status == Some(2) && refused.err.contains("TAQUIN_CACHE_LIMIT"));
}
