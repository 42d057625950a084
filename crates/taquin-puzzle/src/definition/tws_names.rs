//! Names in a `.tws` file that could be taken in two ways. They are refused, so that no answer rests
//! on a guess.

use taquin_rank::group::Permutation;

use crate::error::{PuzzleError, refuse};
use crate::vocabulary::{Named, Vocabulary, twsearch_exponent};
use crate::word::{self, Letter, Word};

pub(super) fn check_clash(vocabulary: &Vocabulary, named: &Named) -> Result<(), PuzzleError> {
    let name = &named.name;
    if let Some(base) = clashing_base(vocabulary, named) {
        refuse!(
            "{name} is also twsearch's name for a power of {}, which does something else; rename it",
            base.name
        );
    }
    Ok(())
}

/// cubing.js names its rotations as twsearch does, so this holds for its files too.
pub(super) fn check_rotation(vocabulary: &Vocabulary, named: &Named) -> Result<(), PuzzleError> {
    let name = &named.name;
    let is_guessed = !named.is_generator && !name.ends_with('v');
    let is_named_so = is_rotation(name) && named.sequence.is_none();
    if is_guessed && is_named_so && !acts_as_rotation(vocabulary, named) {
        refuse!(
            "{name} has the name of a rotation, but does not carry the moves onto each other; \
             call it X if it is a move, or Xv if it is a rotation"
        );
    }
    Ok(())
}

/// Whether `name` is that of a rotation of the whole puzzle, which solutions do not use.
pub(super) fn is_rotation(name: &str) -> bool {
    let is_axis = |axis: &str| axis.bytes().all(|it| it.is_ascii_uppercase() || it == b'_');
    matches!(name.as_bytes(), [b'x'..=b'z'] | [b'x'..=b'z', b'2' | b'\''])
        || name.strip_suffix('v').is_some_and(|axis| !axis.is_empty() && is_axis(axis))
}

/// The move that twsearch would take `named` to be a power of, if that differs. It tries the generators
/// first, and each kind in order.
fn clashing_base<'a>(vocabulary: &'a Vocabulary, named: &Named) -> Option<&'a Named> {
    let others = vocabulary.named.iter().filter(|it| !it.is_generator);
    let mut earlier = vocabulary.generators().chain(others).take_while(|it| it.name != named.name);
    earlier.find(|base| power_named(base, &named.name).is_some_and(|it| it != named.permutation))
}

fn power_named(base: &Named, name: &str) -> Option<Permutation> {
    let exponent = twsearch_exponent(base, name.strip_prefix(&base.name)?)?;
    Some(word::raised(&base.permutation, exponent))
}

/// Whether `sequence` turns the puzzle by `rotation`, and in the end has turned it back.
fn turns_and_returns(vocabulary: &Vocabulary, sequence: &Word, rotation: &Named) -> bool {
    let is_turn = |named: usize| is_rotation(&vocabulary.named[named].name);
    let points = rotation.permutation.sources().len();
    let whole = sequence.evaluate(points, &|letter| match *letter {
        Letter::Move(power) if is_turn(power.named) => Ok(vocabulary.permutation(power)),
        _ => Ok(Permutation::identity(points)),
    });
    let is_own = |letter: &Letter| matches!(letter, Letter::Move(power) if vocabulary.named[power.named].name == rotation.name);
    sequence.letters().into_iter().any(is_own) && whole.is_ok_and(|it| it.first_moved().is_none())
}

/// Whether another move is defined as seen through it, or the moves seen through it are the same
/// moves, but not each in its own place.
fn acts_as_rotation(vocabulary: &Vocabulary, rotation: &Named) -> bool {
    let mut sequences = vocabulary.named.iter().filter_map(|it| it.sequence.as_ref());
    let generators = || vocabulary.generators().map(|it| &it.permutation);
    let back = rotation.permutation.inverse();
    let is_carried = |own: &Permutation| {
        let image = back.then(own).then(&rotation.permutation);
        let inverse = image.inverse();
        generators().any(|it| *it == image || *it == inverse)
    };
    sequences.any(|sequence| turns_and_returns(vocabulary, sequence, rotation))
        || (generators().all(is_carried) && !generators().all(|it| it.commutes_with(&back)))
}
