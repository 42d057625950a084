//! A search's proof, and the heuristics that it goes through.

use std::cell::LazyCell;
use std::sync::OnceLock;
use std::time::Duration;

use taquin_core::clock::Stopwatch;
use taquin_core::{CheckpointError, Control, Error, Stop, TableError, parallel};
use taquin_search::Bookmark;

use crate::budget::{Allowance, Budget};
use crate::fingerprint::Selection;
use crate::reach::Reach;
use crate::run::Run;
use crate::solvability::Solvability;
use crate::solvable::{Price, Running, Solvable};
use crate::stages::Stage;
use crate::state::SearchState;
use crate::subsearch::{DEFAULT_BYTES, Subsearch};
use crate::takeover::{Takeover, depth_first_bytes};
use crate::task::{AnyTask, Found, Task};
use crate::trials::{EFFORTS, Trials, due_effort};

/// Under a limit, the most of it that goes by before tables are considered.
const OPENING_SHARE: f64 = 0.05;
/// The opening when counts must repeat. It is short, since every search pays it.
const REPEATABLE_OPENING_NODES: u64 = 100_000;
/// A saved proof of fewer nodes than this begins anew if its tables are not to be had.
const WORTH_KEEPING: u64 = 1_000_000_000;

/// A proof that seems out of reach still gets tables for this share of the time, up to so long: its start may be
/// nearer than it looks.
const BENEFIT_OF_DOUBT: (f64, Duration) = (0.1, Duration::from_millis(2500));

/// The IDA* search, which begins anew whenever it gets a better heuristic.
pub(crate) struct Proof<'a, P: Solvable> {
    task: &'a Task<P>,
    /// It follows each turn with one as long.
    solvability: Solvability<'a, P::Move>,
    selected: &'a Selected<P::Heuristic>,
    current: Current<'a, P>,
    /// The time that it may spend on tables while it is out of reach, to which its turns add, and what it has.
    time_for_tables: Duration,
    time_on_tables: Duration,
}

/// Where a proof keeps the heuristics that it chooses, one for each effort.
pub(crate) type Selected<H> = [OnceLock<H>; EFFORTS.len()];

/// The search with one heuristic.
struct Current<'a, P: Solvable> {
    search: Subsearch<'a, P::Move>,
    stage: &'a Stage<P::Heuristic>,
    /// That of `stage`, or a selection from it.
    heuristic: &'a P::Heuristic,
    upgrade: Option<Upgrade>,
    /// The place in `EFFORTS` of the least that it may still choose with.
    next_effort: usize,
    last_memory_limit: Option<u64>,
    /// Whether its bound is from an earlier release's checkpoint, which may have had better tables.
    is_migrated: bool,
}

/// The tables that a proof may get next.
struct Upgrade {
    price: Price,
    /// The most nodes to try without them, whatever other searches have spent.
    repeatable_opening: u64,
    has_opened: bool,
    /// Whether the cache was found to lack them. A look may read many tables before it fails.
    are_missing: bool,
}

fn restore<M>(search: &mut Running<'_, M>, bookmark: &Bookmark) -> bool {
    search.divisible().is_some_and(|it| it.restore(bookmark))
}

impl<'a, P: Solvable> Current<'a, P> {
    /// A search with the heuristic of `stage`, or with a `selection` from it. It is shared and saved
    /// if that is asked for.
    fn new(
        task: &'a Task<P>,
        stage: &'a Stage<P::Heuristic>,
        selection: Option<(&'a P::Heuristic, Selection)>,
        state: &SearchState<P::Move>,
    ) -> Self {
        let (heuristic, selection) = selection.unzip();
        let heuristic = heuristic.unwrap_or(&stage.heuristic);
        let price = selection.is_none().then(|| task.puzzle().price(heuristic, &task.options));
        let upgrade = price.flatten().map(|price| Upgrade {
            price,
            repeatable_opening: price.for_one_search(),
            has_opened: false,
            are_missing: false,
        });
        let next_effort = selection.as_ref().map_or(0, |it| it.effort + 1);
        let fingerprint = LazyCell::new(|| task.fingerprint(heuristic, selection));
        let mut proof = task.proof(heuristic);
        if let Some(team) = &state.team {
            proof = team.leading(proof, fingerprint.clone());
        }
        if let Some(store) = &state.store {
            proof = store.saving(proof, fingerprint.clone());
        }
        let mut search = Subsearch { is_proof: true, ..Subsearch::new(proof) };
        if let Some(takeover) = task.puzzle().takeover(heuristic, &task.start) {
            let threads = parallel::thread_count(task.options.threads) as u64;
            let may_take_over = task.options.fallback && !task.options.all_solutions;
            let is_local = state.team.is_none() && state.store.is_none();
            match takeover.trial {
                Some(join) if may_take_over && is_local => {
                    search.search = join(search.search, takeover.search, threads);
                }
                Some(_) => {}
                None if may_take_over => search.most_memory = Some(depth_first_bytes(threads)),
                None => search.own_memory = Some(depth_first_bytes(threads)),
            }
        }
        Self {
            search,
            stage,
            heuristic,
            upgrade,
            next_effort,
            last_memory_limit: None,
            is_migrated: false,
        }
    }

    fn first(
        task: &'a Task<P>,
        first: &'a Stage<P::Heuristic>,
        state: &SearchState<P::Move>,
    ) -> Self {
        if !task.options.repeatable {
            return Self::new(task, first.best_in_hand(), None, state);
        }
        let mut current = Self::new(task, first, None, state);
        current.upgrade.iter_mut().for_each(|it| it.repeatable_opening = REPEATABLE_OPENING_NODES);
        current
    }

    /// Goes on from `bookmark`, if that suits its tree.
    fn take_up(&mut self, bookmark: &Bookmark) -> bool {
        let is_restored = restore(&mut self.search.search, bookmark);
        if is_restored {
            self.search.counters = bookmark.counters();
        }
        is_restored
    }

    /// Begins at the bound that an `earlier` search has proved.
    fn keep_bound_of(&mut self, earlier: &mut Self) {
        if let Some(bookmark) = earlier.search.search.divisible().and_then(|it| it.bookmark()) {
            self.take_up(&bookmark.rewound());
        }
        self.is_migrated = earlier.is_migrated;
    }

    /// The search in the checkpoint, if there is one. Its heuristic may be kept in `selected`.
    async fn resume(
        task: &'a Task<P>,
        selected: &'a Selected<P::Heuristic>,
        run: &mut Run<P::Move>,
    ) -> Result<Option<Self>, Error> {
        let saved = run.state.store.as_ref().and_then(|it| Some((it.path(), it.saved_proof()?)));
        let Some((checkpoint, (fingerprint, bookmark))) = saved else { return Ok(None) };
        let suits = |heuristic: &_| restore(&mut task.proof(heuristic), &bookmark);
        let found =
            run.require(|control| task.find_heuristic(&fingerprint, control, &suits)).await?;
        let has_its_tree = found.as_ref().is_some_and(|it| it.has_its_tree);
        let mut current = found.and_then(|Found { stage, selected: heuristic, .. }| {
            let selection = match heuristic.zip(fingerprint.selection.clone()) {
                Some((heuristic, it)) => {
                    Some((selected.get(it.effort)?.get_or_init(|| heuristic), it))
                }
                None => None,
            };
            Some(Self::new(task, stage, selection, &run.state))
        });
        // In another tree the jobs could leave out work. A search that has ended has none.
        let is_whole = (has_its_tree || bookmark.has_no_jobs())
            && current.as_mut().is_some_and(|it| it.take_up(&bookmark));
        let restored = current
            .and_then(|mut it| (is_whole || it.take_up(&bookmark.clone().rewound())).then_some(it));
        // A heuristic that has failed would pass for another, and the saved work be written over.
        task.check_evaluations(None)?;
        let Some(mut current) = restored else {
            let error = CheckpointError::OtherTables { checkpoint };
            if bookmark.counters().generated >= WORTH_KEEPING {
                return Err(error.into());
            }
            run.state.budget.control().notify(&format!("{error}; beginning anew"));
            return Ok(None);
        };
        if !is_whole {
            current.is_migrated = true;
            let notice =
                format!("{checkpoint} is of an earlier release; its last iteration begins anew");
            run.state.budget.control().notify(&notice);
        }
        run.state.counters += bookmark.counters();
        // Whatever the limits, the outcome is to have the bound and the solutions that were saved.
        run.spend(&mut current.search, Allowance::of_nodes(0)).await;
        Ok(Some(current))
    }
}

impl<'a, P: Solvable> Proof<'a, P> {
    /// Gets the first heuristic, and takes up what the search's checkpoint holds.
    pub(crate) async fn begin(
        task: &'a Task<P>,
        solvability: Solvability<'a, P::Move>,
        selected: &'a Selected<P::Heuristic>,
        run: &mut Run<P::Move>,
    ) -> Result<Self, Error> {
        let first = run.require(|control| task.shared.first(&task.options, control)).await?;
        task.recall_best(&mut run.state);
        let resumed = Current::resume(task, selected, run).await?;
        let current = resumed.unwrap_or_else(|| Current::first(task, first, &run.state));
        task.check_evaluations(None)?;
        let (share, most) = BENEFIT_OF_DOUBT;
        let time_for_tables = run.state.budget.share(share, u64::MAX).time.min(most);
        Ok(Self {
            task,
            solvability,
            selected,
            current,
            time_for_tables,
            time_on_tables: Duration::ZERO,
        })
    }

    /// The best heuristic that it has got so far, before any selection.
    pub(crate) fn tables(&self) -> &'a P::Heuristic {
        &self.current.stage.heuristic
    }

    /// Why its last turn ended.
    pub(crate) fn stop(&self) -> Option<Stop> {
        self.current.search.stop
    }

    pub(crate) fn is_over(&self, state: &SearchState<P::Move>) -> bool {
        self.current.search.is_spent() || state.is_settled()
    }

    /// Whether no other solution is needed. A search that proves nothing, such as the cube's
    /// two-phase, may have ended with all that was asked of it.
    pub(crate) fn has_answered(&self, state: &SearchState<P::Move>) -> bool {
        let has_ended_well = self.is_over(state) && self.current.search.lower_bound > 0;
        state.is_proved() || (has_ended_well && !state.solutions.is_empty())
    }

    /// Whether it has run out, and the limit has not changed since.
    pub(crate) fn is_out_of_memory(&self, state: &SearchState<P::Move>) -> bool {
        let limit = state.budget.control().memory_limit();
        self.stop() == Some(Stop::Memory) && limit == self.current.last_memory_limit
    }

    /// Lets a proof that ran out of memory try again.
    pub(crate) fn retry(&mut self) {
        self.current.search.stop = None;
    }

    /// A turn between the attempts'.
    pub(crate) async fn take_regular_turn(&mut self, allowance: Allowance, run: &mut Run<P::Move>) {
        let before = self.current.search.time;
        self.take_turn(allowance, run).await;
        self.time_for_tables += self.current.search.time.saturating_sub(before);
    }

    pub(crate) async fn take_turn(&mut self, allowance: Allowance, run: &mut Run<P::Move>) {
        // Even a limit of zero lets the first turn begin, to learn a first bound.
        if !self.is_over(&run.state) && run.state.has_begun_proof {
            run.obey_limits().await;
        }
        if self.is_over(&run.state) || self.is_out_of_memory(&run.state) {
            return;
        }
        let Current { search, stage, heuristic, upgrade, last_memory_limit, .. } =
            &mut self.current;
        if !self.task.options.all_solutions {
            search.search.set_upper_bound(run.state.cost_to_beat());
        }
        let (nodes_before, time_before) = (search.counters.generated, search.time);
        run.spend(search, allowance).await;
        let spent = Allowance {
            nodes: search.counters.generated - nodes_before,
            time: search.time - time_before,
        };
        *last_memory_limit = run.state.budget.control().memory_limit();
        if upgrade.is_some() {
            stage.count(spent.nodes);
        }
        if search.stop == Some(Stop::Memory)
            && search.most_memory.is_some()
            && let Some(Takeover { search: other, .. }) =
                self.task.puzzle().takeover(heuristic, &self.task.start)
        {
            let own_memory = Some(DEFAULT_BYTES);
            *search = Subsearch { is_proof: true, own_memory, ..Subsearch::new(other) };
            *upgrade = None;
        }
        if !self.is_over(&run.state) {
            self.solvability.take_turn(spent, run).await;
        }
    }

    /// Climbs from stage to stage, for as long as each proves too weak and the next can be had.
    pub(crate) async fn take_tables_if_they_pay(
        &mut self,
        run: &mut Run<P::Move>,
    ) -> Result<(), TableError> {
        loop {
            let (before, has_time) =
                (self.current.search.time, self.has_time_for_tables(&run.state));
            if let Some(opening) = has_time.then(|| self.opening(&run.state.budget)).flatten() {
                self.take_turn(opening, run).await;
            }
            let opening = self.current.search.time.saturating_sub(before);
            let is_done = self.is_over(&run.state) || self.is_out_of_memory(&run.state);
            if is_done || self.current.upgrade.is_none() {
                return Ok(());
            }
            run.obey_limits().await;
            let stopwatch = Stopwatch::start();
            let next = self.next_stage(&mut run.state.budget, has_time)?;
            self.time_on_tables += opening + stopwatch.elapsed();
            let Some(next) = next else { return Ok(()) };
            let next = if self.task.options.repeatable { next } else { next.best_in_hand() };
            let mut current = Current::new(self.task, next, None, &run.state);
            if self.current.is_migrated {
                current.keep_bound_of(&mut self.current);
            }
            self.current = current;
        }
    }

    /// Whether it may build the next. Those that are cached it takes anyway. Under a limit on nodes alone
    /// the clock decides nothing, so that counts repeat.
    fn has_time_for_tables(&self, state: &SearchState<P::Move>) -> bool {
        let goes_by_nodes = state.budget.is_limited() && state.budget.time_until_stop().is_none();
        goes_by_nodes
            || self.task.options.repeatable
            || self.current.upgrade.is_none()
            || Reach::of(self.task, state) == Reach::Within
            || self.build_time() <= self.time_for_tables.saturating_sub(self.time_on_tables) / 2
    }

    /// If it was refused its next tables, some of the time that was left for them. It may be about to succeed.
    pub(crate) fn in_place_of_tables(&self, state: &SearchState<P::Move>) -> Option<Allowance> {
        let left = self.time_for_tables.saturating_sub(self.time_on_tables);
        (!self.has_time_for_tables(state)).then(|| Allowance::of_time(left / 5))
    }

    /// That of the next tables, on the threads that builds have.
    fn build_time(&self) -> Duration {
        let Task { shared, options, .. } = self.task;
        let cores = parallel::core_count();
        let threads = Some(options.build_threads()).filter(|&it| it > 0).unwrap_or(cores);
        shared.puzzle.build_time(&self.current.stage.heuristic, options) / threads.min(cores) as u32
    }

    /// The turn that the heuristic gets, once, before better tables are considered.
    fn opening(&mut self, budget: &Budget) -> Option<Allowance> {
        let upgrade = self.current.upgrade.as_mut().filter(|it| !it.has_opened)?;
        upgrade.has_opened = true;
        Some(match self.task.options.repeatable {
            true => Allowance::of_nodes(upgrade.repeatable_opening),
            false => budget.share(OPENING_SHARE, self.current.stage.patience(upgrade.price)),
        })
    }

    /// `None` if the tables cannot be had for now.
    fn next_stage(
        &mut self,
        budget: &mut Budget,
        has_time: bool,
    ) -> Result<Option<&'a Stage<P::Heuristic>>, TableError> {
        let Task { shared, options, .. } = self.task;
        let from = self.current.stage;
        // The limits must cover the build twice, and leave a search that is worth it.
        let has_time =
            has_time && budget.time_until_stop().is_none_or(|left| left / 2 >= self.build_time());
        let Some(Upgrade { price, are_missing, .. }) = &mut self.current.upgrade else {
            return Ok(None);
        };
        let may_build = options.repeatable
            || (budget.control().node_limit().is_none_or(|limit| limit > price.for_one_search())
                && has_time);
        if *are_missing && !may_build && from.next_in_hand().is_none() {
            return Ok(None);
        }
        let cache = options.cache().unasked();
        let cache = if may_build { cache } else { cache.without_building() };
        match budget.off_the_clock(|control: &Control| shared.next(from, &cache, options, control))
        {
            Ok(next) => return Ok(Some(next)),
            Err(TableError::Missing) => *are_missing = true,
            // A later call may have more time.
            Err(TableError::Cancelled | TableError::Deadline) => {}
            Err(error) if price.is_indispensable => return Err(error),
            Err(error) => {
                budget.control().notify(&format!("{error}; searching without it"));
                self.current.upgrade = None;
            }
        }
        Ok(None)
    }

    /// Lets a long proof choose the heuristics that suit its start.
    pub(crate) async fn choose_heuristics(&mut self, run: &mut Run<P::Move>) {
        let Current { stage, heuristic, next_effort, .. } = self.current;
        let due = due_effort(&run.state.iterations).filter(|_| self.current.upgrade.is_none());
        let Some(effort) = due.filter(|&effort| effort >= next_effort) else { return };
        self.current.next_effort = effort + 1;
        let mut trials = Trials { task: self.task, run, effort };
        if let Some((selection, chosen)) = trials.choose(&stage.heuristic, heuristic).await {
            let chosen = self.selected[effort].get_or_init(|| chosen);
            let mut current = Current::new(self.task, stage, Some((chosen, selection)), &run.state);
            current.keep_bound_of(&mut self.current);
            self.current = current;
        }
    }
}
