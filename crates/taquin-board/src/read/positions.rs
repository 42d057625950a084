//! The format of the eaburns/search library, which lists each tile's cell.

use taquin_text::markup::excerpt;

use crate::{Board, Instance, ReadError, Shape};

const HEADINGS: [&str; 2] = ["starting positions for each tile", "goal positions"];

fn heading(line: &str) -> Option<usize> {
    let words = line.trim_matches(|symbol: char| !symbol.is_alphanumeric());
    HEADINGS.iter().position(|heading| heading.eq_ignore_ascii_case(words))
}

/// The instance in `text`, or `None` if the text is in another format.
pub(super) fn read(text: &str, wanted: Option<Shape>) -> Result<Option<Instance>, ReadError> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or(""));
    if lines.clone().all(|line| heading(line).is_none()) {
        return Ok(None);
    }
    // The size, the start and the goal, each with the line where it begins.
    let mut sections = vec![(1, Vec::new())];
    for (line, number) in lines.zip(1..) {
        match heading(line) {
            Some(index) if index + 1 == sections.len() => sections.push((number, Vec::new())),
            Some(_) => return Err(ReadError::at(number, "this heading is out of order")),
            None if sections[0].1.is_empty() && super::cells::is_title(line) => {}
            None => {
                let last = sections.len() - 1;
                for word in super::cells::words(line) {
                    let error =
                        |_| ReadError::at(number, format!("{} is not a cell", excerpt(word)));
                    sections[last].1.push(word.parse::<u16>().map_err(error)?);
                }
            }
        }
    }
    let [(_, size), start, goal] = &sections[..] else {
        return Err(ReadError::new("the line \"goal positions:\" is missing"));
    };
    let &[width, height] = &size[..] else {
        return Err(ReadError::new("the file must begin with the width and the height"));
    };
    let shape = Shape::new(height.into(), width.into()).map_err(ReadError::new)?;
    shape.check_wanted(wanted).map_err(ReadError::new)?;
    let invert = |(line, cells): &(usize, Vec<u16>)| {
        let message = format!("each cell from 0 to {} must follow once", shape.cells() - 1);
        let inverse = Board::new(shape, &cells[..]).map_err(|_| ReadError::at(*line, message))?;
        Board::new(shape, inverse.cells_by_tile()).map_err(ReadError::new)
    };
    let goal = Some(invert(goal)?.into());
    Ok(Some(Instance { goal, ..Instance::new("1", invert(start)?) }))
}
