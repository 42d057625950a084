//! A solution of a board, spelled out for people.

use taquin::rules::Slide;
use taquin::text::markup::printable;
use taquin::{Board, Letters, Solver};

use crate::exit::Failure;
use crate::terminal::Terminal;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Show {
    /// The tile that each step moves
    Tiles,
    /// The board after each move
    Boards,
}

impl Show {
    /// Prints more about `slides`, which solve `board`.
    pub(crate) fn print(
        self,
        solver: &Solver,
        board: &Board,
        slides: &[Slide],
        letters: Letters,
        terminal: &Terminal,
    ) -> Result<(), Failure> {
        let mut board = board.clone();
        let mut moved = String::new();
        if let Self::Boards = self {
            terminal.heading(&format!("\nstart\n{}", grid(solver, &board)))?;
        }
        for (slide, number) in slides.iter().zip(1u64..).take_while(|_| !terminal.is_closed()) {
            let step = |mv| Ok(label(solver, solver.puzzle().try_apply(&mut board, mv)?.tile));
            let tiles = slide.steps().map(step).collect::<Result<Vec<_>, Failure>>()?.join("+");
            if let Self::Boards = self {
                let (name, grid) = (slide.name(letters), grid(solver, &board));
                terminal.heading(&format!("\n{number}. {name} moves {tiles}\n{grid}"))?;
            } else {
                moved.extend([if moved.is_empty() { "tiles: " } else { " " }, &tiles]);
            }
        }
        if moved.is_empty() { Ok(()) } else { terminal.print(|| (), || moved) }
    }
}

fn label(solver: &Solver, tile: u16) -> String {
    match solver.goal() {
        _ if tile == 0 => ".".into(),
        taquin::Goal::Picture(picture) => printable(picture.label(tile)),
        _ => tile.to_string(),
    }
}

fn grid(solver: &Solver, board: &Board) -> String {
    let labels = Vec::from_iter(board.tiles().iter().map(|&tile| label(solver, tile)));
    let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let row = |labels: &[String]| {
        Vec::from_iter(labels.iter().map(|label| format!("{label:>width$}"))).join(" ")
    };
    Vec::from_iter(labels.chunks(board.shape().columns()).map(row)).join("\n")
}
