//! Trains a small network on the 15-puzzle's exact distances, searches with it, and compares it with Manhattan
//! distance and a pattern database. Arguments: `[--quick] [FOLDER]`.

use std::time::Instant;

use taquin::compare::{Comparison, Measure, Problem};
use taquin::heuristics::{Batched, Manhattan, Shared};
use taquin::search::{BatchAStar, Beam, Perimeter};
use taquin::training::{self, Walks};
use taquin::{
    Accuracy, AlgorithmKind, Board, Control, Error, Goal, Random, Settings, Solver, Suite,
};
use taquin_examples::Figures;

const CELLS: usize = 16;
const WIDE: usize = 128;
const NARROW: usize = 32;
/// The output is in tens of moves, so that it is near 1.
const SCALE: f32 = 10.0;

/// Two hidden layers of rectified units. The input is one-hot: which tile is in each cell.
struct Network {
    /// A row for each cell and tile. A board's first layer is the sum of 16 of them.
    first: Vec<[f32; WIDE]>,
    /// A row for each unit of the first layer.
    second: Vec<[f32; NARROW]>,
    last: [f32; NARROW],
}

fn inputs(board: &Board) -> impl Iterator<Item = usize> {
    board.tiles().iter().enumerate().map(|(cell, &tile)| cell * CELLS + usize::from(tile))
}

fn add<const N: usize>(sums: &mut [f32; N], factor: f32, row: &[f32; N]) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
}

fn dot(one: &[f32; NARROW], other: &[f32; NARROW]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

impl Network {
    fn new(random: &mut Random) -> Self {
        let mut weight = |spread: f32| spread * (2.0 * random.fraction() as f32 - 1.0);
        Self {
            first: (0..CELLS * CELLS).map(|_| [(); WIDE].map(|()| weight(0.05))).collect(),
            second: (0..WIDE).map(|_| [(); NARROW].map(|()| weight(0.2))).collect(),
            last: [(); NARROW].map(|()| weight(0.3)),
        }
    }

    fn layers(&self, board: &Board) -> ([f32; WIDE], [f32; NARROW]) {
        let (mut wide, mut narrow) = ([0.0; WIDE], [0.0; NARROW]);
        inputs(board).for_each(|input| add(&mut wide, 1.0, &self.first[input]));
        let wide = wide.map(|sum| sum.max(0.0));
        wide.iter().zip(&self.second).for_each(|(&unit, row)| add(&mut narrow, unit, row));
        (wide, narrow.map(|sum| sum.max(0.0)))
    }

    fn value(&self, board: &Board) -> f32 {
        SCALE * dot(&self.layers(board).1, &self.last)
    }

    /// One step of gradient descent on the squared error.
    fn learn(&mut self, board: &Board, distance: f32, rate: f32) {
        let (wide, narrow) = self.layers(board);
        let step = rate * (distance / SCALE - dot(&narrow, &self.last));
        let to_narrow =
            std::array::from_fn(|it| if narrow[it] > 0.0 { step * self.last[it] } else { 0.0 });
        let mut to_wide = [0.0; WIDE];
        for unit in (0..WIDE).filter(|&unit| wide[unit] > 0.0) {
            to_wide[unit] = dot(&self.second[unit], &to_narrow);
            add(&mut self.second[unit], wide[unit], &to_narrow);
        }
        add(&mut self.last, step, &narrow);
        inputs(board).for_each(|input| add(&mut self.first[input], 1.0, &to_wide));
    }

    fn trained(mut data: Vec<(Board, u64)>, epochs: u32) -> Self {
        let mut random = Random::new(0);
        let mut network = Self::new(&mut random);
        for epoch in 0..epochs {
            let rate = 0.01 * (1.0 - epoch as f32 / epochs as f32);
            random.shuffle(&mut data);
            data.iter().for_each(|(board, distance)| network.learn(board, *distance as f32, rate));
        }
        network
    }
}

fn main() -> Result<(), Error> {
    let figures = Figures::from_arguments()?;
    let (walks, epochs, problems) = if figures.quick { (2000, 3, 2) } else { (100_000, 10, 20) };
    let control = &Control::new();
    let settings = Settings::new().with_goal(Goal::First).with_heuristic("pdb-small".parse()?);
    let solver = Solver::new("4x4".parse()?, &settings)?;
    let puzzle = solver.puzzle();

    // 1. Exact distances, on all cores.
    let start = Instant::now();
    let ends = Walks::new(walks, 1..=150).generate(puzzle, control)?;
    let distances = training::distances_of_walks(&solver, &ends, control)?;
    println!("{walks} labels in {:.1?}", start.elapsed());
    let network =
        Network::trained(ends.into_iter().map(|it| it.state).zip(distances).collect(), epochs);
    println!("trained after {:.1?}", start.elapsed());

    // 2. A function of a batch is a heuristic. This is where a GPU would come in.
    let learned =
        Batched::new(|boards: &[Board]| Vec::from_iter(boards.iter().map(|it| network.value(it))));

    // 3. How near is each to the truth, on other walks?
    let test =
        Walks::new(walks / 50, 1..=150).with_seed(1).labelled(puzzle, &solver, control)?.labels;
    let accuracy = Accuracy::new()
        .with("network", puzzle, &learned, &test, control)?
        .with("manhattan", puzzle, &Manhattan::new(puzzle), &test, control)?
        .with("pdb-small", puzzle, &solver.heuristic(control)?, &test, control)?;
    for row in accuracy.rows().iter().filter(|row| row.distance.is_none()) {
        let [error, share] =
            [row.mean_absolute_error, row.optimal_move_share].map(Option::unwrap_or_default);
        println!(
            "{}: off by {error:.1} moves; its best move is optimal for {share:.2}",
            row.heuristic
        );
    }
    figures.plot("network-errors", &accuracy.plot_errors())?;
    figures.plot("network-optimal-moves", &accuracy.plot_optimal_moves())?;

    // 4. How well does each lead a search?
    let (weight, batch_size) = (1.3, 100);
    let search = BatchAStar::new(weight, batch_size).expect("both are in range");
    let built_in = settings.with_algorithm(AlgorithmKind::BatchAStar);
    let built_in = built_in.with_weight(weight).with_batch_size(batch_size);
    let perimeter = Perimeter::build(puzzle.clone(), 15, control)?;
    let instances = &Suite::Korf100.instances()[..problems];
    let problems = instances.iter().map(|it| Problem::of_instance(it, &built_in));
    let report = Comparison::new()
        .with("batch-astar", search, "network", Shared(&learned))
        .with("beam", Beam::new(batch_size).with_perimeter(&perimeter), "network", Shared(&learned))
        .with_built_in(&built_in.clone().with_heuristic("manhattan".parse()?))?
        .with_name("batch-astar manhattan")
        .with_built_in(&built_in)?
        .with_name("batch-astar pdb-small")
        .run(
            &problems.collect::<Result<Vec<_>, _>>()?,
            &Control::new().with_node_limit(5_000_000),
            |_, _| Ok(()),
        )?;
    println!("{report}");
    figures.plot("network-quality", &report.plot_quality(Measure::Generated))?;
    figures.rows("network", &report)
}
