//! What is to be solved, and whether an outcome can be right.

use taquin_board::{Board, Goal, Instance};
use taquin_core::{Cost, DEAD_END, Error, ReplayError, StateSpace, replay};
use taquin_moves::{RuledPuzzle, SlideMetric, SlidingPuzzle};
use taquin_search::Outcome;
use twox_hash::XxHash3_64;

use crate::Settings;

/// A start state with its rules, and what is known of it.
#[derive(Clone, Debug)]
pub struct Problem<P: StateSpace> {
    pub(super) id: String,
    pub(super) space: P,
    pub(super) start: P::State,
    /// A state space can test for a goal, but need not name one.
    pub(super) goal: Option<P::State>,
    pub(super) optimum: Option<Cost>,
    pub(super) inversions: Option<u64>,
    pub(super) fingerprint: Option<String>,
    /// A board's goal, with its labels.
    pub(super) whole_goal: Option<Goal>,
    pub(super) other_rules: Option<OtherRules<P>>,
}

/// The rules that judge a board's solutions, where its `space` says only which moves are legal.
#[derive(Clone, Debug)]
pub(super) struct OtherRules<P: StateSpace> {
    pub(super) puzzle: RuledPuzzle,
    replay: Replay<P>,
}

type Replay<P> = fn(
    &RuledPuzzle,
    &<P as StateSpace>::State,
    &[<P as StateSpace>::Move],
) -> Result<Cost, ReplayError>;

impl<P: StateSpace> Problem<P> {
    /// The problem of solving `start` in `space`.
    pub fn new(id: impl Into<String>, space: P, start: P::State) -> Self {
        Self {
            id: id.into(),
            space,
            start,
            goal: None,
            optimum: None,
            inversions: None,
            fingerprint: None,
            whole_goal: None,
            other_rules: None,
        }
    }

    /// The known optimal cost. Outcomes that contradict it are flagged.
    #[must_use]
    pub fn with_optimum(self, optimum: Cost) -> Self {
        Self { optimum: Some(optimum), ..self }
    }

    fn replay(&self, moves: &[P::Move]) -> Result<Cost, ReplayError> {
        match &self.other_rules {
            Some(rules) => (rules.replay)(&rules.puzzle, &self.start, moves),
            None => replay(&self.space, &self.start, moves),
        }
    }

    /// The moves of an outcome's solution, counted in the metric.
    pub(super) fn length(&self, outcome: &Outcome<P::Move>) -> Option<u64> {
        match &self.other_rules {
            Some(rules) if rules.puzzle.metric() == SlideMetric::Multi => {
                self.replay(outcome.moves()?).ok()
            }
            _ => outcome.moves().map(|moves| moves.len() as u64),
        }
    }
}

impl Problem<SlidingPuzzle> {
    /// A board's problem, under the goal that applies to it and the rules of `settings`. Its
    /// length, which is for the usual moves and costs, counts as the optimum only under those.
    pub fn of_instance(instance: &Instance, settings: &Settings) -> Result<Self, Error> {
        let board = &instance.board;
        let whole_goal = settings.labelled_goal_of(instance)?;
        let settings = settings.clone().with_goal(whole_goal.clone());
        let space = settings.plain_puzzle(board.shape())?;
        let ruled = settings.ruled_puzzle(board.shape())?;
        let is_usual = space.move_set() == taquin_moves::MoveSet::USUAL
            && settings.other_rules().next().is_none();
        let has_order = !ruled.as_ref().is_some_and(RuledPuzzle::has_alike_tiles);
        Ok(Self {
            goal: Some(space.goal().clone()),
            optimum: instance.length.filter(|_| is_usual),
            inversions: Some(board.inversions(space.goal())?).filter(|_| has_order),
            fingerprint: Some(fingerprint(board, &whole_goal, &settings)),
            whole_goal: Some(whole_goal),
            other_rules: ruled.map(|puzzle| OtherRules { puzzle, replay: RuledPuzzle::replay }),
            ..Self::new(&instance.id, space, instance.board.clone())
        })
    }
}

/// Result files hold this, so it must never change. The letter keeps it text in a spreadsheet.
fn fingerprint(start: &Board, goal: &Goal, settings: &Settings) -> String {
    let text = settings
        .other_rules()
        .fold(format!("{} > {goal}", goal.text(start)), |text, rule| text + " " + &rule);
    format!("h{:016x}", XxHash3_64::oneshot(text.as_bytes()))
}

/// What is wrong with `outcome`, if anything is.
pub(super) fn fault<P: StateSpace>(
    problem: &Problem<P>,
    outcome: &Outcome<P::Move>,
) -> Option<String> {
    for solution in outcome.solutions() {
        match problem.replay(solution.moves()) {
            Ok(cost) if cost == solution.cost() => {}
            Ok(cost) => return Some(format!("the moves cost {cost}, not {}", solution.cost())),
            Err(error) => return Some(error.to_string()),
        }
    }
    if let Some(contradiction) = outcome.contradiction() {
        return Some(contradiction.to_string());
    }
    let optimum = problem.optimum?;
    match (outcome.cost(), outcome.lower_bound()) {
        (Some(cost), _) if cost < optimum => {
            Some(format!("{cost} is below the known optimum, {optimum}"))
        }
        (_, DEAD_END) => Some(format!("called unsolvable, but the known optimum is {optimum}")),
        (_, bound) => (bound > optimum)
            .then(|| format!("the lower bound {bound} is above the known optimum, {optimum}")),
    }
}
