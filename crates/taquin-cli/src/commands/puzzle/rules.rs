//! The options that say which puzzle is meant, and the reading of its starts.

use std::path::{Path, PathBuf};

use taquin::puzzle::{Definition, MoveMetric, Position, Puzzle, PuzzleInstance};
use taquin::text::{Listed, decode};

use crate::exit::Failure;
use crate::files::read_file;
use crate::typed::{refuse_lost_primes, text_or_file};

#[derive(clap::Args, Default)]
pub(crate) struct Rules {
    /// A .tws file, GAP, KPuzzle JSON, CayleyPy's JSON, Santa 2023's puzzle_info.csv, or lines such
    /// as A = (1 2 3)(4 5); - reads standard input
    #[arg(long, value_name = "PATH", required_unless_present = "name", conflicts_with = "name")]
    pub(crate) definition: Option<PathBuf>,
    /// A built-in puzzle: pancake:N, burnt-pancake:N or topspin:N,K
    #[arg(long)]
    pub(crate) name: Option<String>,
    /// What counts as one move: powers (R, R2, R') or steps (R, R'). The default is powers, but
    /// steps for topspin:N,K and the contests' formats
    #[arg(long)]
    pub(crate) metric: Option<MoveMetric>,
    /// Let solutions use only these moves and their inverses, such as A,B2
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub(crate) moves: Option<String>,
    /// Which puzzle of a puzzle_info.csv, such as cube_3/3/3. Of a puzzles.csv, only its rows are read
    #[arg(long = "type", value_name = "TYPE", conflicts_with = "name")]
    pub(crate) puzzle_type: Option<String>,
    /// Another goal, or a file with it: the colour of each sticker, such as "A;A;B;B", or a KPuzzle pattern
    #[arg(long, conflicts_with = "name")]
    pub(crate) goal: Option<String>,
}

impl Rules {
    fn chosen_definition(&self) -> Result<Definition, Failure> {
        let given = match &self.definition {
            Some(path) => read_file(path, |source| Definition::read(source))?,
            None => Definition::named(self.name.as_deref().unwrap_or_default())?,
        };
        let given = self.metric.into_iter().fold(given, Definition::with_metric);
        let given = self.moves.as_deref().into_iter().fold(given, Definition::with_moves);
        let given = self.puzzle_type.as_deref().into_iter().fold(given, Definition::with_type);
        let goal = match self.goal.as_deref() {
            None => return Ok(given),
            Some(path) if Path::new(path).is_file() => read_file(Path::new(path), |it| decode(it))?,
            Some(text) => text.into(),
        };
        Ok(given.with_goal_text(&goal))
    }

    /// Whether only the starts, or `--type`, can tell which puzzle is meant.
    fn is_open(&self, definition: &Definition) -> bool {
        self.puzzle_type.is_none() && definition.types().nth(1).is_some()
    }

    fn build(&self, definition: &Definition) -> Result<Puzzle, Failure> {
        definition.build().map_err(|mistake| {
            let hint = if self.is_open(definition) { "; give one with --type" } else { "" };
            match self.definition.as_deref().filter(|&path| path != Path::new("-")) {
                Some(path) => Failure::in_file(path, format!("{mistake}{hint}")),
                None => Failure::new(format!("{mistake}{hint}")),
            }
        })
    }

    pub(crate) fn puzzle(&self) -> Result<Puzzle, Failure> {
        self.build(&self.chosen_definition()?)
    }

    /// The starts in `file` or else in `words`, each with its puzzle.
    pub(super) fn instances(
        &self,
        words: &[String],
        file: Option<&Path>,
    ) -> Result<Vec<Listed<PuzzleInstance>>, Failure> {
        refuse_lost_primes(words)?;
        if [file, self.definition.as_deref()] == [Some(Path::new("-")); 2] {
            return Err(Failure::new(
                "only one of --file and --definition can read standard input",
            ));
        }
        let definition = self.chosen_definition()?;
        // A mistake in the definition must not be blamed on the file of starts.
        let puzzle = match self.build(&definition) {
            Err(failure) if !self.is_open(&definition) => return Err(failure),
            built => built,
        };
        let parse = |text: &str| {
            let puzzle = puzzle?;
            Ok(vec![Listed::new("1", PuzzleInstance::new(&puzzle, puzzle.position(text)?))])
        };
        let read = |path: &Path| read_file(path, |source| definition.read_instances(source));
        match file {
            Some(path) => read(path),
            None if words.is_empty() => Err(Failure::new("give a scramble, or --file")),
            None => text_or_file(words, parse, read),
        }
    }

    /// The positions in `file` or else in `words`, and the one puzzle that they must share.
    pub(crate) fn read(
        &self,
        words: &[String],
        file: Option<&Path>,
    ) -> Result<(Puzzle, Vec<Listed<Position>>), Failure> {
        let instances = self.instances(words, file)?;
        let mut puzzles = instances.iter().map(|listed| &listed.start.puzzle);
        let first = puzzles.next().filter(|&first| puzzles.all(|other| other == first));
        let Some(puzzle) = first.cloned() else {
            return Err(Failure::new(
                "the starts differ in their type, goal or metric; split the file",
            ));
        };
        let positions =
            instances.into_iter().map(|listed| listed.try_map(PuzzleInstance::into_position));
        Ok((puzzle, positions.collect::<Result<_, _>>()?))
    }
}
