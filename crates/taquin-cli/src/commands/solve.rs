//! `taquin solve`.

use std::path::PathBuf;

use taquin::rules::Slide;
use taquin::text::listed;
use taquin::{AlgorithmKind, BlankMove, HeuristicKind, Instance, Outcome, Solver, Solvers};

use crate::arguments::{Direction, Tuning};
use crate::batch::{Batch, Job};
use crate::exit::{Exit, Failure};
use crate::files::{check_output, write_file};
use crate::output::{OfBoard, Solved, counted, in_slides};
use crate::rules::{Boards, Rules};
use crate::start::Start;
use crate::steps::Show;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    rules: Rules,
    #[arg(long, default_value_t, help = listed(AlgorithmKind::ALL))]
    algorithm: AlgorithmKind,
    #[arg(long, default_value_t, help = HeuristicKind::names())]
    heuristic: HeuristicKind,
    /// Whose direction a printed move names
    #[arg(long, default_value = "blank", ignore_case = true)]
    letters: Direction,
    /// Spell the solution out; not with --json
    #[arg(long, value_name = "WHAT", ignore_case = true, conflicts_with = "json")]
    show: Option<Show>,
    /// Write an animation of the solution
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    batch: Batch,
}

pub(crate) fn run(arguments: Arguments, terminal: &Terminal) -> Result<Exit, Failure> {
    let Arguments { boards, rules, algorithm, heuristic, letters, show, svg, tuning, batch } =
        arguments;
    batch.join_ranks()?;
    let (instances, settings) = boards.read(&rules)?;
    if svg.is_some() && instances.len() > 1 {
        return Err(Failure::new(format!("--svg animates one board, not {}", instances.len())));
    }
    batch.claim_files()?;
    svg.iter().try_for_each(|path| check_output(path))?;
    let settings =
        tuning.with_heuristic(settings.with_method(tuning.method(algorithm)?), &heuristic);
    let settings = settings.with_all_solutions(batch.all).with_threads(batch.limits.threads);
    tuning.tell_ignored(&[algorithm], &[heuristic], terminal);
    let metric = rules.metric()?;
    let letters = letters.into();
    let report = |instance: &Instance, solver: &Solver, outcome: Outcome<BlankMove>| {
        let Instance { id, board, length, .. } = instance;
        let slides = in_slides(&outcome, metric);
        let name = &|slide: Slide| slide.name(letters);
        let of_board =
            Some(OfBoard { board, goal: solver.goal(), has_costs: rules.has_costs(), letters });
        let solved = Solved { id, outcome: &slides, name, all: batch.all, of_board };
        let start = || Start::of_board(board, solver.rules());
        let exit = solved.print(start, length.filter(|_| rules.are_usual()), terminal)?;
        if let Some((show, slides)) = show.zip(slides.moves()) {
            show.print(solver, board, slides, letters, terminal)?;
        }
        if exit == Exit::NoSolution
            && let Some(goal) = solver.reachable_goal(board)
        {
            terminal.tell(&format!(
                "note: instance {id:?} cannot reach this goal, but it is solvable with --goal {goal}"
            ));
        }
        if let Some((path, moves)) = svg.as_ref().zip(outcome.moves()) {
            let title = format!("{id}: {}", counted(metric.slides(moves).len() as u64, "move"));
            write_file(path, &solver.animate(board, moves, &title)?)?;
        }
        Ok(exit)
    };

    let solvers = Solvers::new(&settings)?;
    instances.iter().try_for_each(|instance| settings.goal_of(instance).map(drop))?;
    let job = |instance: &Instance| {
        let solver = solvers.of_instance(instance)?;
        Ok(Job { solver, start: instance.board.clone(), search: None })
    };
    batch.solve(&instances, terminal, job, report)
}
