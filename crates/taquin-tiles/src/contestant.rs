//! The built-in methods as contestants in a comparison.

use taquin_board::Instance;
use taquin_core::{Control, Error};
use taquin_experiments::compare::{Contestant, ContestantSettings, Problem, Run};
use taquin_moves::{MoveSet, Rules, SlideMetric, SlidingPuzzle};

use crate::batch::Solvers;
use crate::request::Request;
use crate::settings::Settings;

impl ContestantSettings for Settings {
    type Space = SlidingPuzzle;
    type Instance = Instance;

    #[inline]
    fn problem(&self, instance: &Instance) -> Result<Problem<SlidingPuzzle>, Error> {
        let board = &instance.board;
        let request = Request { goal: Some(self.goal_of(instance)?), ..self.request.clone() };
        let rules = request.rules(board.shape())?;
        let (goal, space) = (rules.goal(), rules.numbered());
        // Result files hold its hash, so this text must never change.
        let text = format!("{} > {goal}", goal.text(board));
        let text = request.variant_words().fold(text, |text, word| text + " " + &word);
        let is_usual = request.moves == MoveSet::USUAL && request.variant_words().next().is_none();
        let mut problem = Problem::new(&instance.id, space.clone(), board.clone())
            .with_goal(space.goal().clone())
            .with_description(&text);
        if let Some(length) = instance.length.filter(|_| is_usual) {
            problem = problem.with_optimum(length);
        }
        if !rules.puzzle().has_alike_tiles() {
            problem = problem.with_inversions(board.inversions(space.goal())?);
        }
        Ok(if rules.variant().is_some() { problem.with_other_rules(rules) } else { problem })
    }

    #[inline]
    fn contestant<'a>(&self) -> Result<Contestant<'a, SlidingPuzzle>, Error> {
        let Request { method, heuristic, .. } = &self.request;
        let mut solvers = Solvers::new(&self.clone().with_threads(1))?;
        solvers.are_repeatable = true;
        let is_informed = method.kind.is_informed();
        let search = move |problem: &Problem<SlidingPuzzle>, control: &Control| {
            let (puzzle, board) = (problem.space(), problem.start());
            let rules = problem.other_rules::<Rules>();
            let goal = rules.map_or_else(|| puzzle.goal().clone().into(), |it| it.goal().clone());
            let solver = solvers.get(puzzle.shape(), &goal)?;
            if puzzle.has_alike_tiles() {
                let advice = "where tiles look alike, make the problem with Problem::of_instance";
                return Err(Error::Mismatch(advice.into()));
            } else if solver.rules().numbered() != puzzle
                || solver.rules().variant() != rules.and_then(Rules::variant)
            {
                let message = "a problem and a contestant have different move sets or costs";
                return Err(Error::Mismatch(message.into()));
            }
            let mut run = Run::of_solver(&*solver, board, control)?;
            if solver.rules().metric() == SlideMetric::Multi {
                run.length = run.outcome.cost();
            }
            if is_informed && run.outcome.counters().generated > 0 {
                run.start_estimate = solver.estimate(board, control).ok();
            }
            Ok(run)
        };
        let heuristic = if is_informed { heuristic.to_string() } else { "none".into() };
        let options = self.request.words(method) + if self.all { " all" } else { "" };
        let contestant = Contestant::new(&method.kind.to_string(), &heuristic, search);
        Ok(contestant.with_options(&options).with_ignored_option(self.request.idle_word()))
    }
}
