//! The examples that each command's help begins with.

/// Those of `taquin` itself.
const OVERVIEW: &[&str] = &[
    r#"solve "8 6 7/2 5 4/3 0 1""#,
    "solve boards.txt --time-limit 10",
    "scramble --size 4x4 --level medium --seed random",
    r#"cube solve "R U R' F2""#,
    "compare --suite korf100 --heuristic pdb-small --heuristic walking-distance",
];

/// A command has those that begin with its name.
const EXAMPLES: &[&str] = &[
    r#"solve "8 6 7/2 5 4/3 0 1""#,
    r#"solve "1 2 3/4 0 6/7 5 8" --letters tile --show boards"#,
    "solve boards.txt --goal snail --time-limit 10 --json",
    r#"check "1 2 3/4 0 6/7 5 8" "D R" --optimal"#,
    "scramble --size 4x4 --count 10 --seed random",
    "scramble --size 6x6 --level easy",
    "scramble --size 4x4 --distance 20-30",
    "scramble --size 4x4 --walk 1-40 --count 1000",
    "compare --suite korf100 --heuristic pdb-small --heuristic walking-distance",
    "compare boards.txt --algorithm weighted-astar --weight 1.5,2,3 --csv results.csv",
    "compare --cube scrambles.txt --algorithm ida --algorithm two-phase",
    "compare --definition 2x2x2.tws scrambles.txt --algorithm ida --algorithm astar",
    "predict --size 3x3 --heuristic manhattan",
    "explore --size 3x3",
    "move-sets --json",
    "pathology --moves U,D,L,R,UL --depth 5",
    r#"cube solve "R U R' F2""#,
    "cube solve scrambles.txt --algorithm two-phase",
    "cube scramble --count 5 --seed random",
    "cube scramble --walk 1-12 --count 1000",
    r#"puzzle solve --name pancake:5 "3 1 5 2 4""#,
    "puzzle solve --definition puzzle.tws scrambles.txt",
    "puzzle explore --name topspin:8,4",
    "puzzle explore --name pancake:20 --max-depth 3",
    "puzzle info --name burnt-pancake:6",
    "tables build --size 4x4 --heuristic pdb-large",
    "tables choose --size 4x4 --memory 40",
    "tables list",
    "tables verify",
    "tables remove --all",
    "completions bash",
    "completions fish",
];

/// `command`, with examples before its help and its subcommands'.
pub(crate) fn with_examples(command: clap::Command) -> clap::Command {
    begun_with(command, OVERVIEW, "")
}

/// `prefix` has the names that lead to `command`.
fn begun_with(command: clap::Command, examples: &[&str], prefix: &str) -> clap::Command {
    let examples = examples.iter().filter(|example| example.starts_with(prefix.trim_start()));
    let lines: String = examples.map(|example| format!("\n  taquin {example}")).collect();
    command.before_help(format!("Examples:{lines}")).mut_subcommands(|inner| {
        let prefix = format!("{prefix} {}", inner.get_name());
        begun_with(inner, EXAMPLES, &prefix)
    })
}
