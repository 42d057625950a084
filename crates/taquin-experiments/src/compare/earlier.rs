//! Fitting a comparison to the rows of an earlier one.

use taquin_core::{Control, Error, StateSpace};

use super::contestant::Contestant;
use super::{Problem, Row, settings_text};

/// The number of each contestant: the one that it has in `rows`, or else the first that is free.
pub(super) fn numbers<P: StateSpace>(contestants: &[Contestant<'_, P>], rows: &[Row]) -> Vec<u64> {
    let mut free = (1..).filter(|&number| rows.iter().all(|row| row.contestant != number));
    let number = |contestant: &Contestant<'_, P>| {
        let known = rows.iter().find(|row| contestant.made(row)).map(|row| row.contestant);
        known.or_else(|| free.next())
    };
    contestants.iter().filter_map(number).collect()
}

/// Refuses a `row` that cannot stand beside the runs of `contestants`.
pub(super) fn check<P: StateSpace>(
    row: &Row,
    contestants: &[Contestant<'_, P>],
    problems: &[Problem<P>],
    control: &Control,
) -> Result<(), Error> {
    let difference = other_limits(row, control)
        .or_else(|| other_problem(row, problems))
        .or_else(|| contestants.iter().find_map(|contestant| other_moves(row, contestant)))
        .or_else(|| contestants.iter().find_map(|contestant| other_name(row, contestant)));
    let Some(difference) = difference else { return Ok(()) };
    Err(Error::Mismatch(format!("the earlier rows are from another comparison: {difference}")))
}

fn other_limits(row: &Row, control: &Control) -> Option<String> {
    let theirs = settings_text::limits(&row.settings).join(" ");
    let ours = settings_text::write("", control);
    let shown =
        |limits: &str| if limits.is_empty() { "none".into() } else { format!("{limits:?}") };
    (theirs != ours)
        .then(|| format!("the limits were {}, and are {}", shown(&theirs), shown(&ours)))
}

fn other_problem<P: StateSpace>(row: &Row, problems: &[Problem<P>]) -> Option<String> {
    fn agree<T: PartialEq>(theirs: &Option<T>, ours: &Option<T>) -> bool {
        theirs.is_none() || ours.is_none() || theirs == ours
    }
    let is_same = |problem: &Problem<P>| {
        problem.id.trim() == row.id.trim()
            && agree(&row.inversions, &problem.inversions)
            && agree(&row.fingerprint, &problem.fingerprint)
    };
    let problem = problems.get((row.problem as usize).wrapping_sub(1));
    (!problem.is_some_and(is_same))
        .then(|| format!("problem {}, {:?}, is not the same", row.problem, row.id))
}

fn other_moves<P: StateSpace>(row: &Row, contestant: &Contestant<'_, P>) -> Option<String> {
    let theirs = settings_text::moves(&row.settings)?;
    let ours = settings_text::moves(&contestant.options)?;
    (theirs != ours).then(|| format!("they have {theirs:?}, and this one has {ours:?}"))
}

fn other_name<P: StateSpace>(row: &Row, contestant: &Contestant<'_, P>) -> Option<String> {
    let theirs = row.contestant_name.as_deref()?;
    let ours = contestant.name.as_deref()?;
    let number = row.contestant;
    match (contestant.made(row), theirs == ours) {
        (true, false) => Some(format!("contestant {number} was {theirs:?}, not {ours:?}")),
        (false, true) => Some(format!("another contestant has the name {ours:?} there")),
        _ => None,
    }
}
