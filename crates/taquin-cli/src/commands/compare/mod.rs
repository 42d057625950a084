//! `taquin compare`.

mod arguments;
mod contestants;
mod json;
mod outputs;
mod puzzles;

use taquin::compare::Row;

use crate::exit::{Exit, Failure};
use crate::terminal::Terminal;
pub(crate) use arguments::Arguments;

pub(crate) fn run(arguments: Arguments, terminal: &Terminal) -> Result<Exit, Failure> {
    let report = if !arguments.merge.is_empty() {
        arguments.merged(terminal)
    } else if arguments.cube {
        puzzles::cubes(&arguments, terminal)
    } else if arguments.definition.is_some() || arguments.puzzle.is_some() {
        puzzles::definition(&arguments, terminal)
    } else {
        puzzles::tiles(&arguments, terminal)
    }?;
    let is_interrupted = arguments.limits.control(terminal).is_interrupted();
    let written = arguments.outputs.write(&report, terminal);
    let exit_of = |row: &Row| match &row.fault {
        Some(fault) => {
            terminal.tell(&format!(
                "error: instance {:?} with {:?} and {:?}: {}",
                row.id,
                row.algorithm,
                row.heuristic,
                taquin::text::markup::printable(fault)
            ));
            Exit::Error
        }
        None if row.is_stopped() => Exit::Stopped,
        None => row.cost.map_or(Exit::NoSolution, |_| Exit::Done),
    };
    let interrupted = is_interrupted.then_some(Exit::Stopped);
    let exit = report.rows().iter().map(exit_of).chain(interrupted).max().unwrap_or(Exit::Done);
    written.map(|()| exit)
}
