//! `taquin check`.

use serde_json::json;
use taquin::rules::SlideMetric;
use taquin::text::decode;
use taquin::{Instance, Letters, ReplayError, Shape, Solver};

use crate::arguments::{Direction, Limits};
use crate::exit::{Exit, Failure};
use crate::files::read_file;
use crate::rules::Rules;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A board, such as "1 2 3/4 0 6/7 5 8"
    board: String,
    /// Moves, such as "D R", "ddr2" or "down right"; - reads standard input
    #[arg(value_name = "MOVES", allow_negative_numbers = true)]
    list: String,
    /// What the shell makes of a board or moves without quotes.
    #[arg(hide = true, allow_negative_numbers = true)]
    unquoted: Vec<String>,
    /// Also require the fewest moves
    #[arg(long)]
    optimal: bool,
    /// Whose direction a move names
    #[arg(long, default_value = "blank", ignore_case = true)]
    letters: Direction,
    /// The shape, for a flat list that is not square
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<Shape>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    limits: Limits,
}

pub(crate) fn run(arguments: Arguments, terminal: &Terminal) -> Result<Exit, Failure> {
    if !arguments.unquoted.is_empty() {
        return Err(Failure::new(
            "put the board in quotes, and the moves too: taquin check \"1 2 3/4 0 6/7 5 8\" \"D R\"",
        ));
    }
    let (instances, settings) =
        arguments.rules.read(arguments.size, |parse| Ok(parse(&arguments.board)?))?;
    let [instance @ Instance { board, .. }] = &instances[..] else {
        return Err(Failure::new(format!("one board is needed, not {}", instances.len())));
    };
    let goal = settings.goal_of(instance)?;
    let settings = settings.with_goal(goal).with_threads(arguments.limits.threads);
    let solver = Solver::new(board.shape(), &settings)?;
    let letters = Letters::from(arguments.letters);
    let text = match arguments.list.as_str() {
        "-" => read_file("-".as_ref(), |source| decode(source))?,
        _ => arguments.list,
    };
    let moves = letters.parse(&text, arguments.rules.moves)?;
    let replayed = solver.replay(board, &moves);
    let slides = arguments.rules.metric::<SlideMetric>()?.slides(&moves);
    let length = slides.len() as u64;
    let size = match replayed {
        Ok(cost) if arguments.rules.has_costs() => format!("length {length}, cost {cost}"),
        _ => format!("length {length}"),
    };
    let mut optimal = None;
    let mut illegal = None;
    let (exit, mut verdict) = match replayed {
        Err(ReplayError::Illegal(index)) => {
            illegal = Some(index + 1);
            let name = slides[index].name(letters);
            (Exit::NoSolution, format!("move {}, {name}, is illegal", index + 1))
        }
        Err(error) => (Exit::NoSolution, error.to_string()),
        Ok(_) if !arguments.optimal => (Exit::Done, format!("the moves reach the goal; {size}")),
        Ok(own_cost) => {
            terminal.catch_signals();
            let best = solver.improve(board, &moves, &arguments.limits.control(terminal))?;
            let shorter = best.cost().filter(|&cost| cost < own_cost);
            optimal = (shorter.is_some() || best.is_optimal()).then_some(shorter.is_none());
            let bound = best.lower_bound();
            let (exit, rest) = match shorter {
                Some(cost) => (
                    Exit::NoSolution,
                    format!(", but are not optimal: {size}, where {cost} will do"),
                ),
                None if best.is_optimal() => (Exit::Done, format!(", and are optimal; {size}")),
                None => (Exit::Stopped, format!("; {size}, and at least {bound} are needed")),
            };
            (exit, format!("the moves reach the goal{rest}"))
        }
    };
    let (other, other_name) = match letters {
        Letters::Blank => (Letters::Tile, "tile"),
        Letters::Tile => (Letters::Blank, "blank"),
    };
    let solves = |moves: Vec<_>| solver.replay(board, &moves).is_ok();
    if replayed.is_err() && other.parse(&text, arguments.rules.moves).is_ok_and(solves) {
        verdict += &format!("; with --letters {other_name} they would solve the board");
    }
    let fields = || json!({ "solves": replayed.is_ok(), "length": length, "cost": replayed.ok(), "board": solver.goal().text(board), "goal": solver.goal().to_string(), "illegal": illegal, "optimal": optimal, "message": verdict });
    terminal.print(fields, || verdict.clone())?;
    Ok(exit)
}
