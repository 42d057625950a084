//! `taquin puzzle scramble`.

use taquin::StateSpace;
use taquin::puzzle::{Move, Position, Puzzle, PuzzleSolver};
use taquin::training::{Walk, Walks};

use super::Rules;
use crate::draws::Draws;
use crate::exit::{Exit, Failure};
use crate::start::Start;
use crate::terminal::Terminal;

pub(super) fn run(draws: &Draws, rules: &Rules, terminal: &Terminal) -> Result<Exit, Failure> {
    draws.limit_walks(Walks::MOST_STEPS, "")?;
    let puzzle = &rules.puzzle()?;
    let solver = PuzzleSolver::new(puzzle);
    draws.each(terminal, |draw| {
        let (text, position) = match draw.steps {
            Some(steps) => {
                let walk = Walk::random(puzzle, steps, draw.random)?;
                (text_of(&walk, puzzle), walk.state)
            }
            None => {
                let moves = solver.scramble(draw.random, &terminal.control())?;
                let goal = puzzle.goal().clone();
                let position = moves.iter().fold(goal, |position, &mv| puzzle.child(&position, mv));
                (puzzle.scramble_text(&moves), position)
            }
        };
        let json = || draw.json("scramble", &text, Start::of_position(&position, puzzle));
        terminal.print(json, || &text)
    })
}

/// The moves that make `walk`, if they read as its end, and otherwise that position. No move need take a one-way
/// move back.
fn text_of(walk: &Walk<Position, Move>, puzzle: &Puzzle) -> String {
    let moves = Vec::from_iter(walk.solution.iter().rev().map(|&mv| puzzle.inverse(mv)));
    let text = puzzle.scramble_text(&moves);
    let is_right = puzzle.position(&text).is_ok_and(|it| it == walk.state);
    if is_right { text } else { puzzle.unambiguous_text(&walk.state) }
}
