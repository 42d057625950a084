//! Labels for many states, on all of a solver's threads.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::ControlFlow;

use taquin_core::{Control, Cost, Error, Predecessors, Stop, parallel};
use taquin_solving::{Solvable, Solve, solve_in_order};

use super::proofs::{Proved, Prover};
use super::{Labelled, MoveCosts, NoLabel, Walk, Walks};

/// For each state, its label or why it has none.
type Labels<T> = Vec<Result<T, NoLabel>>;

type LabelOf<S> = Labelled<<S as Solve>::Start, <S as Solve>::Move>;

/// The labels of the ends of some walks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LabelledWalks<S, M> {
    /// One for each walk.
    pub labels: Vec<Labelled<S, M>>,
    /// The [length](Walk::length) of each.
    pub lengths: Vec<usize>,
}

impl Walks {
    /// Makes the walks in `space`, and has `solver` prove the [`labels`] of their ends.
    ///
    /// All are exact: a limit that stops any search is an error. So is a walk that does not lead back to
    /// the solver's goal by moves that it allows.
    pub fn labelled<P, S>(
        &self,
        space: &P,
        solver: &S,
        control: &Control,
    ) -> Result<LabelledWalks<S::Start, S::Move>, Error>
    where
        P: Predecessors<State = S::Start, Move = S::Move> + Sync,
        S: Solve<Start: Hash, Move: Sync, Puzzle: MoveCosts>,
    {
        solver.engine().puzzle().check_move_costs()?;
        let threads = solver.engine().options().threads;
        let walks = parallel::at_most(threads, || self.generate(space, control))?;
        let labels = of_walks(solver, &walks, control, |prover, state, known| {
            Ok(prover.labelled(state, known)??)
        })?;
        Ok(LabelledWalks { labels, lengths: walks.iter().map(Walk::length).collect() })
    }
}

/// The exact distance of each of `states`, or why it is not known.
///
/// The searches are the engine's, even if a tile solver names another algorithm, and equal states share one. The limits
/// apply to each search. After a cancel or the deadline, the states that are left have no label.
pub fn distances<S: Solve<Start: Hash, Move: Sync>>(
    solver: &S,
    states: &[S::Start],
    control: &Control,
) -> Result<Labels<Cost>, Error> {
    of_states(solver, states, control, |prover, state| {
        Ok(prover.solution(state, None)?.map(|solution| solution.cost()))
    })
}

/// As [`distances`], with the optimal moves too. Each move but one takes a search of its own.
pub fn labels<S: Solve<Start: Hash, Move: Sync, Puzzle: MoveCosts>>(
    solver: &S,
    states: &[S::Start],
    control: &Control,
) -> Result<Labels<LabelOf<S>>, Error> {
    solver.engine().puzzle().check_move_costs()?;
    of_states(solver, states, control, |prover, state| prover.labelled(state, None))
}

/// The exact distance of the end of each of `walks`. It is quicker than [`distances`], since each search has
/// a solution to beat. A limit that stops any search is an error.
pub fn distances_of_walks<S: Solve<Start: Hash, Move: Sync>>(
    solver: &S,
    walks: &[Walk<S::Start, S::Move>],
    control: &Control,
) -> Result<Vec<Cost>, Error> {
    of_walks(solver, walks, control, |prover, state, known| {
        Ok(prover.solution(state, known)??.cost())
    })
}

fn of_states<S: Solve<Start: Hash, Move: Sync>, T: Clone + Send>(
    solver: &S,
    states: &[S::Start],
    control: &Control,
    prove: impl Fn(&Prover<S::Puzzle>, &S::Start) -> Proved<T> + Sync,
) -> Result<Labels<T>, Error> {
    let jobs = states.iter().map(|state| (state, None));
    let labels = each_once(solver, jobs, control, |prover, state, _| prove(prover, state))?;
    Ok(labels.map(|label| label.unwrap_or_else(|stop| Err(NoLabel::Stopped(stop)))).collect())
}

fn of_walks<S: Solve<Start: Hash, Move: Sync>, T: Clone + Send>(
    solver: &S,
    walks: &[Walk<S::Start, S::Move>],
    control: &Control,
    prove: impl Fn(&Prover<S::Puzzle>, &S::Start, Option<&[S::Move]>) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let jobs = walks.iter().map(|walk| (&walk.state, Some(&walk.solution[..])));
    each_once(solver, jobs, control, prove)?.collect::<Result<_, _>>().map_err(Error::Stopped)
}

/// What `prove` says of each of `jobs`, which are states with perhaps a solution; or else the interruption
/// that came first. Of equal states it is given only one, with the shortest solution.
fn each_once<'a, S: Solve<Start: Hash, Move: Sync>, T: Clone + Send>(
    solver: &S,
    jobs: impl Iterator<Item = (&'a S::Start, Option<&'a [S::Move]>)>,
    control: &Control,
    prove: impl Fn(&Prover<S::Puzzle>, &S::Start, Option<&[S::Move]>) -> Result<T, Error> + Sync,
) -> Result<impl Iterator<Item = Result<T, Stop>>, Error> {
    let engine = solver.engine();
    let prover = Prover::new(engine, control)?;
    let mut distinct = Vec::new();
    let mut place_of = HashMap::new();
    let mut places = Vec::new();
    for (state, known) in jobs {
        // To sort out millions of states takes seconds. The first is searched whatever happens.
        if !places.is_empty() && control.is_interrupted() {
            places.push(usize::MAX);
            continue;
        }
        let place = *place_of.entry(state).or_insert(distinct.len());
        if place == distinct.len() {
            engine.puzzle().check_start(state)?;
            distinct.push((state, known));
        } else if known.map(<[_]>::len) < distinct[place].1.map(<[_]>::len) {
            distinct[place].1 = known;
        }
        places.push(place);
    }

    let mut proved = Vec::with_capacity(distinct.len());
    let prove = |&(state, known): &_| prove(&prover, state, known);
    solve_in_order(&distinct, engine.options().threads, control, prove, |_, label| {
        proved.push(label);
        ControlFlow::Continue(())
    })?;
    let stop = control.interruption().unwrap_or(Stop::GaveUp);
    Ok(places.into_iter().map(move |place| proved.get(place).cloned().ok_or(stop)))
}
