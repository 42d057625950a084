//! Generators as the algebra system GAP has them: in a `Group`, in a list, or each with a name.
//!
//! GAP acts from the right. So `(1,2,3)` takes what is on point 1 to point 2, and `a*b` is `a` and then
//! `b`, which is how moves follow each other here.

mod session;
mod source;

use taquin_rank::group::Permutation;

use super::{Definition, Effect};
use crate::error::{PuzzleError, refuse};
use crate::stickers::StickerList;
use crate::word::Parser;
use session::Session;

pub(super) fn is_its_text(text: &str) -> bool {
    let source = source::statements(text);
    source.contains(":=") || source.contains("Group") || source.trim_start().starts_with(['[', '('])
}

pub(super) fn read(text: &str) -> Result<Definition, PuzzleError> {
    let source = source::statements(text);
    let mut parser = Parser::new(source.trim_end());
    let mut session = Session::default();
    while !parser.is_at_end() {
        session.statement(&mut parser).map_err(|error| {
            let read = &source[..source.trim_end().len() - parser.rest.len()];
            error.within(1 + read.matches('\n').count())
        })?;
    }
    let generators = session.generators()?;
    let moved = generators.iter().map(|(_, permutation)| permutation.sources().len());
    let listed = session.alike.iter().flatten().flatten().map(|point| point + 1);
    let Some(count) = moved.chain(listed).max().filter(|&count| count > 0) else {
        refuse!("there is no permutation that moves a point")
    };
    let stickers =
        StickerList { alike: session.alike.clone(), ..StickerList::numbered(count, 1, " ") };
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
