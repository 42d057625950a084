//! KPuzzle JSON, the format of cubing.js and twips. The aliases are its fields' earlier names.

use serde::Deserialize;
use serde::de::IgnoredAny;
use taquin_text::markup::{excerpt, printable};

use super::lists::check_permutation;
use super::tws_names::is_rotation;
use super::{Definition, Effect, Format};
use crate::error::{PuzzleError, refuse};
use crate::json::{self, Entries};
use crate::pattern::{Pattern, per_piece};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct File {
    orbits: Entries<Orbit>,
    #[serde(alias = "startStateData", alias = "startPieces")]
    default_pattern: Pattern,
    moves: Entries<Entries<Transformation>>,
    #[serde(alias = "experimentalDerivedMoves")]
    derived_moves: Option<Entries<String>>,
    #[serde(rename = "name")]
    _name: Option<IgnoredAny>,
    #[serde(rename = "experimentalPuzzleDescription")]
    _description: Option<IgnoredAny>,
    #[serde(rename = "$schema")]
    _schema: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an orbit")]
struct Orbit {
    /// Earlier files have an object of orbits, whose keys are their names.
    orbit_name: Option<String>,
    num_pieces: usize,
    #[serde(alias = "orientations")]
    num_orientations: usize,
}

/// Slot `i` gets the piece of slot `permutation[i]`, twisted by `orientation_delta[i]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an orbit's permutation")]
struct Transformation {
    permutation: Vec<u16>,
    #[serde(alias = "orientation")]
    orientation_delta: Option<Vec<i16>>,
}

pub(super) fn read(text: &str) -> Result<Definition, PuzzleError> {
    let File { orbits, default_pattern, moves, derived_moves, .. } = json::parse(text)?;
    let mut definition = Definition { format: Format::KPuzzle, ..Definition::new() };
    for (key, Orbit { orbit_name, num_pieces, num_orientations }) in &orbits.0 {
        let name = orbit_name.as_ref().unwrap_or(key);
        if name.is_empty() || printable(name) != *name {
            refuse!("an orbit needs an orbitName, which {} cannot be", excerpt(name));
        }
        definition.add_set(name, *num_pieces, *num_orientations, None)?;
        let set = definition.sets.last_mut().expect("it was just added");
        let goal = default_pattern.orbit(name)?;
        set.orientations = goal.modulus(name, *num_orientations)?;
        set.set_goal(goal.pieces((name, *num_pieces, set.orientations), 0)?, None)?;
    }
    for (name, transformations) in &moves.0 {
        let effect = effect(&definition, &orbits, transformations);
        let effect = effect.map_err(|error| error.about(format!("the move {}", excerpt(name))))?;
        definition.add_move(name, effect, !is_rotation(name), None)?;
    }
    // As in cubing.js, a move hides a derived move of its name.
    let derived_moves = derived_moves.unwrap_or_default().0.into_iter();
    for (name, alg) in derived_moves.filter(|(name, _)| moves.get(name).is_none()) {
        let lines = alg.lines().map(|line| line.split_once("//").map_or(line, |(moves, _)| moves));
        let effect = Effect::Sequence(Vec::from_iter(lines).join(" "));
        definition.add_move(&name, effect, !is_rotation(&name), None)?;
    }
    Ok(definition)
}

impl Definition {
    /// Gives a KPuzzle another goal: a pattern in JSON, as twips's target patterns are. A scramble is made from
    /// that goal, and a start that is a pattern must have its pieces.
    #[must_use]
    pub fn with_pattern(self, goal: &str) -> Self {
        self.attempt(|definition| {
            if definition.format != Format::KPuzzle {
                refuse!("only KPuzzle JSON takes a pattern for its goal");
            }
            let pattern: Pattern = json::parse(goal).map_err(|it| it.about("the goal"))?;
            pattern.check_orbits("the goal", |name| definition.set_named(name).is_ok())?;
            definition.sets.iter_mut().try_for_each(|set| {
                let shape = (&*set.name, set.goal.len(), set.orientations);
                set.set_goal(pattern.orbit(&set.name)?.pieces(shape, 0)?, None)
            })
        })
    }
}

/// An orbit that is left out stays as it is. A puzzle that was made by dropping orbits may still have them
/// in its moves; but beside one that is left out, an unknown name may be its misspelling.
fn effect(
    definition: &Definition,
    orbits: &Entries<Orbit>,
    transformations: &Entries<Transformation>,
) -> Result<Effect, PuzzleError> {
    if definition.sets.iter().any(|set| transformations.get(&set.name).is_none()) {
        transformations.check_orbits("it", |name| definition.set_named(name).is_ok())?;
    }
    let mut changes = Vec::new();
    for (name, Transformation { permutation, orientation_delta }) in &transformations.0 {
        let Ok(index) = definition.set_named(name) else { continue };
        let (set, orientations) = (&definition.sets[index], orbits.0[index].1.num_orientations);
        let orbit = (&**name, set.goal.len());
        let sources = per_piece(Some(permutation), "permutation", orbit)?;
        check_permutation(permutation).map_err(|error| error.about(name))?;
        // cubing.js's clock turns its dials back by -1.
        let forwards = |&twist: &i16| twist.max(twist.rem_euclid(orientations as i16)) as u16;
        let twists = orientation_delta.as_ref().map(|all| Vec::from_iter(all.iter().map(forwards)));
        let twists = per_piece(twists.as_deref(), "orientationDelta", orbit)?;
        for (slot, (source, twist)) in sources.into_iter().zip(twists).enumerate() {
            if twist >= orientations {
                refuse!("the orientations of {name} go up to {}, not {twist}", orientations - 1);
            }
            changes.push(set.arrival(source, slot, twist % set.orientations));
        }
    }
    Ok(Effect::Arrivals(changes))
}
