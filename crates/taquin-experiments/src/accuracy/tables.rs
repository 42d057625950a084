//! Rows of accuracy, laid out as a table.

use super::row::AccuracyRow;
use crate::table::{Cell, Table};

/// A column's name in CSV, its heading elsewhere, and how to read it from a row.
type Figure = (&'static str, &'static str, fn(&AccuracyRow) -> Cell);

const FIGURES: [Figure; 8] = [
    ("states", "states", |row| Cell::Count(row.states)),
    ("mean_value", "value", |row| Cell::Number(row.mean_value)),
    ("mean_error", "error", |row| Cell::Number(row.mean_error)),
    ("mean_absolute_error", "absolute error", |row| Cell::Number(row.mean_absolute_error)),
    ("overestimate_share", "overestimates", |row| Cell::Number(Some(row.overestimate_share))),
    ("worst_overestimate", "worst", |row| Cell::Number(Some(row.worst_overestimate))),
    ("optimal_move_share", "optimal moves", |row| Cell::Number(row.optimal_move_share)),
    // Last, since people get it only if there are some.
    ("dead_ends", "dead ends", |row| Cell::Count(row.dead_ends)),
];

pub(super) fn for_programs(rows: &[AccuracyRow]) -> Table {
    let mut table = Table::new(["heuristic", "distance"].into_iter().chain(FIGURES.map(|it| it.0)));
    for row in rows {
        let distance = row.distance.map_or(Cell::Number(None), Cell::Count);
        let keys = [Cell::Text(row.heuristic.clone()), distance];
        table.push(keys.into_iter().chain(FIGURES.map(|(.., read)| read(row))));
    }
    table
}

pub(super) fn for_people(rows: &[AccuracyRow]) -> Table {
    let has_dead_ends = rows.iter().any(|row| row.dead_ends > 0);
    let figures = &FIGURES[..FIGURES.len() - usize::from(!has_dead_ends)];
    let headings = figures.iter().map(|it| it.1);
    let mut table = Table::new(["distance", "heuristic"].into_iter().chain(headings));
    let mut rows = Vec::from_iter(rows);
    rows.sort_by_key(|row| (row.distance.is_none(), row.distance));
    for row in rows {
        let distance = row.distance.map_or(Cell::Text("all".into()), Cell::Count);
        let keys = [distance, Cell::Text(row.heuristic.clone())];
        table.push(keys.into_iter().chain(figures.iter().map(|(.., read)| read(row))));
    }
    table
}
