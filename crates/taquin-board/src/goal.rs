//! The arrangement to reach.

use std::fmt;

use crate::{Board, BoardError, Picture, Shape};

/// A goal: one of the usual ones, which fit any shape, or a particular board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, ..., blank.
    #[default]
    Last,
    /// Blank, 1, 2, ...
    First,
    /// Clockwise from the top left, with the blank at the end.
    Snail,
    /// Any arrangement.
    Board(Board),
    /// An arrangement of letters, or of tiles that look alike.
    Picture(Picture),
}

impl Goal {
    /// The goals that have names.
    pub fn named() -> impl Iterator<Item = Self> {
        [Self::Last, Self::First, Self::Snail].into_iter()
    }

    /// `board` as it is written for this goal: in a picture's labels, or else in numbers.
    pub fn text(&self, board: &Board) -> String {
        match self {
            Self::Picture(picture) => picture.text(board),
            _ => board.to_string(),
        }
    }

    /// It as a picture or a board of `shape`, so that equal goals compare equal.
    pub fn spelled_out(&self, shape: Shape) -> Result<Self, BoardError> {
        let board = self.board(shape)?;
        Ok(if matches!(self, Self::Picture(_)) { self.clone() } else { board.into() })
    }

    /// The goal's arrangement on `shape`.
    pub fn board(&self, shape: Shape) -> Result<Board, BoardError> {
        let cells = shape.cells() as u16;
        match self {
            Self::Last => Board::new(shape, Vec::from_iter((1..cells).chain([0]))),
            Self::First => Board::new(shape, Vec::from_iter(0..cells)),
            Self::Snail => Board::new(shape, snail(shape)),
            Self::Picture(picture) => Self::Board(picture.goal().clone()).board(shape),
            Self::Board(board) if board.shape() == shape => Ok(board.clone()),
            Self::Board(board) => Err(BoardError::OtherShape { board: shape, goal: board.shape() }),
        }
    }
}

fn snail(shape: Shape) -> Vec<u16> {
    let mut tiles = vec![0; shape.cells()];
    let mut cell = 0;
    let mut down = 0;
    let mut right = 1;
    for tile in 1..shape.cells() as u16 {
        tiles[cell] = tile;
        if shape.offset(cell, down, right).is_none_or(|next| tiles[next] != 0) {
            (down, right) = (right, -down);
        }
        cell = shape.offset(cell, down, right).unwrap_or(cell);
    }
    tiles
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Self::Board(board)
    }
}

impl From<Picture> for Goal {
    fn from(picture: Picture) -> Self {
        Self::Picture(picture)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.write_str("last"),
            Self::First => f.write_str("first"),
            Self::Snail => f.write_str("snail"),
            Self::Board(board) => board.fmt(f),
            Self::Picture(picture) => picture.fmt(f),
        }
    }
}
