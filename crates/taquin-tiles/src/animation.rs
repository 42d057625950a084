//! A solution as a moving picture.

use std::fmt::Write;

use taquin_board::{Board, Goal};
use taquin_core::{Error, ReplayError, guard};
use taquin_moves::BlankMove;
use taquin_text::markup::xml_text;

use crate::solver::Solver;

const CELL: usize = 60;
const SECONDS_PER_MOVE: f64 = 0.3;
/// The picture stands still for this many moves' time at each end.
const PAUSE: usize = 4;
const MOST_MOVES: usize = 20_000;

impl Solver {
    /// A self-contained SVG file that plays the blank's `steps` on `board` over and over, with this
    /// solver's labels and slides. A tile turns green while it is at home. It takes at most 20,000 moves.
    pub fn animate(
        &self,
        board: &Board,
        steps: &[BlankMove],
        title: &str,
    ) -> Result<String, Error> {
        let puzzle = self.rules().numbered();
        let moves = self.rules().metric().slides(steps);
        let label_of = |tile: u16| match self.goal() {
            Goal::Picture(picture) => picture.label(tile).into(),
            _ => tile.to_string(),
        };
        let shape = puzzle.shape();
        board.check_shape(shape)?;
        if moves.len() > MOST_MOVES {
            return Err(Error::Range(format!(
                "an animation has at most {MOST_MOVES} moves, not {}",
                moves.len()
            )));
        }
        // For each tile, its cell at each time that it starts or stops.
        let mut tracks: Vec<Vec<(usize, usize)>> =
            board.cells_by_tile().into_iter().map(|cell| vec![(0, cell.into())]).collect();
        let mut state = board.clone();
        for (index, slide) in moves.iter().enumerate() {
            for step in slide.steps() {
                let from = puzzle.step(state.blank(), step).ok_or(ReplayError::Illegal(index))?;
                tracks[usize::from(state.tiles()[from])]
                    .extend([(PAUSE + index, from), (PAUSE + index + 1, state.blank())]);
                guard::apply(puzzle, &mut state, step);
            }
        }

        let width = shape.columns() * CELL + 8;
        let height = shape.rows() * CELL + 8;
        let end = moves.len() + 2 * PAUSE;
        let title = xml_text(title);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"{}\" text-anchor=\"middle\">\n<title>{title}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"#33383f\"/>\n",
            if shape.cells() > 1000 { 16 } else { 26 },
        );
        for (tile, track) in tracks.iter_mut().enumerate().skip(1) {
            track.push((end, track[track.len() - 1].1));
            let listed = |item: &dyn Fn(usize, usize) -> String| {
                track.iter().map(|&(time, cell)| item(time, cell)).collect::<Vec<_>>().join(";")
            };
            let place = |_, cell| {
                format!(
                    "{} {}",
                    shape.position(cell).1 * CELL + 6,
                    shape.position(cell).0 * CELL + 6
                )
            };
            let label = label_of(tile as u16);
            let colour = |_, cell: usize| {
                String::from(if label_of(puzzle.goal().tiles()[cell]) == label {
                    "#a8dba8"
                } else {
                    "#f3e9d2"
                })
            };
            let times = listed(&|time, _| format!("{:.6}", time as f64 / end as f64));
            let timing = format!(
                "keyTimes=\"{times}\" dur=\"{:.1}s\" repeatCount=\"indefinite\"",
                end as f64 * SECONDS_PER_MOVE
            );
            let side = CELL - 4;
            let first = track[0].1;
            let _ = writeln!(
                svg,
                "<g transform=\"translate({})\"><animateTransform attributeName=\"transform\" type=\"translate\" values=\"{}\" {timing}/>\
             <rect width=\"{side}\" height=\"{side}\" rx=\"6\" fill=\"{}\"><animate attributeName=\"fill\" values=\"{}\" {timing}/></rect>\
             <text x=\"{half}\" y=\"{half}\" dy=\"0.35em\">{text}</text></g>",
                place(0, first),
                listed(&place),
                colour(0, first),
                listed(&colour),
                half = side / 2,
                text = xml_text(&label),
            );
        }
        Ok(svg + "</svg>\n")
    }
}
