//! A search's proof, and the guides that it goes through.

use std::sync::OnceLock;

use taquin_core::{Control, Stop, parallel};
use taquin_tables::TableError;

use crate::budget::Allowance;
use crate::checkpoint::Progress;
use crate::ledger::{DEFAULT_BYTES, Strand};
use crate::mark::Found;
use crate::policy::Task;
use crate::solvable::{Price, Running, Solvable};
use crate::stock::Stage;
use crate::trials::{EFFORTS, Selection, Trials, due_effort};

/// Under a limit, the most of it that goes by before tables are considered.
const OPENING_SHARE: f64 = 0.05;
/// The opening when counts must repeat. It is short, since every search pays it.
const REPEATABLE_OPENING_NODES: u64 = 100_000;
/// A saved proof of fewer nodes than this begins anew if its tables are not to be had.
const WORTH_KEEPING: u64 = 1_000_000_000;

/// IDA* needs a few MiB for each thread, and as many for a kernel's own use. With more than this for each,
/// it is going round in circles.
const DEPTH_FIRST_BYTES: u64 = 32 << 20;

/// The IDA* search, which begins anew whenever it gets a better guide.
pub(crate) struct Proof<'a, P: Solvable> {
    task: &'a Task<P>,
    pub(crate) strand: Strand<'a, P::Move>,
    /// A test that is not over. It follows each turn with one as long, since no proof ends without a solution.
    pub(crate) solvability: Option<Strand<'a, P::Move>>,
    upgrade: Option<Upgrade>,
    /// Its `guide` is this stage's, or a selection from that.
    pub(crate) stage: &'a Stage<P::Guide>,
    guide: &'a P::Guide,
    /// The place in `EFFORTS` of the least that it may still choose with.
    next_effort: usize,
    last_memory_limit: Option<u64>,
}

/// Where a proof keeps the guides that it chooses, one for each effort.
pub(crate) type Selected<G> = [OnceLock<G>; EFFORTS.len()];

/// The tables that a proof may get next.
struct Upgrade {
    price: Price,
    /// The most nodes to try without them, whatever other searches have spent.
    repeatable_opening: u64,
    has_opened: bool,
    /// Whether the cache was found to lack them. A look may read many tables before it fails.
    are_missing: bool,
}

impl<'a, P: Solvable> Proof<'a, P> {
    pub(crate) fn begin(task: &'a Task<P>, first: &'a Stage<P::Guide>) -> Self {
        match task.options.repeatable {
            true => Self::at(task, first, Some(REPEATABLE_OPENING_NODES)),
            false => Self::at(task, first.best_in_hand(), None),
        }
    }

    fn at(task: &'a Task<P>, stage: &'a Stage<P::Guide>, opening: Option<u64>) -> Self {
        let upgrade = task.stock.puzzle.price(&stage.guide).map(|price| Upgrade {
            price,
            repeatable_opening: opening.unwrap_or(price.for_one_search()),
            has_opened: false,
            are_missing: false,
        });
        Self { upgrade, ..Self::following(task, stage, &stage.guide, None) }
    }

    /// `selection` has made `guide`.
    fn following(
        task: &'a Task<P>,
        stage: &'a Stage<P::Guide>,
        guide: &'a P::Guide,
        selection: Option<Selection>,
    ) -> Self {
        let next_effort = selection.as_ref().map_or(0, |it| it.effort + 1);
        let mut strand =
            Strand { is_proof: true, ..Strand::new(task.long_proof(guide, selection)) };
        if task.stock.puzzle.best_first(guide, &task.start).is_some() {
            let threads = parallel::thread_count(task.options.threads) as u64;
            let bytes = Some((threads + 1) * DEPTH_FIRST_BYTES);
            match task.options.fallback && !task.options.all {
                true => strand.most_memory = bytes,
                false => strand.own_memory = bytes,
            }
        }
        Self {
            task,
            strand,
            solvability: None,
            upgrade: None,
            stage,
            guide,
            next_effort,
            last_memory_limit: None,
        }
    }

    /// The proof in the search's checkpoint, if there is one. Its guide may be kept in `selected`.
    pub(crate) async fn resume(
        task: &'a Task<P>,
        selected: &'a Selected<P::Guide>,
    ) -> Result<Option<Self>, P::Error> {
        let Some(slot) = task.ledger.record().slot().cloned() else { return Ok(None) };
        let Some(Progress { guide: mark, bookmark }) = slot.progress() else { return Ok(None) };
        let restore = |search: &mut Running<'_, P::Move>| {
            search.divisible().is_some_and(|it| it.restore(&bookmark))
        };
        let find =
            |control: &Control| task.find(&mark, control, |guide| restore(&mut task.proof(guide)));
        let take_up = |Found { stage, selected: guide }| match guide.zip(mark.selection.clone()) {
            None => Some(Self::at(task, stage, None)),
            Some((guide, selection)) => {
                let guide = selected.get(selection.effort)?.get_or_init(|| guide);
                Some(Self::following(task, stage, guide, Some(selection)))
            }
        };
        let proof = task.ledger.require(find).await?.and_then(take_up);
        let restored = proof.and_then(|mut it| restore(&mut it.strand.search).then_some(it));
        let Some(mut proof) = restored else {
            let error = taquin_core::CheckpointError::OtherTables { checkpoint: slot.path() };
            if bookmark.counters().generated >= WORTH_KEEPING {
                return Err(error.into());
            }
            task.ledger.record().budget.control().notify(&format!("{error}; beginning anew"));
            return Ok(None);
        };
        proof.strand.counters = bookmark.counters();
        task.ledger.record().counters += bookmark.counters();
        // Whatever the limits, the outcome is to have the bound and the solutions that were saved.
        task.ledger.spend(&mut proof.strand, Allowance::of_nodes(0)).await;
        Ok(Some(proof))
    }

    pub(crate) fn is_over(&self) -> bool {
        self.strand.is_spent() || self.task.ledger.record().is_settled()
    }

    /// Whether it has run out, and the limit has not changed since.
    pub(crate) fn is_out_of_memory(&self) -> bool {
        let limit = self.task.ledger.record().budget.control().memory_limit();
        self.strand.stop == Some(Stop::Memory) && limit == self.last_memory_limit
    }

    pub(crate) async fn take_turn(&mut self, allowance: Allowance) {
        let ledger = &self.task.ledger;
        // Even a limit of zero lets the first turn begin, to learn a first bound.
        if !self.is_over() && ledger.record().has_begun_proof {
            ledger.obey_limits().await;
        }
        if self.is_over() || self.is_out_of_memory() {
            return;
        }
        if !self.task.options.all {
            self.strand.search.set_upper_bound(ledger.record().cost_to_beat());
        }
        let (nodes_before, time_before) = (self.strand.counters.generated, self.strand.time);
        ledger.spend(&mut self.strand, allowance).await;
        let nodes = self.strand.counters.generated - nodes_before;
        let time = self.strand.time - time_before;
        self.last_memory_limit = ledger.record().budget.control().memory_limit();
        if self.upgrade.is_some() {
            self.stage.count(nodes);
        }
        if self.strand.stop == Some(Stop::Memory) && self.strand.most_memory.is_some() {
            self.go_on_best_first();
        }
        if !self.is_over() {
            self.task.test_solvability(&mut self.solvability, Allowance { nodes, time }).await;
        }
    }

    fn go_on_best_first(&mut self) {
        let Task { stock, start, .. } = self.task;
        let Some(search) = stock.puzzle.best_first(self.guide, start) else { return };
        self.strand =
            Strand { is_proof: true, own_memory: Some(DEFAULT_BYTES), ..Strand::new(search) };
        self.upgrade = None;
    }

    /// Climbs from guide to guide, for as long as each proves too weak and the next can be had.
    pub(crate) async fn take_tables_if_they_pay(&mut self) -> Result<(), TableError> {
        loop {
            self.open().await;
            if self.upgrade.is_none() || self.is_over() || self.is_out_of_memory() {
                return Ok(());
            }
            self.task.ledger.obey_limits().await;
            let Some(next) = self.next_stage()? else { return Ok(()) };
            let next = if self.task.options.repeatable { next } else { next.best_in_hand() };
            *self =
                Self { solvability: self.solvability.take(), ..Self::at(self.task, next, None) };
        }
    }

    /// Gives the guide its chance, once, before better tables are considered.
    async fn open(&mut self) {
        let Some(upgrade) = self.upgrade.as_mut().filter(|it| !it.has_opened) else { return };
        upgrade.has_opened = true;
        let patience = self.stage.patience(upgrade.price);
        let opening = match self.task.options.repeatable {
            true => Allowance::of_nodes(upgrade.repeatable_opening),
            false => self.task.ledger.record().budget.share(OPENING_SHARE, patience),
        };
        self.take_turn(opening).await;
    }

    /// `None` if the tables cannot be had for now.
    fn next_stage(&mut self) -> Result<Option<&'a Stage<P::Guide>>, TableError> {
        let Task { stock, options, ledger, .. } = self.task;
        let from = self.stage;
        let Some(Upgrade { price, are_missing, .. }) = &mut self.upgrade else {
            return Ok(None);
        };
        let mut record = ledger.record();
        let may_build =
            options.repeatable || stock.affords_build(&from.guide, *price, &record.budget);
        if *are_missing && !may_build && from.next_in_hand().is_none() {
            return Ok(None);
        }
        let get =
            |control: &Control| stock.next(from, &options.cache.unasked(), control, may_build);
        match record.budget.off_the_clock(get) {
            Ok(next) => return Ok(Some(next)),
            Err(TableError::Missing) => *are_missing = true,
            // A later call may have more time.
            Err(TableError::Cancelled | TableError::Deadline) => {}
            Err(error) if price.is_indispensable => return Err(error),
            Err(error) => {
                record.budget.control().notify(&format!("{error}; searching without it"));
                self.upgrade = None;
            }
        }
        Ok(None)
    }

    /// Lets a long proof choose the heuristics that suit its start. They are kept in `selected`.
    pub(crate) async fn choose_heuristics(&mut self, selected: &'a Selected<P::Guide>) {
        let Self { task, stage, .. } = *self;
        let Task { stock, start, ledger, .. } = task;
        let due = due_effort(&ledger.record().iterations).filter(|_| self.upgrade.is_none());
        let Some(effort) = due.filter(|&effort| effort >= self.next_effort) else { return };
        self.next_effort = effort + 1;
        let trials = Trials { puzzle: &stock.puzzle, start, ledger, effort };
        if let Some((selection, guide)) = trials.choose(&stage.guide, self.guide).await {
            *self = Self::following(
                task,
                stage,
                selected[effort].get_or_init(|| guide),
                Some(selection),
            );
        }
    }

    /// Notes why the search ended, unless it has all that was wanted.
    pub(crate) fn conclude(&self) {
        let mut record = self.task.ledger.record();
        record.stop = self.strand.stop.filter(|_| !record.is_settled());
    }
}
