//! Batches of states as flat arrays, with a row for each.
//!
//! The numbers may be of any type that holds the puzzle's values, such as `u8`, `i64` or `f32`. The caller
//! owns the arrays, so that one can be used again, or belong to another language.

use std::any::type_name;
use std::borrow::Borrow;
use std::fmt::Display;

use taquin_core::parallel::{self, Workers};
use taquin_core::{Control, Encodable, Error};

/// A thread's job is to write about this many numbers.
const JOB_NUMBERS: usize = 1 << 16;
/// Children are converted to the array's type about so many numbers at a time. A vector load of numbers that
/// were only just stored one by one would stall.
const GROUP_NUMBERS: usize = 1 << 11;

/// Writes the row of each of `states` into `rows`, an array of `[states, row_len]`. It uses all cores.
pub fn write_rows<P, N>(space: &P, states: &[P::State], rows: &mut [N]) -> Result<(), Error>
where
    P: Encodable<State: Sync> + Sync,
    N: TryFrom<u16> + Default + Send,
{
    let (len, values) = (space.row_len(), space.value_count());
    check_type::<N>(space)?;
    check_size("rows", rows.len(), &[states.len(), len])?;
    let per_job = JOB_NUMBERS.div_ceil(len.max(1));
    let jobs = states.chunks(per_job).zip(rows.chunks_mut(per_job * len.max(1)));
    share(jobs.enumerate(), |(job, (states, rows))| {
        let mut own = vec![0; len];
        for ((index, state), row) in (job * per_job..).zip(states).zip(rows.chunks_exact_mut(len)) {
            encode(space, (index, state), &mut own, values)?;
            convert(&own, row);
        }
        Ok(())
    })
}

/// Writes the children of `states` into `children`, an array of `[states, moves, row_len]`, and whether each
/// move is legal into `is_legal`, an array of `[states, moves]`. It uses all cores.
///
/// The moves are [`Encodable::all_moves`]. One that is not legal gets its parent's row, so that every row
/// is a state.
pub fn write_children<P, N>(
    space: &P,
    states: &[P::State],
    children: &mut [N],
    is_legal: &mut [bool],
) -> Result<(), Error>
where
    P: Encodable<State: Sync, Move: Sync> + Sync,
    N: TryFrom<u16> + Default + Send,
{
    let values = space.value_count();
    write_children_of(space, states.len(), children, is_legal, &Control::new(), |index, row| {
        encode(space, (index, &states[index]), row, values).map(|()| &states[index])
    })
}

/// [`read_rows`] and then [`write_children`], but quicker, since it keeps no states.
pub fn write_children_of_rows<P, N>(
    space: &P,
    rows: &[N],
    children: &mut [N],
    is_legal: &mut [bool],
    control: &Control,
) -> Result<(), Error>
where
    P: Encodable<Move: Sync> + Sync,
    N: TryFrom<u16> + TryInto<u16> + Default + Copy + Display + Send + Sync,
{
    let count = count_rows(space, rows)?;
    write_children_of(space, count, children, is_legal, control, |index, row| {
        decode(space, index, &rows[index * row.len()..][..row.len()], row)
    })
}

/// Expands `count` states. `parent` gives the state with an index, and writes its row.
fn write_children_of<P, N, S>(
    space: &P,
    count: usize,
    children: &mut [N],
    is_legal: &mut [bool],
    control: &Control,
    parent: impl Fn(usize, &mut [u16]) -> Result<S, Error> + Sync,
) -> Result<(), Error>
where
    P: Encodable<Move: Sync> + Sync,
    N: TryFrom<u16> + Default + Send,
    S: Borrow<P::State>,
{
    let (moves, len) = (Vec::from_iter(space.all_moves()), space.row_len());
    check_type::<N>(space)?;
    check_size("children", children.len(), &[count, moves.len(), len])?;
    check_size("legal moves", is_legal.len(), &[count, moves.len()])?;
    let per_state = moves.len() * len;
    if per_state == 0 {
        return Ok(());
    }
    let [per_job, per_group] = [JOB_NUMBERS, GROUP_NUMBERS].map(|it| it.div_ceil(per_state));
    let arrays =
        children.chunks_mut(per_job * per_state).zip(is_legal.chunks_mut(per_job * moves.len()));
    share(arrays.enumerate(), |(job, (children, is_legal))| {
        control.check_interruption().map_err(Error::Stopped)?;
        let mut own = vec![0; per_group * per_state];
        let mut parents = (job * per_job..).zip(is_legal.chunks_exact_mut(moves.len()));
        for group in children.chunks_mut(own.len()) {
            for (own, (index, is_legal)) in
                own[..group.len()].chunks_exact_mut(per_state).zip(&mut parents)
            {
                let state = parent(index, &mut own[..len])?;
                expand(space, state.borrow(), &moves, own, is_legal)?;
            }
            convert(&own, group);
        }
        Ok(())
    })
}

/// Writes the row of the child of `state` by each of `moves`. The first comes in as the row of `state`.
#[inline]
fn expand<P: Encodable>(
    space: &P,
    state: &P::State,
    moves: &[P::Move],
    children: &mut [u16],
    is_legal: &mut [bool],
) -> Result<(), Error> {
    let len = space.row_len();
    let (first, others) = children.split_at_mut(len);
    others.chunks_exact_mut(len).for_each(|row| row.copy_from_slice(first));
    let mut legal = space.moves(state).peekable();
    for ((mv, row), is_legal) in moves.iter().zip(children.chunks_exact_mut(len)).zip(is_legal) {
        *is_legal = legal.next_if_eq(mv).is_some();
        if *is_legal {
            space.apply_to_row(state, *mv, row);
        }
    }
    let unlisted = "a legal move is not among all_moves, or is in another order there";
    legal.next().map_or(Ok(()), |_| Err(Error::Mismatch(unlisted.into())))
}

/// The states of `rows`, an array of `[states, row_len]`. An error names the first that is none, counted
/// from 0. It uses all cores, and obeys a cancel and the deadline.
pub fn read_rows<P, N>(space: &P, rows: &[N], control: &Control) -> Result<Vec<P::State>, Error>
where
    P: Encodable<State: Send> + Sync,
    N: TryInto<u16> + Copy + Display + Sync,
{
    let (count, len) = (count_rows(space, rows)?, space.row_len().max(1));
    let per_job = JOB_NUMBERS.div_ceil(len);
    let read = |(job, rows): (usize, &[N])| {
        control.check_interruption().map_err(Error::Stopped)?;
        let mut own = vec![0; len];
        let read_one = |(row, index)| decode(space, index, row, &mut own);
        rows.chunks_exact(len).zip(job * per_job..).map(read_one).collect::<Result<Vec<_>, _>>()
    };
    let mut states = Vec::with_capacity(count);
    let mut result = Ok(());
    parallel::map_in_order(Workers::Idle, rows.chunks(per_job * len).enumerate(), read, |read| {
        result = read.map(|read| states.extend(read));
        result.is_ok()
    });
    result.map(|()| states)
}

fn count_rows<N>(space: &impl Encodable, rows: &[N]) -> Result<usize, Error> {
    let (found, len) = (rows.len(), space.row_len().max(1));
    let partial = || Error::Mismatch(format!("{found} numbers are no whole rows of {len}"));
    found.is_multiple_of(len).then_some(found / len).ok_or_else(partial)
}

/// The state of `row`, which has this `index` in its array. It leaves a copy of the row in `own`.
#[inline]
fn decode<P: Encodable, N: TryInto<u16> + Copy + Display>(
    space: &P,
    index: usize,
    row: &[N],
    own: &mut [u16],
) -> Result<P::State, Error> {
    let blame = |fault: &dyn Display| Error::Input(format!("row {index}: {fault}").into());
    // With no early exit, this loop takes vectors.
    let pairs = own.iter_mut().zip(row);
    let fit = pairs.fold(true, |fit, (place, &number)| {
        let converted = number.try_into().ok();
        *place = converted.unwrap_or(0);
        fit & converted.is_some()
    });
    if !fit && let Some(number) = row.iter().find(|&&number| number.try_into().is_err()) {
        return Err(blame(&format_args!("no piece has the number {number}")));
    }
    space.decode(own).map_err(|fault| blame(&fault))
}

/// Does `jobs` on all cores. The error is that of the first to fail. A single job wakes no other thread.
fn share<I: ExactSizeIterator + Send>(
    mut jobs: I,
    work: impl Fn(I::Item) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    if jobs.len() <= 1 {
        return jobs.try_for_each(work);
    }
    let mut result = Ok(());
    parallel::map_in_order(Workers::Idle, jobs, work, |done| {
        result = done;
        result.is_ok()
    });
    result
}

#[inline]
fn convert<N: TryFrom<u16> + Default>(values: &[u16], numbers: &mut [N]) {
    let pairs = numbers.iter_mut().zip(values);
    pairs.for_each(|(number, &value)| *number = N::try_from(value).unwrap_or_default());
}

fn check_type<N: TryFrom<u16>>(space: &impl Encodable) -> Result<(), Error> {
    let most = space.value_count().saturating_sub(1);
    match u16::try_from(most).is_ok_and(|most| N::try_from(most).is_ok()) {
        true => Ok(()),
        false => Err(Error::Range(format!(
            "the puzzle's numbers go up to {most}, which {} cannot hold",
            type_name::<N>()
        ))),
    }
}

fn check_size(name: &str, found: usize, shape: &[usize]) -> Result<(), Error> {
    match shape.iter().try_fold(1, |size, &side| side.checked_mul(size)) == Some(found) {
        true => Ok(()),
        false => Err(Error::Mismatch(format!(
            "the array of {name} must have the shape {shape:?}, but it has {found} places"
        ))),
    }
}

/// Writes the row of `state`, unless that is not made of the puzzle's so many `values`.
#[inline]
fn encode<P: Encodable>(
    space: &P,
    (index, state): (usize, &P::State),
    row: &mut [u16],
    values: usize,
) -> Result<(), Error> {
    let is_own = space.has_state(state) && {
        space.encode(state, row);
        row.iter().copied().max().is_none_or(|most| usize::from(most) < values)
    };
    let foreign =
        || Error::Mismatch(format!("row {index}: the state's pieces are not of this puzzle"));
    is_own.then_some(()).ok_or_else(foreign)
}
