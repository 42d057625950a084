//! The steps of a search, in the order that [`Engine`](crate::Engine) lists them.
//!
//! Each `await` is a place where the search may pause; [`ledger`](crate::ledger) says how.

use std::sync::Arc;

use taquin_core::{Control, Counters, Stop};
use taquin_search::{Ida, Outcome};
use taquin_tables::Cache;

use crate::budget::Allowance;
use crate::checkpoint::{Saving, Slot};
use crate::cluster::Leading;
use crate::fallback::Fallback;
use crate::ledger::{DEFAULT_BYTES, Ledger, Strand};
use crate::proof::{Proof, Selected};
use crate::solvable::{Running, Solvable};
use crate::stock::Stock;
use crate::trials::Selection;

/// The share of a limit that a long test of solvability gets before the proof begins.
const SOLVABILITY_SHARE: f64 = 0.5;
/// The proof begins alone, so that an easy instance pays for no fallback.
const HEAD_START_SHARE: f64 = 0.1;
const HEAD_START_NODES: u64 = 2_000_000;
/// Later turns grow by a quarter, so that the two searches stay level and seldom switch.
const FIRST_TURN_NODES: u64 = 20_000;

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) cache: Cache,
    pub(crate) threads: usize,
    pub(crate) all: bool,
    pub(crate) fallback: bool,
    pub(crate) repeatable: bool,
}

/// One start, and all that it is solved with.
pub(crate) struct Task<P: Solvable> {
    pub(crate) stock: Arc<Stock<P>>,
    pub(crate) options: Options,
    pub(crate) start: P::Start,
    pub(crate) ledger: Ledger<P::Move>,
}

impl<P: Solvable> Task<P> {
    pub(crate) async fn solve(&self) -> Result<(), P::Error> {
        let as_helper = self.ledger.record().membership().cloned().filter(|it| !it.is_leader());
        if let Some(membership) = as_helper {
            membership.serve(self);
            self.ledger.record().stop = Some(Stop::GaveUp);
            return Ok(());
        } else if self.is_unsolvable().await? {
            return Ok(());
        }
        let mut solvability = self.solvability();
        let share = self.ledger.record().budget.share(SOLVABILITY_SHARE, u64::MAX);
        self.test_solvability(&mut solvability, share).await;
        if self.ledger.record().is_exhausted() {
            return Ok(());
        }
        let cache = &self.options.cache;
        let first = self.ledger.require(|control| self.stock.first(cache, control)).await?;
        let selected = Selected::default();
        let mut fallback = Fallback::new(&self.stock.puzzle, &self.start, self.options.fallback);
        self.recall_best();
        let resumed = Proof::resume(self, &selected).await?;
        let mut proof = resumed.unwrap_or_else(|| Proof::begin(self, first));
        proof.solvability = solvability;

        proof.take_tables_if_they_pay().await?;
        let head_start = self.ledger.record().budget.share(HEAD_START_SHARE, HEAD_START_NODES);
        proof.take_turn(head_start).await;
        // A search may have ended with a solution and a bound that are all that was asked of it.
        let has_answered = proof.is_over()
            && proof.strand.lower_bound > 0
            && !self.ledger.record().solutions.is_empty();
        if !has_answered && !self.ledger.record().is_proved() {
            self.construct();
        }

        let mut nodes = FIRST_TURN_NODES;
        while !proof.is_over() {
            proof.choose_heuristics(&selected).await;
            let share = self.stock.puzzle.proof_share(self.ledger.record().gap()).clamp(1e-6, 1e6);
            let time = fallback
                .take_turn(&proof.stage.guide, nodes, 1.0 / (1.0 + share), &self.ledger)
                .await;
            self.save_best();
            if proof.is_out_of_memory() && time.is_zero() && !proof.is_over() {
                self.ledger.pause(Stop::Memory).await;
                proof.strand.stop = None;
            }
            // A proof's nodes are far cheaper, so under a clock its share is of time.
            let is_timed = self.ledger.record().budget.time_until_stop().is_some();
            let turn = match is_timed && !time.is_zero() {
                true => Allowance::of_time(time.mul_f64(share)),
                false => Allowance::of_nodes((nodes as f64 * share).ceil() as u64),
            };
            proof.take_turn(turn).await;
            proof.take_tables_if_they_pay().await?;
            nodes = nodes.saturating_add(nodes / 4);
        }
        proof.conclude();
        Ok(())
    }

    /// IDA* with `guide`, in this process alone.
    pub(crate) fn proof<'a>(&'a self, guide: &'a P::Guide) -> Running<'a, P::Move> {
        let ida = Ida::new().with_all_solutions(self.options.all).parallel(self.options.threads);
        self.stock.puzzle.proof(guide, &self.start, ida)
    }

    /// The same, shared and saved if that is asked for. `selection` has made `guide`.
    pub(crate) fn long_proof<'a>(
        &'a self,
        guide: &'a P::Guide,
        selection: Option<Selection>,
    ) -> Running<'a, P::Move> {
        let record = self.ledger.record();
        let mark = std::cell::LazyCell::new(|| self.mark(guide, selection));
        let mut search = self.proof(guide);
        if let Some(membership) = record.membership() {
            search = Box::new(Leading::new(search, membership.clone(), mark.clone()));
        }
        if let Some(slot) = record.slot() {
            search = Box::new(Saving::new(search, slot.clone(), mark.clone()));
        }
        search
    }

    /// Takes the best solution of the search's checkpoint.
    fn recall_best(&self) {
        let mut record = self.ledger.record();
        let numbers = record.slot().and_then(Slot::best);
        if let Some(solution) = numbers.and_then(|it| self.stock.puzzle.decode(&self.start, &it)) {
            record.learn(&Outcome::solved(solution, 0, Counters::default()));
        }
    }

    /// Gives the search's checkpoint the best solution, for its next write.
    pub(crate) fn save_best(&self) {
        let record = self.ledger.record();
        if let Some((slot, best)) = record.slot().zip(record.solutions.first()) {
            slot.offer(best.cost(), || self.stock.puzzle.encode(&self.start, best.moves()));
        }
    }

    async fn is_unsolvable(&self) -> Result<bool, P::Error> {
        if !self.ledger.record().solutions.is_empty() {
            return Ok(false);
        }
        let ask = |control: &Control| self.stock.puzzle.is_unsolvable(&self.start, control);
        let is_unsolvable = self.ledger.require(ask).await?;
        if is_unsolvable {
            self.ledger.record().learn(&Outcome::exhausted(Counters::default()));
        }
        Ok(is_unsolvable)
    }

    fn solvability(&self) -> Option<Strand<'_, P::Move>> {
        let test = Strand::new(self.stock.puzzle.solvability(&self.start)?);
        Some(Strand { own_memory: Some(DEFAULT_BYTES), ..test })
    }

    /// Gives `test` a turn, unless it is over or a solution has answered it.
    pub(crate) async fn test_solvability(
        &self,
        test: &mut Option<Strand<'_, P::Move>>,
        turn: Allowance,
    ) {
        test.take_if(|it| it.is_spent() || !self.ledger.record().solutions.is_empty());
        if let Some(test) = test {
            self.ledger.spend(test, turn).await;
        }
    }

    /// Adds the puzzle's own quick solution, once. A search that pauses calls this too, so that it
    /// always has an answer.
    pub(crate) fn construct(&self) {
        let mut record = self.ledger.record();
        if !self.options.fallback || record.has_constructed {
            return;
        }
        let deadline = record.budget.control().until_deadline();
        let control = deadline.into_iter().fold(Control::new(), Control::with_deadline);
        let outcome = self.stock.puzzle.construct(&self.start, &control);
        record.has_constructed = outcome.as_ref().is_none_or(|outcome| outcome.stop().is_none());
        outcome.iter().for_each(|outcome| record.learn(outcome));
    }
}
