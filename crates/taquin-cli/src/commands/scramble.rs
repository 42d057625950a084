//! `taquin scramble`.

use std::ops::RangeInclusive;

use taquin::{Cost, Error, Level, Shape, Solver};

use crate::arguments::Limits;
use crate::draws::{Draws, ends};
use crate::exit::{Exit, Failure};
use crate::rules::Rules;
use crate::start::Start;
use crate::terminal::Terminal;

/// A walk of so many steps takes minutes, so a longer one is more likely a slip.
const MOST_STEPS_WITHOUT_LIMIT: u64 = 10_000_000_000;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The boards' shape
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Shape,
    /// Make boards whose optimal solutions have exactly this many moves, or with --costs this cost;
    /// or a range, such as 20-30 or 40-
    #[arg(long, value_name = "MOVES", value_parser = distance, conflicts_with = "walk")]
    distance: Option<Distance>,
    /// Make boards that are easy, medium or hard for their size
    #[arg(long, conflicts_with_all = ["walk", "distance", "moves", "metric", "costs"])]
    level: Option<Level>,
    #[command(flatten)]
    draws: Draws,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone)]
enum Distance {
    Exactly(Cost),
    Between(RangeInclusive<Cost>),
}

fn distance(text: &str) -> Result<Distance, &'static str> {
    let number = |text: &str| {
        text.trim().parse().map_err(|_| "give a number of moves, or a range such as 20-30 or 40-")
    };
    match ends(text) {
        Some((least, "")) => Ok(Distance::Between(number(least)?..=Cost::MAX)),
        Some((least, most)) => Ok(Distance::Between(number(least)?..=number(most)?)),
        None => number(text).map(Distance::Exactly),
    }
}

pub(crate) fn run(arguments: Arguments, terminal: &Terminal) -> Result<Exit, Failure> {
    let Arguments { size, distance, level, draws, rules, limits } = arguments;
    let solver = Solver::new(size, &rules.settings(Some(size))?.with_threads(limits.threads))?;
    let control = &limits.control(terminal);
    if control.time_limit().or(control.until_deadline()).is_none() && control.node_limit().is_none()
    {
        draws
            .limit_walks(MOST_STEPS_WITHOUT_LIMIT, ", unless there is a limit on time or nodes")?;
    }
    let distance = distance.or(level.map(|level| Distance::Between(level.distances(size))));
    terminal.catch_signals();
    draws.each(terminal, |draw| {
        control.check_interruption().map_err(Error::Stopped)?;
        let mut bounds = None;
        let board = match (draw.steps, &distance) {
            (Some(steps), _) => solver
                .puzzle()
                .random_walk_within(steps, draw.random, control)
                .map_err(Error::Stopped)?,
            (_, Some(Distance::Exactly(cost))) => {
                solver.scramble_at(*cost, draw.random, control)?
            }
            (_, Some(Distance::Between(range))) => {
                let scramble = solver.scramble_between(range.clone(), draw.random, control)?;
                let (id, lower, upper) = (draw.id, scramble.lower_bound, scramble.solution.cost());
                if !range.contains(&lower) {
                    terminal.tell(&format!(
                        "note: board {id} is only proved to be from {lower} to {upper} moves away"
                    ));
                }
                bounds = Some((lower, upper));
                scramble.board
            }
            _ => solver.scramble(draw.random, control)?,
        };
        let text = solver.goal().text(&board);
        let json = || {
            let mut object = draw.json("board", &text, Start::of_board(&board, solver.rules()));
            if let Some((lower, upper)) = bounds {
                object["lower_bound"] = lower.into();
                object["upper_bound"] = upper.into();
            }
            object
        };
        terminal.print(json, || &text)
    })
}
