//! Writes an algorithm that obeys the common limits, and compares it with a built-in one.

use std::collections::HashSet;

use taquin::compare::{Comparison, Problem};
use taquin::heuristics::Manhattan;
use taquin::search::Meter;
use taquin::{
    Algorithm, Control, Heuristic, Instance, Outcome, Random, Settings, Solution, StateSpace, Stop,
};

/// Always steps to the best neighbour that it has not seen.
struct HillClimbing;

/// It asks for a batch, so a network gets one call for all the children.
fn best_child<P: StateSpace>(
    space: &P,
    heuristic: &impl Heuristic<P>,
    state: &P::State,
    seen: &HashSet<P::State>,
) -> Result<(P::Move, P::State), Stop> {
    let children = space.moves(state).map(|mv| (mv, space.child(state, mv)));
    let (moves, children): (Vec<_>, Vec<_>) = children.filter(|(_, it)| !seen.contains(it)).unzip();
    let estimates = heuristic.evaluate_batch(space, &children)?;
    let best = moves.into_iter().zip(children).zip(estimates).min_by_key(|(_, it)| it.cost);
    best.map(|(child, _)| child).ok_or(Stop::GaveUp)
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for HillClimbing {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        let mut meter = Meter::start(control);
        let mut state = start.clone();
        let mut seen = HashSet::new();
        let mut moves = Vec::new();
        let mut cost = 0;
        while !space.is_goal(&state) {
            seen.insert(state.clone());
            let best = best_child(space, heuristic, &state, &seen);
            match meter.count(1, space.moves(&state).count() as u64).and(best) {
                Ok((mv, child)) => {
                    cost += space.cost(&state, mv);
                    state = child;
                    moves.push(mv);
                }
                Err(stop) => return Outcome::stopped(stop, 0, meter.counters()),
            }
        }
        Outcome::solved(Solution::new(moves, cost), 0, meter.counters())
    }
}

fn main() -> Result<(), taquin::Error> {
    let settings =
        Settings::new().with_algorithm("greedy".parse()?).with_heuristic("manhattan".parse()?);
    let puzzle = settings.puzzle("3x3".parse()?)?;
    let mut random = Random::new(0);
    let instances =
        (1..=50).map(|id| Instance::new(id.to_string(), puzzle.random_walk(30, &mut random)));
    let problems: Vec<_> =
        instances.map(|it| Problem::of_instance(&it, &settings)).collect::<Result<_, _>>()?;
    let report = Comparison::new()
        .with_built_in(&settings)?
        .with_packed("hill-climbing", HillClimbing, "manhattan", Manhattan::new(&puzzle))
        .run(&problems, &Control::new().with_node_limit(10_000), |_, _| Ok(()))?;
    println!("{report}");
    Ok(())
}
