//! What one solved board teaches.
//!
//! A beam needs no true distances, only the right order among the states of one depth. So a board is
//! solved with the weights as they stand, and at each depth the state that led to the goal, the
//! *winner*, is set against a few random *rivals* from the beam. It should beat each by a margin:
//!
//! ```text
//! loss = max(0, score(winner) + MARGIN - score(rival))
//! ```
//!
//! A score is a fixed part plus a sum of weights, one for each term that the board has. So where the
//! loss is above 0, its slope is +1 in each of the winner's weights and -1 in each of the rival's.
//! To go downhill, the winner's should fall and the rival's rise, as in a perceptron. A lesson lists
//! those votes, and the caller adds them up over many boards before it takes a step.
//!
//! A term that both boards have gets a vote each way, and they cancel. So only the terms of the blank
//! and of the tiles whose cells differ are listed: a few tiles, since a beam's states are close kin.
//!
//! With a winner at 200 and a margin of 28, a rival at 240 teaches nothing, and one at 220 does, though
//! the two are in the right order. Without a margin, the weights would stop at the least gap that
//! orders the boards seen, which a new board easily upsets.
//!
//! Rivals that are drawn by their scores, or always the best, teach less.

use taquin_core::Random;

use crate::beam::Beam;
use crate::beam::trail::{Cursor, State, Trail};
use crate::descent::most_moves;
use crate::grid::{Cell, Grid};
use crate::model::{Model, Scorer};
use crate::scramble::Scramble;

const SHORTEST_WALK: f64 = 20.0;
/// About a move and a half, at the scale that training settles on.
const MARGIN: i32 = 28;
const STATES_PER_RIVAL: usize = 16;

#[derive(Default)]
pub(super) struct Lesson {
    /// The indexes of the weights that should fall, and of those that should rise.
    pub(super) too_high: Vec<u32>,
    pub(super) too_low: Vec<u32>,
    pub(super) moves: usize,
    /// The start's score, above the goal's.
    pub(super) score: i32,
}

/// A board from a walk whose length is log-uniform, up to one that mixes the board.
fn walked(model: &Model, random: &mut Random) -> Scramble {
    let longest = 3 * model.shape.cells().pow(2) + SHORTEST_WALK as usize;
    let mut board = Scramble::solved(model.shape, model.blank_home);
    let mut last = 0;
    // A random number of halvings needs no logarithm, whose last bit differs between machines. The
    // longest walks come twice as often, since they are the boards that users have.
    let halvings = (longest / SHORTEST_WALK as usize).ilog2() as usize;
    let scale = longest >> random.index(halvings + 2).saturating_sub(1);
    for _ in 0..scale / 2 + random.index(scale / 2) {
        let direction = last ^ random.index(3) as u8;
        last = if board.slide(direction) { direction } else { last };
    }
    board
}

/// Solves a random board with a beam of `width`. `None` if that fails.
pub(super) fn take(model: &Model, width: usize, random: &mut Random) -> Option<Lesson> {
    let start = walked(model, random);
    let scorer = model.scorer();
    let mut beam = Beam::new(&start, &scorer);
    let mut depths: Vec<Vec<State>> = Vec::new();
    let most = most_moves(&start);
    while !beam.is_solved() {
        while !beam.is_expanded() {
            beam.expand(&scorer, 1);
        }
        if beam.depth > most || !beam.select(width) {
            return None;
        }
        depths.push(beam.states.clone());
    }

    let mut winner = Cursor { grid: Grid::new(&start), trail: Trail::default() };
    let mut rival = winner.clone();
    let mut lesson =
        Lesson { moves: depths.len(), score: scorer.score(&winner.grid), ..Lesson::default() };
    for (direction, states) in beam.into_moves().into_iter().zip(depths) {
        winner.advance(direction, true);
        rival.advance(direction, true);
        let to_beat = states.iter().find(|state| state.trail == winner.trail)?.rank + MARGIN;
        for _ in 0..=width / STATES_PER_RIVAL {
            let State { trail, rank, .. } = random.choose(&states)?;
            if rank <= to_beat && trail != winner.trail {
                rival.go_to(trail, true);
                lesson.contrast(scorer, &winner.grid, &rival.grid);
            }
        }
        rival.go_to(winner.trail, true);
    }
    lesson.score -= scorer.score(&winner.grid);
    Some(lesson)
}

impl Lesson {
    fn contrast(&mut self, scorer: Scorer<'_>, winner: &Grid, rival: &Grid) {
        let differs =
            |tile: Cell| winner.cell_of[usize::from(tile)] != rival.cell_of[usize::from(tile)];
        for (grid, votes) in [(winner, &mut self.too_high), (rival, &mut self.too_low)] {
            scorer.terms(grid, differs, |index| votes.push(index as u32));
        }
    }
}
