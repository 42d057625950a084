//! Training the weights by self-play.
//!
//! Each round solves some random boards with the weights as they stand, on all threads, and then
//! moves the weights by the votes of those [`lessons`]. Votes are whole numbers and each board has
//! its own seed, so the result does not depend on the threads.

mod lessons;

use std::ops::Range;
use std::sync::Arc;

use taquin_board::Shape;
use taquin_core::parallel::{self, Workers};
use taquin_core::{Control, Random};
use taquin_moves::SlidingPuzzle;
use taquin_tables::TableError;
use taquin_tables::store::{Contents, Table, check_interruption};

use crate::model::Model;
use crate::model::blocks::{SHARED_LAYOUT, WeightLayout};
use crate::model::ties::{Sharing, Ties};
use crate::model::weights::{self, Weights};

/// The beam widens as training goes on. A narrow one is quick, and a wide one a better teacher.
const WIDTHS: Range<usize> = 32..160;
/// How fast the measure of a parameter's usual votes follows them.
const NOVELTY: f32 = 0.02;
/// Squared votes that are added to that measure, so that a rare parameter takes small steps.
const NOISE_FLOOR: f32 = 100.0;
/// How fast the measure of the scale follows the lessons.
const SCALE_NOVELTY: f64 = 0.001;

/// Parameters that are added to make the weights. Rare cases learn from common ones through the
/// layers that they share.
struct Layer {
    ties: Ties,
    parameters: Vec<f32>,
    /// The recent mean of each parameter's squared votes.
    noise: Vec<f32>,
    votes: Vec<i32>,
    rounded: Vec<i8>,
    rate: f32,
}

impl Layer {
    fn new(ties: Ties, first: &[i8], rate: f32) -> Self {
        let mut rounded = first.to_vec();
        rounded.resize(ties.parameters, 0);
        Self {
            parameters: rounded.iter().map(|&it| it.into()).collect(),
            noise: vec![0.0; ties.parameters],
            votes: vec![0; ties.parameters],
            rounded,
            ties,
            rate,
        }
    }

    /// A step of RMSProp: each parameter moves by its votes, over their usual size.
    fn learn(&mut self, votes_on_weights: &[i32], round: usize, rate: f32) {
        self.ties.gather(votes_on_weights, &mut self.votes);
        let novelty = (1.0 / (round + 1) as f32).max(NOVELTY);
        let rate = rate * self.rate;
        let each = self.votes.iter_mut().zip(&mut self.noise).zip(&mut self.parameters);
        for (((votes, noise), parameter), rounded) in each.zip(&mut self.rounded) {
            let votes = std::mem::take(votes) as f32;
            // The 1 keeps an idle parameter's noise from sinking into the slow subnormal numbers.
            *noise += novelty * (votes * votes + 1.0 - *noise);
            *parameter += rate * votes / (*noise + NOISE_FLOOR).sqrt();
            *rounded = (*parameter + 0.5f32.copysign(*parameter)) as i8;
        }
    }
}

struct Course<'a> {
    name: &'a str,
    seed: u64,
    rounds: usize,
    boards_per_round: usize,
    layout: &'a WeightLayout,
    /// The model to take a lesson with, for some weights.
    model: &'a (dyn Fn(Weights, &mut Random) -> Model + Sync),
}

impl Course<'_> {
    fn write(layers: &[Layer], table: &mut Table) {
        let weights = weights::table_bytes(table);
        weights.fill(0);
        layers.iter().for_each(|layer| layer.ties.spread(&layer.rounded, weights));
    }

    fn run(&self, layers: &mut [Layer], control: &Control) -> Result<Table, TableError> {
        let mut random = Random::new(self.seed);
        let mut table = weights::blank_table(self.layout)?;
        let mut votes = vec![0; table.bytes().len()];
        let mut recent_score = 0.0;
        let mut recent_moves = 0.0;
        for round in 0..self.rounds {
            Self::write(layers, &mut table);
            let shared = Arc::new(table);
            let width = WIDTHS.start + WIDTHS.len() * round / self.rounds;
            let seeds = (0..self.boards_per_round).map(|_| random.below(u64::MAX));
            let take = |seed| {
                let mut random = Random::new(seed);
                let model = (self.model)(Weights(shared.clone()), &mut random);
                lessons::take(&model, width, &mut random)
            };
            let seeds = seeds.take_while(|_| !control.is_interrupted());
            votes.fill(0);
            parallel::map_in_order(Workers::Idle, seeds, take, |lesson| {
                if let Some(lesson) = lesson {
                    lesson.too_high.iter().for_each(|&index| votes[index as usize] -= 1);
                    lesson.too_low.iter().for_each(|&index| votes[index as usize] += 1);
                    recent_score += SCALE_NOVELTY * (f64::from(lesson.score) - recent_score);
                    recent_moves += SCALE_NOVELTY * (lesson.moves as f64 - recent_moves);
                }
                true
            });
            check_interruption(control)?;
            table = Arc::into_inner(shared).expect("the lessons have ended");
            let rate = 1.0 - round as f32 / self.rounds as f32;
            parallel::share(Workers::Idle, layers.iter_mut(), |layers| {
                layers.for_each(|layer| layer.learn(&votes, round, rate));
            });
            control.report_table(self.name, round as u64, self.rounds as u64);
        }
        Self::write(layers, &mut table);
        weights::table_bytes(&mut table)[0] = (recent_score / recent_moves) as i8;
        Ok(table)
    }
}

/// The rounds that a board's own weights are trained for.
pub(crate) fn own_rounds(shape: Shape) -> usize {
    20 * shape.cells().min(50)
}

/// Weights in the board's own layout, which begin as the built-in ones.
pub(crate) fn train_own(
    puzzle: &SlidingPuzzle,
    seed: u64,
    rounds: usize,
    name: &str,
    control: &Control,
) -> Result<Contents, TableError> {
    let (shape, blank_home) = (puzzle.shape(), puzzle.goal().blank());
    let (layout, places) = WeightLayout::own(shape, blank_home);
    let (row, column) = shape.position(blank_home);
    let is_goal_symmetric = shape.rows() == shape.columns() && row == column;
    let by_border = weights::shared_ties().of(&layout, Sharing::ByBorder);
    let layers = &mut [
        Layer::new(by_border, weights::built_in_parameters(), 0.04),
        Layer::new(Ties::new(&layout, Sharing::ByCell { is_goal_symmetric }), &[], 0.15),
    ];
    let model =
        &|weights, _: &mut Random| Model { weights, shape, blank_home, places: places.clone() };
    let course = Course { name, seed, rounds, boards_per_round: 64, layout: &layout, model };
    Ok(course.run(layers, control)?.contents)
}

/// The file of the built-in weights, trained from nothing on boards of many shapes and goals.
pub fn train_built_in(rounds: usize, control: &Control) -> Result<Vec<u8>, TableError> {
    let mut layers = [(Sharing::Everywhere, 0.13), (Sharing::ByBorder, 0.06)]
        .map(|(sharing, rate)| Layer::new(Ties::new(&SHARED_LAYOUT, sharing), &[], rate));
    let model = &|weights, random: &mut Random| {
        let mut side = || [2, 3, 4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 9, 10][random.index(14)];
        let shape = Shape::new(side(), side()).expect("the sides are valid");
        // By symmetry one corner stands for all four.
        let blank_home = if random.index(4) == 0 { random.index(shape.cells()) } else { 0 };
        Model::shared(weights, shape, blank_home)
    };
    let layout = &SHARED_LAYOUT;
    let course = Course { name: "weights", seed: 0, rounds, boards_per_round: 32, layout, model };
    let weights = Weights(Arc::new(course.run(&mut layers, control)?));
    let parameters = weights::shared_ties().condense(weights.all());
    Ok(weights.all()[..1].iter().chain(&parameters).map(|&it| it as u8).collect())
}
