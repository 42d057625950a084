//! `taquin compare`.

mod arguments;
mod contestants;
mod json;
mod outputs;
mod puzzles;

use taquin::compare::Row;
use taquin::text::markup::printable;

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
    let mut exit = if is_interrupted { Exit::Stopped } else { Exit::Done };
    for row @ Row { id, algorithm, heuristic, fault, .. } in report.rows() {
        exit = exit.max(match fault.as_deref().map(printable) {
            Some(fault) => {
                let run = format!("instance {id:?} with {algorithm:?} and {heuristic:?}");
                terminal.tell(&format!("error: {run}: {fault}"));
                Exit::Error
            }
            None if row.is_stopped() => Exit::Stopped,
            None => row.cost.map_or(Exit::NoSolution, |_| Exit::Done),
        });
    }
    written.map(|()| exit)
}
