//! `taquin solve`.

use std::path::PathBuf;

use taquin::rules::Slide;
use taquin::text::listed;
use taquin::{AlgorithmKind, BlankMove, HeuristicKind, Instance, Outcome, Solver, Solvers, Status};

use crate::arguments::{Direction, Tuning};
use crate::batch::{Batch, Job};
use crate::exit::{Exit, Failure};
use crate::files::{check_output, write_file};
use crate::output::{OfBoard, Solved, in_slides};
use crate::rules::{Boards, Rules};
use crate::steps::Show;
use crate::terminal::Terminal;
use crate::text::counted;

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
    arguments.batch.join_ranks()?;
    let (instances, settings) = arguments.boards.read(&arguments.rules)?;
    if arguments.svg.is_some() && instances.len() > 1 {
        return Err(Failure::new(format!("--svg animates one board, not {}", instances.len())));
    }
    arguments.batch.claim_files()?;
    arguments.svg.iter().try_for_each(|path| check_output(path))?;
    let method = arguments.tuning.method(arguments.algorithm)?;
    let settings =
        arguments.tuning.with_heuristic(settings.with_method(method), &arguments.heuristic);
    let settings = settings
        .with_all_solutions(arguments.batch.all)
        .with_threads(arguments.batch.limits.threads);
    let heuristics = std::slice::from_ref(&arguments.heuristic);
    arguments.tuning.tell_ignored(&[arguments.algorithm], heuristics, terminal);
    let metric = arguments.rules.metric()?;
    let letters = arguments.letters.into();
    let report = |instance: &Instance, solver: &Solver, outcome: Outcome<BlankMove>| {
        let slides = in_slides(&outcome, metric);
        let has_costs = arguments.rules.has_costs();
        let solved = Solved {
            id: &instance.id,
            outcome: &slides,
            name: &|slide: Slide| slide.name(letters),
            all: arguments.batch.all,
            of_board: Some(OfBoard {
                board: &instance.board,
                goal: solver.goal(),
                has_costs,
                letters,
            }),
        };
        let exit =
            solved.print(instance.length.filter(|_| arguments.rules.are_usual()), terminal)?;
        if let Some((show, slides)) = arguments.show.zip(slides.moves()) {
            show.print(solver, &instance.board, slides, letters, terminal)?;
        }
        if let Some(goal) = (outcome.status() == Status::Exhausted)
            .then(|| solver.reachable_goal(&instance.board))
            .flatten()
        {
            terminal.tell(&format!(
                "note: instance {:?} cannot reach this goal, but it is solvable with --goal {goal}",
                instance.id
            ));
        }
        if let Some((path, moves)) = arguments.svg.as_ref().zip(outcome.moves()) {
            let title =
                format!("{}: {}", instance.id, counted(metric.slides(moves).len() as u64, "move"));
            write_file(path, &solver.animate(&instance.board, moves, &title)?)?;
        }
        Ok(exit)
    };

    let solvers = Solvers::new(&settings)?;
    instances.iter().try_for_each(|instance| settings.goal_of(instance).map(drop))?;
    let job = |instance: &Instance| {
        Ok(Job {
            solver: solvers.of_instance(instance)?,
            start: instance.board.clone(),
            search: None,
        })
    };
    arguments.batch.solve(&instances, terminal, job, report)
}
