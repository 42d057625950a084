//! `taquin pathology`.

use std::path::PathBuf;

use serde_json::json;
use taquin::pathology::{Bias, Landscape, Noise, Pathology, paper_lookahead, sample_wrong};
use taquin::search::Lookahead;
use taquin::tables::TableError;
use taquin::{
    Board, BuiltInHeuristic, Control, DEAD_END, Error, Heuristic, HeuristicKind, Packed25, Plot,
    Predecessors, Random, Ranked, Shape, Solver, StateSpace, Stop, Tiles, parallel,
};

use crate::exit::{Exit, Failure};
use crate::files::write_file;
use crate::ranks;
use crate::rules::Rules;
use crate::terminal::Terminal;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The boards' shape
    #[arg(long, value_name = "ROWSxCOLUMNS", default_value = "3x3")]
    size: Shape,
    #[command(flatten)]
    rules: Rules,
    /// The deep lookahead, which is compared with a depth of 1
    #[arg(long, default_value_t = 5)]
    depth: usize,
    /// Forbid the step straight back
    #[arg(long)]
    no_undo: bool,
    /// End a walk at the goal
    #[arg(long)]
    stop_at_goal: bool,
    #[arg(long, conflicts_with_all = ["noise", "bias", "sigma", "granularity", "exact_up_to", "repeats"], help = format!("A real heuristic instead of noise: {}", HeuristicKind::names()))]
    heuristic: Option<HeuristicKind>,
    /// With --heuristic: estimate from this many random boards, instead of enumerating them all
    #[arg(long, requires = "heuristic", conflicts_with = "plot")]
    samples: Option<u64>,
    /// The noise's shape
    #[arg(long, default_value = "gaussian", value_parser = ["gaussian", "uniform"])]
    noise: String,
    /// Which way it errs
    #[arg(long, default_value = "none", value_parser = ["none", "optimistic", "pessimistic"])]
    bias: String,
    /// Its standard deviation
    #[arg(long, default_value_t = 2.5, allow_negative_numbers = true)]
    sigma: f64,
    /// Distances up to this get no noise
    #[arg(long, value_name = "DISTANCE", default_value_t = 7)]
    exact_up_to: u64,
    /// The number of steps that values are rounded to; a list
    #[arg(long, value_delimiter = ',', num_args = 1.., default_value = "2,3,4,5,8,10,12,25,2048")]
    granularity: Vec<u32>,
    /// The seeds to average over
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    repeats: u64,
    /// The first seed; or random, to draw and print one
    #[arg(long, default_value_t = 0, value_parser = crate::arguments::seed)]
    seed: u64,
    /// Write an SVG plot: pathology against granularity or, with --heuristic, against depth
    #[arg(long, value_name = "PATH")]
    plot: Option<PathBuf>,
    /// Threads; 0 means one a core
    #[arg(long, default_value_t = 0)]
    threads: usize,
}

/// `found` has the first few of the measures, each with its margin.
fn print(
    granularity: Option<u32>,
    found: &[(f64, Option<f64>)],
    terminal: &Terminal,
) -> Result<(), Failure> {
    const NAMES: [&str; 5] = ["wrong_1", "wrong_deep", "pathology", "worse", "better"];
    let mut object = json!({ "granularity": granularity });
    let mut cells = Vec::from_iter(granularity.map(|it| format!("granularity {it:<4}")));
    for (name, &(mean, margin)) in NAMES.into_iter().zip(found) {
        object[name] = mean.into();
        let cell = cells.push_mut(format!("{name} {mean:.4}"));
        if let Some(margin) = margin {
            object[format!("{name}_margin")] = margin.into();
            *cell += &format!(" ± {margin:.4}");
        }
    }
    terminal.print(|| object, || cells.join("  "))
}

fn measures<T: Copy>(it: Pathology<T>) -> [T; 5] {
    [it.wrong_shallow, it.wrong_deep, it.ratio, it.worse, it.better]
}

impl Arguments {
    fn lookahead(&self, depth: usize) -> Result<Lookahead, Error> {
        Ok(paper_lookahead(depth)?.with_undo(!self.no_undo).with_stop_at_goal(self.stop_at_goal))
    }

    /// Estimates from `count` random boards, which `space` has as the states that `state_of` gives.
    fn sample<P: StateSpace<State: Send> + Sync>(
        &self,
        count: u64,
        with_heuristic: &Solver,
        space: &P,
        state_of: impl Fn(&Board) -> Option<P::State>,
        board_of: impl Fn(&P::State) -> Option<Board> + Sync,
        terminal: &Terminal,
    ) -> Result<(), Failure>
    where
        BuiltInHeuristic: Heuristic<P>,
    {
        // The boards are solved side by side, and all wait for the same tables.
        let cache = ranks::cache().with_build_threads(self.threads);
        let settings = self.rules.settings(Some(self.size))?.with_threads(1).with_cache(cache);
        let solver = Solver::new(self.size, &settings)?;
        let control = terminal.control();
        let mut random = Random::new(self.seed);
        let boards = (0..count).map(|_| solver.scramble(&mut random, &control));
        let boards = boards.collect::<Result<Vec<_>, _>>()?;
        let distance = |state: &P::State| {
            let board = board_of(state).expect("a move leads to a board");
            let outcome = solver.solve(&board, &control)?;
            Some(outcome.lower_bound())
                .filter(|&bound| bound == DEAD_END || outcome.is_optimal())
                .ok_or(Error::Stopped(outcome.stop().unwrap_or(Stop::GaveUp)))
        };
        let lookaheads = [self.lookahead(1)?, self.lookahead(self.depth)?];
        let heuristic = with_heuristic.heuristic(&control)?;
        let states = Vec::from_iter(boards.iter().filter_map(state_of)).into_iter();
        let found =
            sample_wrong(space, &heuristic, &lookaheads, states, distance, &Control::new())?;
        let [shallow, deep] = [found[0], found[1]].map(|it| (it.mean, it.margin));
        print(None, &[shallow, deep, (found[1].mean / found[0].mean, None)], terminal)
    }

    fn measure(&self, terminal: &Terminal) -> Result<(), Failure> {
        let heuristic = self.heuristic.clone().unwrap_or_default();
        let settings = self.rules.settings(Some(self.size))?.with_heuristic(heuristic);
        let solver = &Solver::new(self.size, &settings.with_threads(self.threads))?;
        match (solver.rules().variant(), self.samples) {
            (Some(variant), Some(count)) => {
                let state_of = |board: &_| variant.layout(board).ok();
                self.sample(count, solver, variant, state_of, |it| variant.board(it), terminal)
            }
            (None, Some(count)) => {
                self.sample(count, solver, solver.puzzle(), Board::pack, Board::pack, terminal)
            }
            (Some(variant), None) => self.enumerate(solver, variant.clone(), terminal),
            (None, None) => {
                let packed =
                    solver.puzzle().packed::<Packed25>().ok_or(TableError::TooManyStates)?;
                self.enumerate(solver, packed, terminal)
            }
        }
    }

    /// Measures over every state of `space`.
    fn enumerate<P>(&self, solver: &Solver, space: P, terminal: &Terminal) -> Result<(), Failure>
    where
        P: Ranked<Move: Send + Sync> + Predecessors + Sync,
        BuiltInHeuristic: Heuristic<P>,
    {
        let control = terminal.control();
        let shallow = self.lookahead(1)?;
        let deep = self.lookahead(self.depth)?;
        let bias = match self.bias.as_str() {
            "optimistic" => Bias::Optimistic,
            "pessimistic" => Bias::Pessimistic,
            _ => Bias::None,
        };
        let noise = if self.noise == "uniform" { Noise::uniform } else { Noise::gaussian };
        let noise = noise(self.sigma)?.with_exact_up_to(self.exact_up_to).with_bias(bias);
        let noises = self.granularity.iter().map(|&steps| noise.with_granularity(steps));
        let noises = noises.collect::<Result<Vec<_>, _>>()?;
        let landscape = Landscape::new(space, &control)?;
        let title = format!("{} board, moves {}", self.size, self.rules.moves);
        let mut points = Vec::new();
        let plot = if let Some(heuristic) = &self.heuristic {
            let values = landscape.values(&solver.heuristic(&control)?);
            print(None, &measures(values.pathology(shallow, deep)).map(|it| (it, None)), terminal)?;
            for depth in (1..=self.depth).take_while(|_| self.plot.is_some()) {
                let ratio = values.pathology(shallow, self.lookahead(depth)?).ratio;
                points.push((depth as f64, ratio));
            }
            Plot::new(&title, "depth", "pathology").with_line(&heuristic.to_string(), points)
        } else {
            let first = self.seed.min(u64::MAX - self.repeats);
            for (&granularity, noise) in self.granularity.iter().zip(noises) {
                let found = landscape.repeat(noise, first..first + self.repeats, shallow, deep)?;
                print(
                    Some(granularity),
                    &measures(found).map(|it| (it.mean, it.margin)),
                    terminal,
                )?;
                if terminal.is_closed() && self.plot.is_none() {
                    break;
                }
                points.push((granularity.into(), found.ratio.mean));
            }
            Plot::new(&title, "granularity", "pathology")
                .with_log_x()
                .with_line(&format!("depth {} over 1", self.depth), points)
        };
        self.plot.as_ref().map_or(Ok(()), |path| write_file(path, &plot.with_rule(1.0).to_svg()))
    }
}

pub(crate) fn run(arguments: Arguments, terminal: &Terminal) -> Result<Exit, Failure> {
    parallel::isolated(arguments.threads, || arguments.measure(terminal)).map(|()| Exit::Done)
}
