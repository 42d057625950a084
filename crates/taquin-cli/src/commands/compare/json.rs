//! A run as a line of JSON.

use serde_json::{Value, json};
use taquin::compare::Row;
use taquin::{Iteration, Outcome};

use crate::exit::Failure;
use crate::output::{OfBoard, Solved};
use crate::start::Start;
use crate::terminal::Terminal;

/// Prints the `outcome` of the run in `row`, with its moves as `name` writes them.
pub(super) fn print_run<M: Copy>(
    row: &Row,
    outcome: &Outcome<M>,
    name: &dyn Fn(M) -> String,
    start: Start,
    of_board: Option<OfBoard<'_>>,
    terminal: &Terminal,
) -> Result<(), Failure> {
    let solved = Solved { id: &row.id, outcome, name, all: false, of_board };
    let mut object = solved.json();
    start.add_to(&mut object.fields);
    add_contestant(&mut object.fields, row);
    terminal.print(|| object, String::new)
}

fn add_contestant(object: &mut Value, row: &Row) {
    let iteration = |it: &Iteration| {
        json!({
            "bound": it.bound,
            "generated": it.generated,
            "expanded": it.expanded,
            "generated_in_dives": it.generated_in_dives,
            "complete": it.is_complete,
        })
    };
    object["algorithm"] = row.algorithm.as_str().into();
    object["heuristic"] = row.heuristic.as_str().into();
    object["settings"] = row.settings.as_str().into();
    object["contestant_name"] = row.contestant_name.as_deref().into();
    object["evaluations"] = row.evaluations.into();
    object["evaluation_calls"] = row.evaluation_calls.into();
    object["evaluation_seconds"] = row.evaluation_seconds.into();
    object["iterations"] = row.iterations.iter().map(iteration).collect();
}

/// A file has no moves.
pub(super) fn merged_json(row: &Row) -> Value {
    let mut object = json!({
        "id": row.id, "status": row.status(),
        "length": row.length, "cost": row.cost, "optimal": row.is_optimal(), "lower_bound": row.lower_bound, "generated": row.generated,
        "expanded": row.expanded, "seconds": row.seconds,
    });
    add_contestant(&mut object, row);
    object
}
