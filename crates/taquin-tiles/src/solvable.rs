//! Sliding tiles under any rules, as the engine sees them.

use std::fmt;
use std::sync::OnceLock;
use std::time::Duration;

use taquin_board::{Board, Shape};
use taquin_core::{Control, Cost, Error, ReplayError, StateSpace, TableError};
use taquin_large::{Learned, ShortSearch};
use taquin_moves::{BlankMove, MoveSet};
use taquin_search::{Outcome, ParallelIda};
use taquin_solving::{
    AlgorithmKind, Attempt, Options, Price, Running, Solvable, Takeover, translated,
};
use taquin_tables::Cache;

use crate::heuristic::Kind;
use crate::kinds::HeuristicKind;
use crate::searches::{MakeSearches, Searches, presets, usual};
use crate::settings::{Linked, Settings};
use crate::setup::Setup;

/// On larger boards no beam of whole boards finishes in time.
const BEAM_CELLS: usize = 256;
/// On a large board a proof is within reach if the best solution is at most this much above the bound.
const PROVABLE_GAP: Cost = 12;
/// The proof's share where it is not. It then only raises the bound a little.
const HOPELESS_SHARE: f64 = 1.0 / 32.0;
/// Its share in a variant, whose attempts gain little.
const VARIANT_SHARE: f64 = 4.0;
/// Where a proof is expected, the short solutions get this many nodes at most.
const NODES_BESIDE_PROOF: u64 = 20_000_000;
/// In a variant they are only a start.
const NODES_BESIDE_VARIANT: u64 = 100_000;
/// Row-first makes this many moves in about a millisecond, so they are made even past a deadline.
const MOVES_PAST_DEADLINE: usize = 10_000;
/// Where a proof is seldom within reach, `auto` has a limit even if none is given.
const DEFAULT_TIME: Duration = Duration::from_secs(3);
/// This ends it sooner where nodes are cheap.
const DEFAULT_NODES: u64 = 200_000_000;

/// Sliding tiles, as the engine sees them.
#[derive(Debug)]
pub struct SolvableTiles {
    pub(crate) setup: Setup,
    pub(crate) linked: Linked,
    /// What the short solutions follow, unless the heuristic is learned itself.
    learned: OnceLock<Learned>,
}

/// A heuristic for tiles, with its tables and kernels.
pub struct TileTables(pub(crate) Box<dyn Searches>);

impl fmt::Debug for TileTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.heuristic().fmt(f)
    }
}

impl SolvableTiles {
    pub(crate) fn new(shape: Shape, settings: &Settings) -> Result<Self, Error> {
        let setup = Setup::new(shape, &settings.request)?;
        Ok(Self { setup, linked: settings.linked, learned: OnceLock::new() })
    }

    /// The learned beams, which get shorter solutions for as long as they are given. A solution of few
    /// steps is a fair one in any variant.
    fn short_search<'a>(
        &'a self,
        tables: &'a TileTables,
        board: &Board,
        options: &Options,
    ) -> Attempt<'a, BlankMove> {
        let Self { setup, learned, .. } = self;
        let is_variant = setup.rules.variant().is_some();
        let learned = match &*tables.0.heuristic().0 {
            Kind::Learned(learned) => learned,
            _ if options.repeatable || is_variant => {
                learned.get_or_init(|| Learned::built_in(setup.puzzle()))
            }
            _ => learned.get_or_init(|| {
                Learned::cached(
                    setup.puzzle(),
                    setup.request.method.seed,
                    &options.cache(),
                    &Control::new(),
                )
            }),
        };
        let search = ShortSearch::anytime(learned, &setup.plain_board(board), options.threads);
        let board = board.clone();
        let search = translated(Box::new(search), move |outcome| setup.recounted(&board, outcome));
        let beside_proof = if is_variant { NODES_BESIDE_VARIANT } else { NODES_BESIDE_PROOF };
        Attempt::new(search, if setup.is_provable() { beside_proof } else { u64::MAX })
    }
}

impl Solvable for SolvableTiles {
    type Start = Board;
    type Move = BlankMove;
    type Heuristic = TileTables;

    fn space(&self) -> &impl StateSpace<State = Board, Move = BlankMove> {
        self.setup.puzzle()
    }

    fn heuristic(&self, options: &Options, control: &Control) -> Result<TileTables, Error> {
        let Setup { request, rules, .. } = &self.setup;
        let is_usual = request.heuristic == HeuristicKind::Auto && request.moves == MoveSet::USUAL;
        let make: Option<MakeSearches> = match rules.variant() {
            Some(_) => self.linked.variant,
            None if is_usual => Some(usual::searches),
            None => self.linked.named,
        };
        make.expect("a setter links what it asks for")(&self.setup, options, control)
            .map(TileTables)
    }

    fn proof<'a>(
        &'a self,
        tables: &'a TileTables,
        board: &Board,
        ida: ParallelIda,
        options: &Options,
    ) -> Running<'a, BlankMove> {
        tables.0.proof(&self.setup, board, ida, options)
    }

    fn check(&self, options: &Options) -> Result<(), Error> {
        self.setup.request.check(options.all_solutions)
    }

    fn check_start(&self, board: &Board) -> Result<(), Error> {
        let checked = board.check_shape(self.setup.rules.shape());
        checked.map_err(|error| Error::Mismatch(error.to_string()))
    }

    fn replay(&self, board: &Board, steps: &[BlankMove]) -> Result<Cost, ReplayError> {
        self.setup.rules.replay(board, steps)
    }

    fn describe(&self, board: &Board) -> Option<String> {
        let Setup { request, rules, .. } = &self.setup;
        // `auto` and `ida` have one proof, so either may go on with the other's.
        let mut method = request.method;
        method.kind = AlgorithmKind::Ida;
        let (goal, words) = (rules.goal(), request.words(&method));
        Some(format!("{} to {goal}; {words}; {}", goal.text(board), request.heuristic))
    }

    fn recognises(&self, board: &Board, description: &str) -> bool {
        let idle = self.setup.request.idle_word();
        let that_matter = |text: &str| {
            let words = text.split([' ', ';']).filter(|&word| !word.is_empty() && word != idle);
            Vec::from_iter(words.map(str::to_owned))
        };
        self.describe(board).is_some_and(|own| that_matter(&own) == that_matter(description))
    }

    fn is_unsolvable(
        &self,
        board: &Board,
        options: &Options,
        control: &Control,
    ) -> Result<bool, Error> {
        match (self.setup.rules.puzzle().is_solvable(board), self.linked.is_stuck) {
            (Some(is_solvable), _) => Ok(!is_solvable),
            (None, Some(is_stuck)) => is_stuck(&self.setup, board, options, control),
            (None, None) => Ok(false),
        }
    }

    fn price(&self, tables: &TileTables, options: &Options) -> Option<Price> {
        tables.0.price(&self.setup, options)
    }

    fn build_time(&self, tables: &TileTables, options: &Options) -> Duration {
        tables.0.build_time(&self.setup, options)
    }

    fn tables(
        &self,
        tables: &TileTables,
        cache: &Cache,
        options: &Options,
        control: &Control,
    ) -> Result<TileTables, TableError> {
        tables.0.tables(&self.setup, cache, options, control).map(TileTables)
    }

    fn choices(&self, tables: &TileTables) -> usize {
        presets::of(&*tables.0).map_or(0, |preset| preset.choices())
    }

    fn select(&self, tables: &TileTables, chosen: &[usize]) -> Option<TileTables> {
        Some(TileTables(presets::searches(presets::of(&*tables.0)?.select(chosen))))
    }

    fn reversed(&self, tables: &TileTables, board: &Board) -> Option<TileTables> {
        Some(TileTables(presets::searches(presets::of(&*tables.0)?.reversed(board)?)))
    }

    fn takeover<'a>(
        &'a self,
        tables: &'a TileTables,
        board: &Board,
    ) -> Option<Takeover<'a, BlankMove>> {
        tables.0.best_first(&self.setup, board).map(Takeover::when_short_of_memory)
    }

    fn construct(&self, board: &Board, control: &Control) -> Option<Outcome<BlankMove>> {
        Some(self.setup.row_first(board, control, MOVES_PAST_DEADLINE))
    }

    fn attempt<'a>(
        &'a self,
        tables: &'a TileTables,
        board: &Board,
        round: u32,
        options: &Options,
    ) -> Option<Attempt<'a, BlankMove>> {
        let setup = &self.setup;
        let (moves, cells) = (setup.request.moves, board.shape().cells());
        // The short solutions make no use of further moves, costs or looks. A beam of whole boards does.
        let (has_short, has_beams) = match setup.rules.variant() {
            Some(_) => (true, setup.is_provable()),
            None if moves == MoveSet::USUAL => (true, false),
            None => (moves.has_usual() && cells > BEAM_CELLS, cells <= BEAM_CELLS),
        };
        if has_short && round == 0 {
            return Some(self.short_search(tables, board, options));
        }
        has_beams.then(|| tables.0.beam(setup, board, round))?
    }

    fn proof_share(&self, gap: Cost) -> f64 {
        match (self.setup.rules.variant(), self.setup.is_provable()) {
            (Some(_), true) => VARIANT_SHARE,
            (None, is_provable) if is_provable || gap <= PROVABLE_GAP => 1.0,
            _ => HOPELESS_SHARE,
        }
    }

    fn limited(&self, control: &Control) -> Control {
        let is_limited = control.time_limit().is_some() || control.node_limit().is_some();
        match is_limited || self.setup.is_provable() {
            true => control.clone(),
            false => control.clone().with_time_limit(DEFAULT_TIME).with_node_limit(DEFAULT_NODES),
        }
    }
}
