//! The settings that say which puzzle is solved and how, and their words in files.

use taquin_board::{Goal, Shape};
use taquin_core::Error;
use taquin_moves::{Costs, MoveSet, Rules, SlideMetric};
use taquin_solving::{AlgorithmKind, Method, Parameter};

use crate::kinds::HeuristicKind;

/// It is written whether or not the heuristic has a mirror image to leave out.
const NO_REFLECTION: &str = "no-reflection";

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub(crate) goal: Option<Goal>,
    pub(crate) moves: MoveSet,
    pub(crate) metric: SlideMetric,
    pub(crate) costs: Costs,
    pub(crate) method: Method,
    pub(crate) heuristic: HeuristicKind,
    /// `None` leaves it to the heuristic.
    pub(crate) reflection: Option<bool>,
}

impl Request {
    pub(crate) fn goal(&self) -> &Goal {
        self.goal.as_ref().unwrap_or(&Goal::Last)
    }

    pub(crate) fn rules(&self, shape: Shape) -> Result<Rules, Error> {
        Rules::new(shape, self.goal(), self.moves, self.metric, &self.costs)
    }

    /// Refuses settings that do not go together, or with `all` solutions.
    pub(crate) fn check(&self, all: bool) -> Result<(), Error> {
        self.method.algorithm(all)?;
        let moves = self.moves;
        if self.method.kind == AlgorithmKind::RowFirst && moves != MoveSet::USUAL {
            return Err(Error::Conflict(format!("row-first needs the moves U,D,L,R, not {moves}")));
        }
        Ok(())
    }

    /// Refuses a heuristic that is not made for `rules`.
    pub(crate) fn check_heuristic(&self, rules: &Rules) -> Result<(), Error> {
        use HeuristicKind::{Learned, LinearConflictPairs, WalkingDistance};
        let heuristic = &self.heuristic;
        let is_plain = heuristic.is_textbook()
            || matches!(heuristic, Learned | LinearConflictPairs | WalkingDistance);
        Err(Error::Conflict(match rules.variant() {
            _ if !self.method.kind.is_informed() => return Ok(()),
            None if *heuristic == Learned && !self.moves.has_usual() => {
                "learned needs the moves U,D,L,R".into()
            }
            Some(_) if is_plain => format!(
                "{heuristic} is made for the plain rules; with these use auto, hamming, manhattan, \
                 linear-conflict, pdb-small, pdb-large or patterns of your own"
            ),
            Some(_) if self.is_reflected() => {
                "your own patterns are reflected only under the plain rules".into()
            }
            _ => return Ok(()),
        }))
    }

    pub(crate) fn is_reflected(&self) -> bool {
        let has_patterns = self.heuristic.is_textbook() || self.heuristic.has_own_patterns();
        has_patterns && self.reflection.unwrap_or(self.heuristic.is_textbook())
    }

    /// Whether the engine may turn to better tables of its own accord.
    pub(crate) fn leaves_tables_open(&self) -> bool {
        self.heuristic == HeuristicKind::Auto && self.method.runs_on_engine()
    }

    /// The metric and the costs as files have them, unless they are the usual ones.
    pub(crate) fn variant_words(&self) -> impl Iterator<Item = String> {
        let metric =
            (self.metric != SlideMetric::Single).then(|| format!("metric={}", self.metric));
        let costs = (self.costs != Costs::Unit).then(|| format!("costs={}", self.costs));
        metric.into_iter().chain(costs)
    }

    /// All that bears on the results of `method`, as result files and checkpoints have it.
    pub(crate) fn words(&self, method: &Method) -> String {
        let mut words = vec![format!("moves={}", self.moves)];
        words.extend(self.variant_words().chain(method.parameters()));
        let seed = &Parameter::SEED;
        let is_trained = self.heuristic == HeuristicKind::Learned && !seed.applies_to(method.kind);
        words.extend(is_trained.then(|| format!("{}={}", seed.name, method.seed)));
        words.extend((self.reflection == Some(false)).then(|| NO_REFLECTION.into()));
        let is_asked_for = self.is_reflected() && self.heuristic.has_own_patterns();
        words.extend(is_asked_for.then(|| "reflection".into()));
        words.extend(method.pathmax.then(|| "pathmax".into()));
        words.join(" ")
    }

    /// The one of those words that makes no difference with this heuristic, or an empty one.
    pub(crate) fn idle_word(&self) -> &'static str {
        if self.heuristic.is_textbook() { "" } else { NO_REFLECTION }
    }
}
