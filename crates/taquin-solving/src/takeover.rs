//! A search that remembers states, and when it takes the proof over from IDA*.
//!
//! Whether remembering pays depends on how many paths lead to one state, which shows only in the search. So a
//! search on trial runs the early iterations again, on a small share of the nodes. It takes over once it has
//! done one in far fewer nodes than IDA* did. Only counts decide, so they repeat.

use std::fmt;
use std::time::Duration;

use taquin_core::{Control, Cost, Counters, Stop};
use taquin_search::{Iteration, Outcome, Resumable};

use crate::solvable::Running;

/// IDA* needs a few MiB for each thread, and as many for a kernel's own use. With more than this for each,
/// it is going round in circles.
const DEPTH_FIRST_BYTES: u64 = 32 << 20;
/// IDA* has so many nodes before the first turn of the trial. Its turns then double.
const FIRST_TURN_NODES: u64 = 50_000;
/// The trial has one node for so many that each thread of IDA* has had.
const NODES_PER_TRIAL_NODE: u64 = 64;
/// The trial gets no more nodes than this, so that a long proof loses nothing.
const MOST_TRIAL_NODES: u64 = 4_000_000;
/// A node that is looked up takes at most about as long as so many that are not.
const NODE_COST: u64 = 4;

/// The most that IDA* on so many `threads` may hold, if another search can take over.
pub(crate) fn depth_first_bytes(threads: u64) -> u64 {
    (threads + 1) * DEPTH_FIRST_BYTES
}

/// Makes one proof of IDA*, a search on trial, and IDA*'s number of threads.
type Join<'a, M> = fn(Running<'a, M>, Running<'a, M>, u64) -> Running<'a, M>;

/// A search that remembers states, for rules under which IDA* may repeat itself; see
/// [`Solvable::takeover`](crate::Solvable::takeover).
pub struct Takeover<'a, M> {
    pub(crate) search: Running<'a, M>,
    /// A pointer, so that a program which makes no trial compiles none.
    pub(crate) trial: Option<Join<'a, M>>,
}

impl<'a, M: Clone + 'a> Takeover<'a, M> {
    /// `search` takes over once IDA* has gone so deep that it is short of memory.
    pub fn when_short_of_memory(search: Running<'a, M>) -> Self {
        Self { search, trial: None }
    }

    /// `search` takes over then too, or once a trial shows that its [iterations](Outcome::iterations) are far
    /// smaller. It can be neither saved nor shared, so a proof with a checkpoint or a cluster does without it.
    pub fn when_it_pays(search: Running<'a, M>) -> Self {
        let join: Join<'a, M> = |ida, search, threads| {
            Box::new(TakeoverTrial {
                ida: Some(Contender::new(ida)),
                other: Contender::new(search),
                threads,
                round_nodes: FIRST_TURN_NODES,
                of_ida: Counters::default(),
            })
        };
        Self { search, trial: Some(join) }
    }
}

impl<M> fmt::Debug for Takeover<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Takeover").field("is_on_trial", &self.trial.is_some()).finish()
    }
}

/// One of the two searches, and its last outcome.
struct Contender<'a, M> {
    search: Running<'a, M>,
    counters: Counters,
    lower_bound: Cost,
    iterations: Vec<Iteration>,
}

impl<'a, M> Contender<'a, M> {
    fn new(search: Running<'a, M>) -> Self {
        Self { search, counters: Counters::default(), lower_bound: 0, iterations: Vec::new() }
    }

    fn advance(&mut self, control: &Control) -> Outcome<M> {
        let outcome = self.search.advance(control);
        self.counters = outcome.counters();
        // A bound that was refuted is passed on, so that the whole search reports the contradiction.
        self.lower_bound = outcome.contradiction().map_or(outcome.lower_bound(), |it| it.bound);
        self.iterations = outcome.iterations().to_vec();
        outcome
    }

    /// Advances it until it has had `nodes` in all, within `bytes`, or until `control` stops it.
    fn advance_to(&mut self, nodes: u64, bytes: u64, control: &Control) -> Outcome<M> {
        let nodes = nodes.saturating_sub(self.counters.generated);
        let nodes = control.node_limit().map_or(nodes, |limit| limit.min(nodes));
        self.advance(&control.clone().with_node_limit(nodes).with_memory_limit(bytes))
    }

    /// Whether it has proved more than `ida`, or done its last iteration sooner than `threads` of that did.
    fn beats(&self, ida: &Self, threads: u64) -> bool {
        let last = self.iterations.iter().rfind(|it| it.is_complete);
        let is_faster = last.is_some_and(|own| {
            let theirs = ida.iterations.iter().rfind(|it| it.bound <= own.bound);
            theirs.is_some_and(|it| it.generated / threads / NODE_COST > own.generated)
        });
        is_faster || self.lower_bound > ida.lower_bound
    }
}

/// IDA*, and the search that may take over from it.
///
/// A call is at most one turn of one of them. So it may stop before its limits, and the engine then calls again.
struct TakeoverTrial<'a, M> {
    /// `None` once the other has taken over.
    ida: Option<Contender<'a, M>>,
    other: Contender<'a, M>,
    threads: u64,
    /// The nodes that IDA* is to have had when this round ends.
    round_nodes: u64,
    /// IDA*'s work, and the memory that the two have held together.
    of_ida: Counters,
}

impl<'a, M> TakeoverTrial<'a, M> {
    fn leader(&self) -> &Contender<'a, M> {
        self.ida.as_ref().unwrap_or(&self.other)
    }

    /// Gives a turn to the one that is due. The two share the memory limit.
    fn take_turn(&mut self, control: &Control) -> Outcome<M> {
        let Self { other, threads, round_nodes, .. } = self;
        let Some(ida) = &mut self.ida else { return other.advance(control) };
        let limit = control.memory_limit().unwrap_or(u64::MAX);
        let (outcome, takes_over) = if ida.counters.generated < *round_nodes {
            // IDA* has what the other leaves, but no more than a depth-first search can need.
            let bytes = limit.saturating_sub(other.counters.memory);
            let outcome =
                ida.advance_to(*round_nodes, bytes.min(depth_first_bytes(*threads)), control);
            let is_short_of_memory = outcome.stop() == Some(Stop::Memory);
            (outcome, is_short_of_memory)
        } else {
            // The other has half of what IDA* leaves, so that IDA* can still grow.
            let share = (*round_nodes / NODES_PER_TRIAL_NODE / *threads).min(MOST_TRIAL_NODES);
            let bytes = limit.saturating_sub(ida.counters.memory) / 2;
            let outcome = other.advance_to(share, bytes, &control.clone().with_progress(|_| {}));
            let has_had_share =
                other.counters.generated >= share || outcome.stop() == Some(Stop::Memory);
            if has_had_share {
                *round_nodes = round_nodes.saturating_mul(2);
            }
            (outcome, other.search.has_ended() || (has_had_share && other.beats(ida, *threads)))
        };
        self.of_ida = ida.counters;
        self.of_ida.memory += other.counters.memory;
        if takes_over {
            self.ida = None;
        }
        outcome
    }
}

impl<M: Clone> Resumable for TakeoverTrial<'_, M> {
    type Move = M;

    fn advance(&mut self, control: &Control) -> Outcome<M> {
        let is_on_trial = self.ida.is_some();
        let outcome = self.take_turn(control);
        // If one of two is short of memory, the next turn is the other's.
        let stop = match outcome.stop() {
            Some(Stop::Memory) if is_on_trial => Some(Stop::Nodes),
            stop => stop,
        };
        let mut counters = self.other.counters;
        // The start is one node, though both count it.
        counters.generated = counters.generated.saturating_sub(1);
        counters += self.of_ida;
        let Contender { lower_bound, iterations, .. } = self.leader();
        Outcome::new(outcome.solutions().to_vec(), *lower_bound, stop, counters)
            .with_iterations(iterations.clone())
    }

    fn has_ended(&self) -> bool {
        self.leader().search.has_ended()
    }

    fn set_upper_bound(&mut self, ceiling: Cost) {
        let both = self.ida.iter_mut().chain([&mut self.other]);
        both.for_each(|it| it.search.set_upper_bound(ceiling));
    }

    fn expect(&mut self, time: Duration, nodes: u64) {
        let both = self.ida.iter_mut().chain([&mut self.other]);
        both.for_each(|it| it.search.expect(time, nodes));
    }
}
