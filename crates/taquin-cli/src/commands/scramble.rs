//! `taquin scramble`.

use std::ops::RangeInclusive;

use serde_json::json;
use taquin::{Cost, Error, Level, Random, Shape, Solver};

use crate::arguments::Limits;
use crate::exit::{Exit, Failure};
use crate::rules::Rules;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The boards' shape
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Shape,
    /// Walk this many steps from the goal, instead of drawing evenly from all solvable boards
    #[arg(long, value_name = "STEPS", conflicts_with = "distance")]
    walk: Option<u64>,
    /// Make boards whose optimal solutions have exactly this many moves, or with --costs this cost;
    /// or a range, such as 20-30 or 40-
    #[arg(long, value_name = "MOVES", value_parser = distance)]
    distance: Option<Distance>,
    /// Make boards that are easy, medium or hard for their size
    #[arg(long, conflicts_with_all = ["walk", "distance", "moves", "metric", "costs"])]
    level: Option<Level>,
    /// The number of boards
    #[arg(long, default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards; or random, to draw and print one
    #[arg(long, default_value_t = 0, value_parser = crate::arguments::seed)]
    seed: u64,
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
    match ["..=", "..", "-"].into_iter().find_map(|between| text.split_once(between)) {
        Some((least, "")) => Ok(Distance::Between(number(least)?..=Cost::MAX)),
        Some((least, most)) => Ok(Distance::Between(number(least)?..=number(most)?)),
        None => number(text).map(Distance::Exactly),
    }
}

pub(crate) fn run(arguments: Arguments, terminal: &Terminal) -> Result<Exit, Failure> {
    let Arguments { size, walk, distance, level, count, seed, rules, limits } = arguments;
    let solver = Solver::new(size, &rules.settings(Some(size))?.with_threads(limits.threads))?;
    let random = &mut Random::new(seed);
    let control = &limits.control(terminal);
    let distance = distance.or(level.map(|level| Distance::Between(level.distances(size))));
    terminal.catch_signals();
    for index in (1..=count).take_while(|_| !terminal.is_closed()) {
        if let Some(stop) = control.interruption() {
            return Err(Error::Stopped(stop).into());
        }
        let mut object = json!({ "id": index.to_string(), "board": null });
        let board = match (walk, &distance) {
            (Some(steps), _) => solver
                .puzzle()
                .random_walk_within(steps, random, control)
                .map_err(Error::Stopped)?,
            (_, Some(Distance::Exactly(cost))) => solver.scramble_at(*cost, random, control)?,
            (_, Some(Distance::Between(range))) => {
                let scramble = solver.scramble_between(range.clone(), random, control)?;
                let lower = scramble.lower_bound;
                let upper = scramble.solution.cost();
                if !range.contains(&lower) {
                    terminal.tell(&format!(
                        "note: board {index} is only proved to be from {lower} to {upper} moves away"
                    ));
                }
                object["lower_bound"] = lower.into();
                object["upper_bound"] = upper.into();
                scramble.board
            }
            _ => solver.scramble(random, control)?,
        };
        let text = solver.goal().text(&board);
        object["board"] = text.as_str().into();
        terminal.print(|| object, || text)?;
    }
    Ok(Exit::Done)
}
