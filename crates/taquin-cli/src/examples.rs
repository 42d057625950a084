//! The examples that each command's help begins with.

/// Each command, with the arguments of its examples.
const EXAMPLES: [(&str, &[&str]); 13] = [
    (
        "",
        &[
            r#"solve "8 6 7/2 5 4/3 0 1""#,
            "solve boards.txt --time-limit 10",
            "scramble --size 4x4 --level medium --seed random",
            r#"cube solve "R U R' F2""#,
            "compare --suite korf100 --heuristic pdb-small --heuristic walking-distance",
        ],
    ),
    (
        "solve",
        &[
            r#"solve "8 6 7/2 5 4/3 0 1""#,
            r#"solve "1 2 3/4 0 6/7 5 8" --letters tile --show boards"#,
            "solve boards.txt --goal snail --time-limit 10 --json",
        ],
    ),
    ("check", &[r#"check "1 2 3/4 0 6/7 5 8" "D R" --optimal"#]),
    (
        "scramble",
        &[
            "scramble --size 4x4 --count 10 --seed random",
            "scramble --size 6x6 --level easy",
            "scramble --size 4x4 --distance 20-30",
        ],
    ),
    (
        "compare",
        &[
            "compare --suite korf100 --heuristic pdb-small --heuristic walking-distance",
            "compare boards.txt --algorithm weighted-astar --weight 1.5,2,3 --csv results.csv",
            "compare --cube scrambles.txt --algorithm ida --algorithm two-phase",
            "compare --definition 2x2x2.tws scrambles.txt --algorithm ida --algorithm astar",
        ],
    ),
    ("predict", &["predict --size 3x3 --heuristic manhattan"]),
    ("explore", &["explore --size 3x3"]),
    ("move-sets", &["move-sets --json"]),
    ("pathology", &["pathology --moves U,D,L,R,UL --depth 5"]),
    (
        "cube",
        &[
            r#"cube solve "R U R' F2""#,
            "cube solve scrambles.txt --algorithm two-phase",
            "cube scramble --count 5 --seed random",
        ],
    ),
    (
        "puzzle",
        &[
            r#"puzzle solve --name pancake:5 "3 1 5 2 4""#,
            "puzzle solve --definition puzzle.tws scrambles.txt",
            "puzzle explore --name topspin:8,4",
            "puzzle info --name burnt-pancake:6",
        ],
    ),
    (
        "tables",
        &[
            "tables build --size 4x4 --heuristic pdb-large",
            "tables choose --size 4x4 --memory 40",
            "tables list",
            "tables verify",
            "tables remove --all",
        ],
    ),
    ("completions", &["completions bash", "completions fish"]),
];

/// `command`, with examples before its help and its subcommands'.
pub(crate) fn with_examples(command: clap::Command) -> clap::Command {
    let examples_of =
        |name: &str| EXAMPLES.iter().find(|it| it.0 == name).map_or(&[][..], |it| it.1);
    let command = command.mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        let command = command.mut_subcommands(|inner| {
            let prefix = format!("{name} {}", inner.get_name());
            begun_with(inner, examples_of(&name), &prefix)
        });
        begun_with(command, examples_of(&name), "")
    });
    begun_with(command, examples_of(""), "")
}

fn begun_with(command: clap::Command, examples: &[&str], prefix: &str) -> clap::Command {
    let examples = examples.iter().filter(|example| example.starts_with(prefix));
    let lines: String = examples.map(|example| format!("\n  taquin {example}")).collect();
    command.before_help(format!("Examples:{lines}"))
}
