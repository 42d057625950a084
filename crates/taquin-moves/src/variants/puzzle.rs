//! The rules as a state space.
//!
//! Tiles that look alike share a *face*: the least of their numbers. A state holds faces, so boards
//! that look the same are one state.

use std::sync::Arc;

use smallvec::SmallVec;
use taquin_board::{Board, BoardError, Goal, Shape};
use taquin_core::{Cost, Error, Predecessors, ReplayError, Sendable, StateSpace, replay};

use crate::tiles::allocated_bytes;
use crate::{BlankMove, Costs, MoveSet, Slide, SlideMetric, SlidingPuzzle};

/// A board as it looks: a state of a [`RuledPuzzle`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// By cell.
    pub(crate) faces: SmallVec<[u16; 16]>,
    pub(crate) blank: u16,
}

impl Layout {
    /// The face in each cell: the least number of a tile that looks so.
    #[inline]
    pub fn faces(&self) -> &[u16] {
        &self.faces
    }

    /// The blank's cell.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }
}

/// The derived one would copy a cell at a time.
impl Clone for Layout {
    #[inline]
    fn clone(&self) -> Self {
        Self { faces: SmallVec::from_slice(&self.faces), blank: self.blank }
    }
}

/// A goal, a metric and costs: a [`StateSpace`] whose moves are [`Slide`]s in the usual four
/// directions. Clones are cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuledPuzzle(pub(crate) Arc<Variant>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    pub(crate) plain: SlidingPuzzle,
    pub(crate) metric: SlideMetric,
    pub(crate) goal: Layout,
    /// By tile.
    pub(crate) face_of: Vec<u16>,
    pub(crate) cost_of: Vec<Cost>,
    /// By face, its tiles. Other numbers have none.
    pub(crate) tiles_of: Vec<Vec<u16>>,
    /// By cell and direction, the most tiles that one move takes.
    pub(crate) reach: Vec<[u8; 4]>,
    /// By direction, the difference between neighbouring cells.
    pub(crate) strides: [isize; 4],
}

impl RuledPuzzle {
    /// The puzzle of reaching `goal` on a board of `shape`. A slide of several tiles has no cost but 1.
    pub fn new(
        shape: Shape,
        goal: &Goal,
        metric: SlideMetric,
        costs: &Costs,
    ) -> Result<Self, Error> {
        if metric == SlideMetric::Multi && *costs != Costs::Unit {
            return Err(Error::Conflict(
                "costs are for single moves; in the metric multi each slide costs 1".into(),
            ));
        }
        let board = goal.board(shape)?;
        let (groups, labels): (Vec<Vec<u16>>, Vec<String>) = match goal {
            Goal::Picture(picture) => {
                let groups = picture.groups();
                let labels = groups.iter().map(|tiles| picture.label(tiles[0]).into()).collect();
                (groups, labels)
            }
            _ => (1..shape.cells() as u16).map(|tile| (vec![tile], tile.to_string())).unzip(),
        };
        let mut face_of = vec![0; shape.cells()];
        let mut cost_of = vec![0; shape.cells()];
        let mut tiles_of = vec![Vec::new(); shape.cells()];
        tiles_of[0].push(0);
        for (tiles, cost) in groups.into_iter().zip(costs.of(&labels)?) {
            let face = tiles[0];
            for &tile in &tiles {
                face_of[usize::from(tile)] = face;
                cost_of[usize::from(tile)] = cost;
            }
            tiles_of[usize::from(face)] = tiles;
        }
        let longest = if metric == SlideMetric::Multi { usize::MAX } else { 1 };
        let reach = |cell| {
            let (row, column) = shape.position(cell);
            [row, column, shape.columns() - 1 - column, shape.rows() - 1 - row]
                .map(|room| room.min(longest) as u8)
        };
        let columns = shape.columns() as isize;
        Ok(Self(Arc::new(Variant {
            goal: layout(&face_of, &board),
            plain: SlidingPuzzle::new(board, MoveSet::USUAL),
            metric,
            face_of,
            cost_of,
            tiles_of,
            reach: (0..shape.cells()).map(reach).collect(),
            strides: [-columns, -1, 1, columns],
        })))
    }

    /// The same rules with `goal` for their goal, as a search from both ends needs.
    pub fn towards(&self, goal: &Board) -> Result<Self, BoardError> {
        let plain = SlidingPuzzle::new(goal.clone(), MoveSet::USUAL);
        Ok(Self(Arc::new(Variant { plain, goal: self.layout(goal)?, ..Variant::clone(&self.0) })))
    }

    /// The size of the boards.
    pub fn shape(&self) -> Shape {
        self.0.plain.shape()
    }

    /// The same goal with single steps that cost 1, and no tiles alike.
    #[inline]
    pub fn plain(&self) -> &SlidingPuzzle {
        &self.0.plain
    }

    /// The state to reach.
    #[inline]
    pub fn goal(&self) -> &Layout {
        &self.0.goal
    }

    /// By tile, what moving it costs.
    #[inline]
    pub fn costs(&self) -> &[Cost] {
        &self.0.cost_of
    }

    /// For each of the [directions](Slide::DIRECTIONS), the most tiles that one move takes with the
    /// blank in `cell`.
    #[inline]
    pub fn reach(&self, cell: usize) -> [u8; 4] {
        self.0.reach[cell]
    }

    /// For each of the directions, the difference between neighbouring cells.
    #[inline]
    pub fn strides(&self) -> [isize; 4] {
        self.0.strides
    }

    /// By tile, its face.
    #[inline]
    pub fn faces(&self) -> &[u16] {
        &self.0.face_of
    }

    /// By face, its tiles. Other numbers have none.
    #[inline]
    pub fn tiles_by_face(&self) -> &[Vec<u16>] {
        &self.0.tiles_of
    }

    /// What counts as one move.
    pub fn metric(&self) -> SlideMetric {
        self.0.metric
    }

    /// What moving `tile` costs; 0 if there is no such tile.
    pub fn cost_of(&self, tile: u16) -> Cost {
        self.0.cost_of.get(usize::from(tile)).copied().unwrap_or(0)
    }

    /// Whether some move costs more than 1.
    pub fn has_costs(&self) -> bool {
        self.0.cost_of.iter().any(|&cost| cost > 1)
    }

    /// Whether some two tiles look alike.
    pub fn has_alike_tiles(&self) -> bool {
        self.0.tiles_of.iter().any(Vec::is_empty)
    }

    /// The state of `board`.
    pub fn layout(&self, board: &Board) -> Result<Layout, BoardError> {
        board.check_shape(self.shape())?;
        Ok(layout(&self.0.face_of, board))
    }

    /// A board that looks like `layout`, or `None` if that is not a state of this puzzle. If it is
    /// solvable, it is so under the plain rules too.
    pub fn board(&self, layout: &Layout) -> Option<Board> {
        let mut tiles = self.numbered(layout)?;
        let board = Board::new(self.shape(), &tiles[..]).ok()?;
        match self.0.tiles_of.iter().find(|alike| alike.len() > 1) {
            Some(alike) if self.0.plain.is_solvable(&board) == Some(false) => {
                let cell_of = |tile| board.tiles().iter().position(|&it| it == tile);
                tiles.swap(cell_of(alike[0])?, cell_of(alike[1])?);
                Board::new(self.shape(), &tiles[..]).ok()
            }
            _ => Some(board),
        }
    }

    /// The tile in each cell, with those of a face in order.
    pub fn numbered(&self, layout: &Layout) -> Option<SmallVec<[u16; 32]>> {
        let mut seen: SmallVec<[u16; 32]> = SmallVec::from_elem(0, self.0.tiles_of.len());
        let next = |&face: &u16| {
            let count = seen.get_mut(usize::from(face))?;
            *count += 1;
            self.0.tiles_of[usize::from(face)].get(usize::from(*count - 1)).copied()
        };
        layout.faces.iter().map(next).collect()
    }

    /// Whether `layout` can reach the goal. Exchanging two tiles that look alike changes the parity
    /// and nothing else, so with such a pair every layout can, on any rectangle.
    pub fn is_solvable(&self, layout: &Layout) -> bool {
        self.board(layout).is_some_and(|board| self.0.plain.is_solvable(&board) == Some(true))
    }

    /// Checks that the blank's `steps` solve `board`, and returns their cost. An illegal move is
    /// counted in the metric.
    pub fn replay(&self, board: &Board, steps: &[BlankMove]) -> Result<Cost, ReplayError> {
        let start = self.layout(board).map_err(|_| ReplayError::ForeignStart)?;
        replay(self, &start, &self.metric().slides(steps))
    }

    /// The cells where `tile` may end.
    pub fn homes(&self, tile: u16) -> impl Iterator<Item = usize> {
        let face = self.0.face_of[usize::from(tile)];
        self.0.tiles_of[usize::from(face)].iter().map(|&alike| self.0.plain.home(alike))
    }

    #[inline]
    pub(crate) fn next_cell(&self, cell: usize, direction: BlankMove) -> usize {
        cell.wrapping_add_signed(self.0.strides[direction as usize % 4])
    }
}

fn layout(face_of: &[u16], board: &Board) -> Layout {
    let faces = board.tiles().iter().map(|&tile| face_of[usize::from(tile)]).collect();
    Layout { faces, blank: board.blank() as u16 }
}

impl StateSpace for RuledPuzzle {
    type State = Layout;
    type Move = Slide;

    #[inline]
    fn moves(&self, layout: &Layout) -> impl Iterator<Item = Slide> {
        let reach = self.0.reach[usize::from(layout.blank)];
        let slides = |(direction, most)| (1..most + 1).map(move |tiles| Slide { direction, tiles });
        Slide::DIRECTIONS.into_iter().zip(reach).flat_map(slides)
    }

    #[inline]
    fn apply(&self, layout: &mut Layout, slide: Slide) {
        for direction in slide.steps() {
            let next = self.next_cell(layout.blank.into(), direction);
            layout.faces.swap(layout.blank.into(), next);
            layout.blank = next as u16;
        }
    }

    taquin_core::unguarded_child!();

    #[inline]
    fn is_goal(&self, layout: &Layout) -> bool {
        layout.blank == self.0.goal.blank && layout.faces == self.0.goal.faces
    }

    fn has_state(&self, layout: &Layout) -> bool {
        layout.faces.len() == self.shape().cells() && self.numbered(layout).is_some()
    }

    #[inline]
    fn cost(&self, layout: &Layout, slide: Slide) -> Cost {
        self.0.cost_of
            [usize::from(layout.faces[self.next_cell(layout.blank.into(), slide.direction)])]
    }

    #[inline]
    fn undoes(&self, previous: Slide, next: Slide) -> bool {
        next == Slide { direction: previous.direction.opposite(), ..previous }
    }

    /// Two slides along one line are one slide, or none.
    #[inline]
    fn may_follow(&self, previous: Slide, next: Slide) -> bool {
        let goes_on = next.direction == previous.direction;
        next.direction != previous.direction.opposite()
            && !(goes_on && self.0.metric == SlideMetric::Multi)
    }

    fn heap_bytes(&self, layout: &Layout) -> usize {
        if layout.faces.spilled() { allocated_bytes(&layout.faces) } else { 0 }
    }

    fn sendable(&self) -> Option<Sendable<Layout>> {
        Some(Sendable::default())
    }
}

impl Predecessors for RuledPuzzle {
    fn goals(&self) -> impl Iterator<Item = Layout> {
        std::iter::once(self.0.goal.clone())
    }

    /// Every move can be undone, at the same cost.
    #[inline]
    fn predecessors(&self, layout: &Layout) -> impl Iterator<Item = (Layout, Cost)> {
        self.moves(layout).map(|slide| (self.child(layout, slide), self.cost(layout, slide)))
    }
}
