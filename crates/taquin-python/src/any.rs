//! A puzzle of any kind, made from the texts that the command takes.

use taquin::cube::{CubeReader, QuarterTurnCube, RubiksCube, TurnMetric};
use taquin::puzzle::Definition;
use taquin::rules::RuledPuzzle;
use taquin::tables::Cache;
use taquin::{Error, Packed16, Packed25, Reader, Settings, SlidingPuzzle};

use crate::kinds::{Cubes, Defined, Tiles};
use crate::solvers::Solvers;

#[allow(clippy::large_enum_variant, reason = "each is in a Python object of its own")]
pub(crate) enum AnyPuzzle {
    SmallTiles(Solvers<Tiles<SlidingPuzzle<Packed16>>>),
    MediumTiles(Solvers<Tiles<SlidingPuzzle<Packed25>>>),
    LargeTiles(Solvers<Tiles<SlidingPuzzle>>),
    RuledTiles(Solvers<Tiles<RuledPuzzle>>),
    Cube(Solvers<Cubes<RubiksCube>>),
    QuarterTurnCube(Solvers<Cubes<QuarterTurnCube>>),
    Defined(Solvers<Defined>),
}

/// The value of `$body`, in which `$it` is the `Solvers` of `$puzzle`.
macro_rules! of_kind {
    ($puzzle:expr, $it:ident => $body:expr) => {
        match $puzzle {
            AnyPuzzle::SmallTiles($it) => $body,
            AnyPuzzle::MediumTiles($it) => $body,
            AnyPuzzle::LargeTiles($it) => $body,
            AnyPuzzle::RuledTiles($it) => $body,
            AnyPuzzle::Cube($it) => $body,
            AnyPuzzle::QuarterTurnCube($it) => $body,
            AnyPuzzle::Defined($it) => $body,
        }
    };
}

pub(crate) use of_kind;

/// A definition's text or a family's name.
#[derive(pyo3::FromPyObject)]
pub(crate) enum Source {
    Name(String),
    File(Vec<u8>),
}

impl AnyPuzzle {
    pub(crate) fn tiles(
        [size, goal, moves, metric, costs]: &[String; 5],
        cache: Cache,
    ) -> Result<Self, Error> {
        let shape = size.parse()?;
        let settings = Settings::new()
            .with_goal(Reader::new().with_shape(shape).goal(goal)?)
            .with_moves(moves.parse()?)
            .with_metric(metric.parse()?)
            .with_costs(costs.parse()?)
            .with_cache(cache);
        let rules = settings.rules(shape)?;
        let plain = rules.puzzle().clone();
        Ok(if let Some(space) = rules.variant().cloned() {
            Self::RuledTiles(Solvers::new(Tiles { space, rules, settings })?)
        } else if let Some(space) = plain.packed() {
            Self::SmallTiles(Solvers::new(Tiles { space, rules, settings })?)
        } else if let Some(space) = plain.packed() {
            Self::MediumTiles(Solvers::new(Tiles { space, rules, settings })?)
        } else {
            Self::LargeTiles(Solvers::new(Tiles { space: plain, rules, settings })?)
        })
    }

    pub(crate) fn cube(goal: &str, metric: &str, cache: Cache) -> Result<Self, Error> {
        let (goal, metric) = (CubeReader::new().goal(goal)?, metric.parse()?);
        Ok(match metric {
            TurnMetric::Quarter => Self::QuarterTurnCube(Solvers::new(Cubes {
                space: QuarterTurnCube,
                metric,
                goal,
                cache,
            })?),
            _ => Self::Cube(Solvers::new(Cubes { space: RubiksCube, metric, goal, cache })?),
        })
    }

    pub(crate) fn defined(
        source: &Source,
        [goal, moves, metric, puzzle_type]: &[Option<String>; 4],
        cache: Cache,
    ) -> Result<Self, Error> {
        let given = match source {
            Source::Name(name) => Definition::named(name)?,
            Source::File(file) => Definition::read(&file[..])?,
        };
        let metric = metric.as_deref().map(str::parse).transpose()?;
        let given = metric.into_iter().fold(given, Definition::with_metric);
        let given = moves.as_deref().into_iter().fold(given, Definition::with_moves);
        let given = puzzle_type.as_deref().into_iter().fold(given, Definition::with_type);
        let given = goal.as_deref().into_iter().fold(given, Definition::with_goal_text);
        Ok(Self::Defined(Solvers::new(Defined { puzzle: given.build()?, cache })?))
    }
}
