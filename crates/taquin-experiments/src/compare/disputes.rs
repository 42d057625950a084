//! Runs that contradict each other.
//!
//! A solution has been replayed, while a bound rests on a heuristic's word. So where they clash,
//! the fault is the bound's.

use std::collections::HashMap;

use taquin_core::Cost;

use super::Row;

/// For each problem, the first run with the cheapest solution that has no fault, and its cost.
pub(super) fn cheapest(rows: &[Row]) -> HashMap<u64, (&Row, Cost)> {
    let mut cheapest = HashMap::new();
    for row in rows {
        let Some(cost) = row.trusted_cost() else { continue };
        let best = cheapest.entry(row.problem).or_insert((row, cost));
        if cost < best.1 {
            *best = (row, cost);
        }
    }
    cheapest
}

/// Gives a fault to each run whose bound another run's solution refutes.
pub(super) fn flag(rows: &mut [Row]) {
    let cheapest = cheapest(rows);
    let dispute = |row: &Row| {
        let &(winner, cost) = cheapest.get(&row.problem)?;
        let claim = match row.lower_bound {
            Some(bound) if bound <= cost => return None,
            Some(bound) if row.is_optimal() => format!("{bound} is called optimal"),
            Some(bound) => format!("the lower bound is {bound}"),
            None => "called unsolvable".into(),
        };
        let Row { contestant, algorithm, heuristic, .. } = winner;
        Some(format!(
            "{claim}, but contestant {contestant}, {algorithm} {heuristic}, \
             found a solution that costs {cost}"
        ))
    };
    let disputes: Vec<_> = rows.iter().map(dispute).collect();
    for (row, dispute) in rows.iter_mut().zip(disputes) {
        row.fault = row.fault.take().or(dispute);
    }
}
