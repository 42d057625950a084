//! Files of starts. Most hold only positions, but a contest's rows name their own puzzles, and ksolve's
//! options may change the metric on the way.

mod contest;
mod ksolve;
mod lines;
mod wildcards;

use std::io::Read;

use rustc_hash::FxHashMap;
use taquin_text::{Listed, decode, normalise};

use crate::definition::Definition;
use crate::definition::blocks::Lines;
use crate::error::{PuzzleError, refuse};
use crate::json;
use crate::metric::MoveMetric;
use crate::pattern::Pattern;
use crate::position::Position;
use crate::puzzle::Puzzle;

/// The limit on the different puzzles of one file, which are all held in memory.
const MOST_PUZZLES: usize = 1024;

/// A start, with the puzzle that its file gave it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PuzzleInstance {
    /// The definition's puzzle, with the type, goal and metric that the file asks for.
    pub puzzle: Puzzle,
    /// The start.
    pub position: Position,
    /// How many stickers a solution may leave wrong. If any, pass the outcome to
    /// [`with_wildcards`](Self::with_wildcards).
    pub wildcards: usize,
    /// The most moves that the file wants a solution to have: ksolve's `MaxDepth`.
    pub max_depth: Option<u64>,
}

impl PuzzleInstance {
    /// An instance with no wildcards, and no limit on its depth.
    pub fn new(puzzle: &Puzzle, position: Position) -> Self {
        Self { puzzle: puzzle.clone(), position, wildcards: 0, max_depth: None }
    }
}

/// What a file of starts says about the puzzle of one of them.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Variant {
    puzzle_type: Option<String>,
    goal: Option<String>,
    metric: Option<MoveMetric>,
}

/// Gives the puzzle of each variant.
type Puzzles<'a> = &'a mut dyn FnMut(&Variant) -> Result<Puzzle, PuzzleError>;

impl Definition {
    /// Reads all that [`Puzzle::read_instances`] does, and also the files whose starts differ in their
    /// puzzles: Santa 2023's `puzzles.csv`, and ksolve's with options.
    ///
    /// If a [type](Self::with_type) is chosen, it reads only the rows of that type.
    pub fn read_instances(
        &self,
        source: impl Read,
    ) -> Result<Vec<Listed<PuzzleInstance>>, PuzzleError> {
        let mut built: FxHashMap<Variant, Puzzle> = FxHashMap::default();
        let mut puzzles = |variant: &Variant| {
            if let Some(puzzle) = built.get(variant) {
                return Ok(puzzle.clone());
            } else if built.len() == MOST_PUZZLES {
                refuse!(
                    "there are over {MOST_PUZZLES} different puzzles, the limit; split the file"
                );
            }
            let puzzle = self.varied(variant)?.build().map_err(PuzzleError::without_line)?;
            Ok(built.entry(variant.clone()).or_insert(puzzle).clone())
        };
        let wanted = match (&self.puzzle_type, self.types().next()) {
            (Some(name), _) => contest::Types::Only(name),
            (None, Some(_)) => contest::Types::All,
            (None, None) => contest::Types::One,
        };
        read(source, wanted, &mut puzzles)
    }

    fn varied(&self, Variant { puzzle_type, goal, metric }: &Variant) -> Result<Self, PuzzleError> {
        if goal.is_some() && self.colours.is_some() {
            refuse!("a goal is given, but this row has its own solution_state");
        }
        let varied = metric.iter().copied().fold(self.clone(), Self::with_metric);
        let varied = puzzle_type.as_deref().into_iter().fold(varied, Self::with_type);
        Ok(goal.as_deref().into_iter().fold(varied, Self::with_colours))
    }
}

impl Puzzle {
    /// Reads any of these, with comments that begin with `#` or `//`:
    ///
    /// - a [position](Self::position) a line, perhaps after an index;
    /// - a table with a `scramble` or `initial_state` column, and optionally `id` and `length`;
    /// - twsearch's `Scramble` blocks;
    /// - KPuzzle patterns.
    ///
    /// A file that asks for another goal or metric, or for wildcards, is refused. It needs
    /// [`Definition::read_instances`].
    pub fn read_instances(&self, source: impl Read) -> Result<Vec<Listed<Position>>, PuzzleError> {
        let is_goal = |goal: &String| self.stickers().is_some_and(|it| it.is_goal(goal));
        let mut puzzles = |Variant { goal, metric, .. }: &Variant| match metric {
            Some(other) if *other != self.metric() => {
                refuse!(
                    "the file asks for the metric {other}, by QTM or HTM, but the puzzle has {}",
                    self.metric()
                )
            }
            _ if !goal.iter().all(is_goal) => {
                refuse!("the solution_state is not the puzzle's goal")
            }
            _ => Ok(self.clone()),
        };
        let instances = read(source, contest::Types::One, &mut puzzles)?;
        instances.into_iter().map(|listed| listed.try_map(PuzzleInstance::into_position)).collect()
    }
}

impl PuzzleInstance {
    /// The position, unless the instance asks for more than that it be solved.
    pub fn into_position(self) -> Result<Position, PuzzleError> {
        if self.wildcards > 0 {
            refuse!("num_wildcards is not supported here");
        } else if self.max_depth.is_some() {
            refuse!("the option MaxDepth is not supported here");
        }
        Ok(self.position)
    }
}

fn read(
    source: impl Read,
    types: contest::Types<'_>,
    puzzles: Puzzles<'_>,
) -> Result<Vec<Listed<PuzzleInstance>>, PuzzleError> {
    let text = decode(source)?;
    let text = normalise(&text)?;
    if let Some(instances) = contest::read(&text, types, puzzles)? {
        return Ok(instances);
    }
    let puzzle = puzzles(&Variant::default())?;
    let first = Lines::new(&text).next().map_or("", |line| line.text);
    let is_scramble = || puzzle.scrambled(first).is_ok();
    let positions = if ksolve::is_its_file(&text) && !is_scramble() {
        return ksolve::read(&text, puzzle, puzzles);
    } else if text.trim_start().starts_with('{') && !is_scramble() {
        patterns(&puzzle, &text)?
    } else {
        lines::read(&puzzle, &text)?
    };
    positions
        .into_iter()
        .map(|it| it.try_map(|start| Ok(PuzzleInstance::new(&puzzle, start))))
        .collect()
}

/// One pattern, or several in a row.
fn patterns(puzzle: &Puzzle, text: &str) -> Result<Vec<Listed<Position>>, PuzzleError> {
    let patterns = serde_json::Deserializer::from_str(text).into_iter::<Pattern>();
    let listed = |(pattern, id): (Result<Pattern, _>, usize)| {
        let position = puzzle.of_pattern(&pattern.map_err(json::error)?);
        Ok(Listed::new(id.to_string(), position.map_err(|it| it.about(format!("pattern {id}")))?))
    };
    patterns.zip(1..).map(listed).collect()
}
