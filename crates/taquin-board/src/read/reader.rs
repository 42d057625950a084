//! The reader, which tells the formats apart.

use std::io;
use std::str::FromStr;

use taquin_text::{decode, instances, normalise, sheet};

use super::{
    cells, columns, fields, json, labels, pictures, plain, positions, side_by_side, size_prefix,
};
use crate::{Board, Goal, Instance, Picture, ReadError, Shape};

const COLUMNS: [&str; 4] = ["board", "id", "goal|goal board|goal state", "length"];

/// Reads boards and instance files.
///
/// It takes grids, flat and bracketed lists, rows split by `/`, packed digits, labelled boards,
/// JSON objects, and tables with a `board` column. A reading stands if it makes every board a permutation. If two different
/// readings stand, the text is refused.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader {
    shape: Option<Shape>,
    pairs: bool,
}

impl Reader {
    /// A reader that takes each board's shape from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what shape the boards have. A flat list that is not square needs this.
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Takes the boards in pairs: a start, and then its goal.
    #[must_use]
    pub fn with_goals_next(self) -> Self {
        Self { pairs: true, ..self }
    }

    /// The instances in a file of UTF-8 or, with a byte-order mark, UTF-16.
    pub fn read(&self, source: impl io::Read) -> Result<Vec<Instance>, ReadError> {
        self.instances(&decode(source)?)
    }

    /// The instances in `text`: at least one.
    pub fn instances(&self, text: &str) -> Result<Vec<Instance>, ReadError> {
        let text = normalise(text)?;
        let instances = match self.table(&text, None)? {
            Some(instances) => instances,
            None => match positions::read(&text, self.shape)? {
                Some(instance) => vec![instance],
                None => self.free_form(&text, true)?,
            },
        };
        if instances.is_empty() {
            return Err(plain::no_board());
        }
        let are_pairs = self.pairs && instances.iter().all(|it| it.goal.is_none());
        if are_pairs { paired(instances) } else { Ok(instances) }
    }

    /// The one board in `text`.
    pub fn board(&self, text: &str) -> Result<Board, ReadError> {
        let instances = self.free_form(&normalise(text)?, false)?;
        if instances.iter().any(|instance| instance.goal.is_some()) {
            return Err(ReadError::new("one board is needed, not a start and a goal"));
        }
        plain::only_board(instances)
    }

    /// A goal's name, in any letter case, or a board, or else a [`Picture`].
    pub fn goal(&self, text: &str) -> Result<Goal, ReadError> {
        plain::goal(text.trim(), &|text| self.board(text)).or_else(|error| {
            // A board of another shape is no picture.
            if Self::new().board(text).is_ok() {
                return Err(error);
            }
            let has_letters =
                cells::words(text).filter(|word| cells::cell(word).is_none()).count() > 1;
            let picture = pictures::picture(text, self.shape).map(Goal::Picture);
            picture.map_err(|as_picture| if has_letters { as_picture } else { error })
        })
    }

    /// Plain text comes first, since a title may look like a label.
    fn free_form(&self, text: &str, may_have_columns: bool) -> Result<Vec<Instance>, ReadError> {
        let text = &*size_prefix::in_rows(text)?;
        let labelled = || fields::instances(&labels::fields(text), self.shape, 0);
        let typo = || fields::typo(&labels::fields(text), self.shape);
        let or_cause = |error| side_by_side::find(text).or_else(typo).unwrap_or(error);
        if let Some(instances) = json::read(text, self.shape) {
            return instances;
        } else if labels::has_goal(text) {
            return labelled().map_err(or_cause);
        }
        let plain = plain::instances(text, self.shape);
        if is_found(&plain) {
            return plain;
        }
        let labelled = labelled();
        if is_found(&labelled) {
            return labelled;
        }
        let with_columns = may_have_columns.then(|| columns::read(text, self.shape, self.pairs));
        let refusal = if labels::has_sure_label(text) { labelled } else { plain };
        match with_columns.flatten().unwrap_or(refusal) {
            Ok(instances) if instances.is_empty() => Err(or_cause(plain::no_board())),
            result => result.map_err(or_cause),
        }
    }

    /// The rows of `text`, if it is a table.
    fn table(
        &self,
        text: &str,
        picture: Option<&Picture>,
    ) -> Result<Option<Vec<Instance>>, ReadError> {
        let mut instances = Vec::new();
        let is_table = sheet::read(text, COLUMNS, |fields| {
            instances.push(self.instance(fields, instances.len() + 1, picture)?);
            Ok(())
        })?;
        Ok(is_table.then_some(instances))
    }

    /// A table's row. Without a goal of its own, its board is one of `picture`, if there is one.
    fn instance(
        &self,
        fields: [&str; 4],
        place: usize,
        picture: Option<&Picture>,
    ) -> Result<Instance, ReadError> {
        let [board, id, goal, length] = fields;
        let plain = self.board(board);
        let for_goal = plain.as_ref().map_or(*self, |board| self.with_shape(board.shape()));
        let goal = (!goal.is_empty()).then(|| for_goal.goal(goal)).transpose();
        let board = match (&goal, picture) {
            (Ok(Some(Goal::Picture(picture))), _) | (Ok(None), Some(picture)) => {
                picture.board(board)?
            }
            _ => plain?,
        };
        let goal = goal.map_err(|error| error.about("goal"))?;
        let (id, length) = (instances::id(id, place)?, instances::length(length)?);
        Ok(Instance { id, board, goal, length })
    }
}

/// Reads one board in any form that [`Reader`] knows.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().board(text)
    }
}

/// Reads `last`, `first` or `snail` in any letter case, or a board.
impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Reader::new().goal(text)
    }
}

impl Picture {
    /// The instances in `text`, at least one: grids, lists, or a table with a `board` column.
    pub fn instances(&self, text: &str) -> Result<Vec<Instance>, ReadError> {
        let text = normalise(text)?;
        let table = Reader::new().with_shape(self.goal().shape()).table(&text, Some(self))?;
        let instances = table.map_or_else(|| self.grids(&text), Ok)?;
        if instances.is_empty() { Err(plain::no_board()) } else { Ok(instances) }
    }

    /// As [`instances`](Self::instances), from a file of UTF-8 or, with a byte-order mark, UTF-16.
    pub fn read(&self, source: impl io::Read) -> Result<Vec<Instance>, ReadError> {
        self.instances(&decode(source)?)
    }
}

fn is_found(result: &Result<Vec<Instance>, ReadError>) -> bool {
    result.as_ref().is_ok_and(|instances| !instances.is_empty())
}

/// Every other board becomes the goal of the one before. Unnamed pairs are numbered from 1.
fn paired(boards: Vec<Instance>) -> Result<Vec<Instance>, ReadError> {
    let count = boards.len();
    let are_unnamed = boards.iter().zip(1usize..).all(|(it, place)| it.id.parse() == Ok(place));
    let mut boards = boards.into_iter();
    let mut pairs = Vec::new();
    while let Some(start) = boards.next() {
        let Some(Instance { board: goal, .. }) = boards.next() else {
            return Err(ReadError::new(format!("board {count} has no goal after it")));
        };
        let number = pairs.len() + 1;
        goal.check_shape(start.board.shape())
            .map_err(|error| ReadError::new(format!("the goal of pair {number}: {error}")))?;
        let id = if are_unnamed { number.to_string() } else { start.id };
        pairs.push(Instance { id, goal: Some(goal.into()), ..start });
    }
    Ok(pairs)
}
