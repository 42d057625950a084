//! Generators as the algebra system GAP has them: in a `Group`, in a list, or each with a name.
//!
//! GAP acts from the right. So `(1,2,3)` takes what is on point 1 to point 2, and `a*b` is `a` and then
//! `b`, which is how moves follow each other here.

mod interpreter;
mod source;

use taquin_rank::group::Permutation;

use super::{Definition, Effect};
use crate::error::{PuzzleError, refuse};
use crate::stickers::StickerList;
use crate::word::Parser;
use interpreter::Interpreter;

pub(super) fn is_its_text(text: &str) -> bool {
    let source = source::statements(text);
    source.contains(":=") || source.contains("Group") || source.trim_start().starts_with(['[', '('])
}

pub(super) fn read(text: &str) -> Result<Definition, PuzzleError> {
    let mut source = source::statements(text);
    // With nothing of GAP's but cycles, each line is a generator of its own.
    if !source.contains([';', ':', '[']) && !source.contains("Group") {
        let statement = |line: &str| match line.trim_end().trim_end_matches(',') {
            cycles if cycles.ends_with(')') => format!("{cycles};\n"),
            _ => format!("{line}\n"),
        };
        source = source.lines().map(statement).collect();
    }
    let mut parser = Parser::new(source.trim_end());
    let mut interpreter = Interpreter::default();
    while !parser.is_at_end() {
        interpreter.statement(&mut parser).map_err(|error| {
            let read = &source[..source.trim_end().len() - parser.rest.len()];
            let is_run_on = parser.rest.trim_start().starts_with(":=");
            let error = if is_run_on {
                PuzzleError::new("the statement before this lacks its ;")
            } else {
                error
            };
            error.within(1 + read.matches('\n').count())
        })?;
    }
    let generators = interpreter.generators()?;
    let moved = generators.iter().map(|(_, permutation)| permutation.sources().len());
    let listed = interpreter.alike.iter().flatten().flatten().map(|point| point + 1);
    let Some(count) = moved.chain(listed).max().filter(|&count| count > 0) else {
        refuse!("there is no permutation that moves a point")
    };
    let stickers =
        StickerList { alike: interpreter.alike.clone(), ..StickerList::numbered(count, 1, " ") };
    let mut definition = Definition { stickers: Some(stickers), ..Definition::new() };
    for (name, permutation) in generators {
        definition.add_move(&name, Effect::Stickers(padded(permutation, count)), true, None)?;
    }
    Ok(definition)
}

/// The same permutation, of more `points`.
fn padded(permutation: &Permutation, points: usize) -> Permutation {
    let sources = permutation.sources();
    sources.iter().map(|&it| it.into()).chain(sources.len()..points).collect()
}
