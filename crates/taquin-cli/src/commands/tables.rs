//! `taquin tables`.

use std::path::PathBuf;

use indicatif::HumanBytes;
use serde_json::json;
use taquin::cube::{CubeAlgorithmKind, CubeSolver, TurnMetric};
use taquin::heuristics::Partitions;
use taquin::tables::TableFile;
use taquin::text::markup::printable;
use taquin::{HeuristicKind, Shape, Solver};

use crate::arguments::mebibytes;
use crate::exit::{Exit, Failure};
use crate::ranks;
use crate::rules::Rules;
use crate::terminal::Terminal;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the cached tables
    List,
    /// Build a heuristic's tables, unless they are cached
    Build {
        /// The boards' shape
        #[arg(long, value_name = "ROWSxCOLUMNS", required_unless_present = "cube")]
        size: Option<Shape>,
        /// Build for Rubik's cube, whose --metric is half or quarter
        #[arg(long, conflicts_with_all = ["size", "goal", "moves", "costs"])]
        cube: bool,
        /// As for solve, or for cube solve; by default pdb-small
        #[arg(long)]
        heuristic: Option<String>,
        #[command(flatten)]
        for_cube: ForCube,
        /// The seed that learned is trained from; or random, to draw and print one
        #[arg(long, default_value_t = 0, value_parser = crate::arguments::seed)]
        seed: u64,
        /// Threads; 0 means one a core
        #[arg(long, default_value_t = 0)]
        threads: usize,
        #[command(flatten)]
        rules: Rules,
    },
    /// Find good zero-aware partitions for a memory budget, and print them as a heuristic
    Choose {
        /// The boards' shape
        #[arg(long, value_name = "ROWSxCOLUMNS")]
        size: Shape,
        /// The most that the tables may take
        #[arg(long, value_name = "MIB")]
        memory: f64,
        #[command(flatten)]
        rules: Rules,
    },
    /// Check every cached table against its checksum
    Verify,
    /// Delete cached tables
    Remove {
        /// Their files, as list names them
        #[arg(required_unless_present = "all")]
        files: Vec<PathBuf>,
        /// Delete them all, and any unfinished files
        #[arg(long, conflicts_with = "files")]
        all: bool,
    },
}

#[derive(clap::Args)]
pub(crate) struct ForCube {
    /// With --cube: as for cube solve
    #[arg(long, default_value_t, conflicts_with = "size")]
    algorithm: CubeAlgorithmKind,
    /// With --cube: a table of this size, instead of a named one
    #[arg(long, value_name = "MIB", value_parser = mebibytes, conflicts_with = "size")]
    table_memory: Option<u64>,
}

impl ForCube {
    fn default_heuristic(&self) -> &'static str {
        let is_chosen =
            self.algorithm == CubeAlgorithmKind::TwoPhase || self.table_memory.is_some();
        if is_chosen { "auto" } else { "pdb-small" }
    }

    fn solver(&self, metric: TurnMetric) -> CubeSolver {
        let solver = CubeSolver::new().with_algorithm(self.algorithm).with_metric(metric);
        self.table_memory.into_iter().fold(solver, CubeSolver::with_table_memory)
    }
}

fn file_name(file: &TableFile) -> String {
    printable(&file.path().file_name().unwrap_or_default().to_string_lossy())
}

fn list_unfinished(file: &TableFile, terminal: &Terminal) -> Result<(), Failure> {
    let fields = || {
        json!({
            "path": file.path().to_string_lossy(), "bytes": file.bytes(), "name": file.name(),
            "entries": null, "mean": null, "distribution": null, "unfinished": true,
        })
    };
    terminal
        .print(fields, || format!("{}: {}, unfinished", file_name(file), HumanBytes(file.bytes())))
}

fn list(file: &TableFile, terminal: &Terminal) -> Result<(), Failure> {
    let values = file.distribution().filter(|distribution| distribution.total() > 0);
    let fields = || {
        json!({
            "path": file.path().to_string_lossy(), "bytes": file.bytes(), "name": file.name(), "entries": values.map(|it| it.total()),
            "mean": values.map(|it| it.mean()), "distribution": values.map(|it| it.counts()), "unasked": file.is_unasked(),
        })
    };
    let summary = values
        .map_or(String::new(), |it| format!(", {} entries, mean {:.3}", it.total(), it.mean()));
    let name = printable(file.name().unwrap_or("damaged"));
    terminal.print(fields, || {
        format!("{}: {}{summary}\n  {name}", file_name(file), HumanBytes(file.bytes()))
    })
}

pub(crate) fn run(command: Command, terminal: &Terminal) -> Result<Exit, Failure> {
    let cache = ranks::cache();
    let mut exit = Exit::Done;
    match command {
        Command::List => {
            terminal.heading(
                &cache.folder().map_or("there is no cache folder".into(), |folder| {
                    format!("tables in {}", folder.display())
                }),
            )?;
            cache.files()?.iter().try_for_each(|file| list(file, terminal))?;
            cache
                .unfinished_files()?
                .iter()
                .try_for_each(|file| list_unfinished(file, terminal))?;
        }
        Command::Build { size, heuristic, for_cube, seed, threads, rules, .. } => {
            let heuristic = heuristic.unwrap_or(for_cube.default_heuristic().into());
            if cache.folder().is_none() {
                return Err(Failure::new("there is no cache folder; name one in TAQUIN_CACHE"));
            }
            let cache = cache.with_required_saving().with_build_threads(threads);
            terminal.catch_signals();
            match size {
                Some(shape) => {
                    let settings = rules.settings(size)?.with_cache(cache.clone()).with_seed(seed);
                    Solver::new(shape, &settings.with_heuristic(heuristic.parse()?))?
                        .prepare(&terminal.control())?
                }
                None => for_cube
                    .solver(rules.metric.as_deref().map_or(Ok(TurnMetric::Half), str::parse)?)
                    .with_heuristic(heuristic.parse()?)
                    .with_cache(cache.clone())
                    .prepare(&terminal.control())?,
            }
            if !cache.was_asked() {
                terminal.tell(&format!("note: {heuristic} has no table to save for this puzzle"));
            }
            terminal
                .print(|| json!({ "heuristic": heuristic }), || format!("{heuristic} is ready"))?;
        }
        Command::Choose { size, memory, rules } => {
            let puzzle = rules.settings(Some(size))?.puzzle(size)?;
            let partitions = Partitions::within(&puzzle, (memory * f64::from(1 << 20)) as u64)?;
            let heuristic = HeuristicKind::ZeroAware(partitions.tiles()).to_string();
            terminal.print(|| json!({ "heuristic": heuristic }), || heuristic.clone())?;
        }
        Command::Verify => {
            for file in cache.files()? {
                let fault = file.verify().err().map(|error| error.to_string());
                exit = exit.max(fault.as_ref().map_or(Exit::Done, |_| Exit::Error));
                let fields = || json!({ "path": file.path().to_string_lossy(), "ok": fault.is_none(), "error": fault });
                terminal.print(fields, || {
                    format!("{}: {}", file_name(&file), fault.as_deref().unwrap_or("ok"))
                })?;
            }
        }
        Command::Remove { files: names, all } => {
            let files = [cache.files()?, cache.unfinished_files()?].concat();
            if let Some(unknown) =
                names.iter().find(|name| !files.iter().any(|file| file.path().ends_with(name)))
            {
                return Err(Failure::in_file(unknown, "there is no such table in the cache"));
            }
            for file in files
                .into_iter()
                .filter(|file| all || names.iter().any(|name| file.path().ends_with(name)))
            {
                file.clone().remove()?;
                terminal.print(
                    || json!({ "removed": file.path().to_string_lossy() }),
                    || format!("removed {}", file_name(&file)),
                )?;
            }
        }
    }
    Ok(exit)
}
