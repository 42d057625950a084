//! Choosing among the readings of some rows.

use super::grammar::{Fault, Parse, Parser};
use super::readings::Reading;
use super::rows::Row;
use crate::{Instance, ReadError, Shape};

impl Parse {
    fn describe(&self, reading: Reading, place: usize) -> String {
        let Some(Instance { id, board, .. }) = self.instances.get(place) else {
            return "nothing".into();
        };
        let index = if reading.index { format!("the index {id} and ") } else { String::new() };
        match self.needs_size {
            Some(_) => format!("{index}a list of {} cells", board.shape().cells()),
            None if board.shape().cells() > 36 => format!("{index}a {} board", board.shape()),
            None => format!("{index}the board {board}"),
        }
    }
}

/// The instances of the only reading that stands.
pub(super) fn read(rows: &[Row<'_>], shape: Option<Shape>) -> Result<Vec<Instance>, ReadError> {
    let verdict = match try_each(Reading::usual(rows), rows, shape)? {
        Err(usual) => try_each(Reading::unusual(rows), rows, shape)?.map_err(|unusual| {
            let further =
                |fault: &Fault| usual.as_ref().is_none_or(|it| fault.progress >= it.progress);
            unusual.filter(further).or(usual)
        }),
        standing => standing,
    };
    match verdict {
        Ok(Parse { needs_size: Some(error), .. }) | Err(Some(Fault { error, .. })) => Err(error),
        Ok(parse) => Ok(parse.instances),
        Err(None) => Ok(Vec::new()),
    }
}

/// The parse that stands, or else the fault of the reading that got furthest.
type Verdict = Result<Parse, Option<Fault>>;

/// It is an error if two of `readings` stand, and differ.
fn try_each(
    readings: Vec<Reading>,
    rows: &[Row<'_>],
    shape: Option<Shape>,
) -> Result<Verdict, ReadError> {
    let mut standing: Option<(Reading, Parse)> = None;
    let mut furthest: Option<Fault> = None;
    for reading in readings {
        match (Parser::new(rows, reading, shape).parse(), &standing) {
            // Few texts are numbered from 0, and this one has not shown that it is.
            (Err(_), _) if reading.from_zero => {}
            (Err(fault), _) => {
                if furthest.as_ref().is_none_or(|best| fault.progress > best.progress) {
                    furthest = Some(fault);
                }
            }
            (Ok(parse), None) => standing = Some((reading, parse)),
            (Ok(other), Some((first_reading, first))) => {
                let board = |parse: &Parse, at: usize| Some(parse.instances.get(at)?.board.clone());
                let mut places = 0..first.instances.len().max(other.instances.len());
                if let Some(place) = places.find(|&at| board(first, at) != board(&other, at)) {
                    return Err(ReadError::new(format!(
                        "board {} can be read in two ways: as {}, or as {}; \
                         give the size, or write it with 0 for the blank and / between rows",
                        place + 1,
                        first.describe(*first_reading, place),
                        other.describe(reading, place),
                    )));
                }
            }
        }
    }
    Ok(standing.map(|(_, parse)| parse).ok_or(furthest))
}
