//! Builds the npm package and the playground, and serves them.

mod build;
mod module;
mod package;
mod serve;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Builds taquin's playground, with the npm package in its folder taquin, and serves it.
#[derive(Parser)]
struct Arguments {
    /// Where the static site goes
    #[arg(long, value_name = "FOLDER", default_value = "target/playground")]
    out: PathBuf,
    /// The port on this machine; 0 takes any free one
    #[arg(long, default_value_t = 8015)]
    port: u16,
    /// Do not serve it
    #[arg(long)]
    build_only: bool,
}

fn run(arguments: &Arguments) -> Result<(), Failure> {
    build::site(&arguments.out)?;
    eprintln!("the site is in {}", arguments.out.display());
    if arguments.build_only { Ok(()) } else { serve::folder(&arguments.out, arguments.port) }
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
