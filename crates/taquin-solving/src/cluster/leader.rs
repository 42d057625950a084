//! A proof that hands out its jobs to the helpers, between slices of its own work.
//!
//! A work unit should take long enough to hide its messages, and be short enough that a checkpoint, which
//! counts it as not begun, loses little. Job sizes are not known beforehand, so each helper's units
//! grow or shrink by how long its last one took. When nothing is left to hand out, the oldest units are split.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use taquin_core::clock::Stopwatch;
use taquin_core::{Control, Cost, Meter, Stop};
use taquin_search::{Divisible, Outcome, Resumable};

use super::messages::{Answer, Mailbox, NAP, Order, SLICE};
use crate::fingerprint::Fingerprint;
use crate::solvable::Running;

/// A proof that ends sooner is not worth the helpers' getting ready.
const SHARED_AFTER: Duration = Duration::from_millis(20);
const UNIT_TIME: Duration = Duration::from_millis(300);
const MOST_UNIT_JOBS: usize = 256;
/// Near a node limit, no unit is made for fewer.
const LEAST_UNIT_NODES: u64 = 10_000;

struct Helper {
    state: State,
    /// For its next unit.
    most_jobs: usize,
}

enum State {
    /// Not ready, or unable.
    Away,
    Idle,
    Busy(Assignment),
}

struct Assignment {
    unit: u64,
    /// They are set aside from the node limit.
    most_nodes: u64,
    stopwatch: Stopwatch,
    /// Whether it has an order that it has not answered.
    is_asked: bool,
}

/// The leader's view of the helpers of one proof.
struct Helpers {
    proof: u64,
    /// By rank. The leader's own is always away.
    helpers: Vec<Helper>,
}

impl State {
    /// Does without the helper from now on, and without its unit.
    fn give_up(&mut self, search: &mut dyn Divisible) {
        if matches!(std::mem::replace(self, Self::Away), Self::Busy(_)) {
            search.recall_units();
        }
    }
}

impl Helpers {
    fn assignments(&mut self) -> impl Iterator<Item = (usize, &mut Assignment)> {
        self.helpers.iter_mut().enumerate().filter_map(|(rank, helper)| match &mut helper.state {
            State::Busy(assignment) => Some((rank, assignment)),
            _ => None,
        })
    }

    /// Takes in all the answers that have come, and returns the nodes that they report.
    #[inline]
    fn listen(&mut self, mailbox: &Mailbox, search: &mut dyn Divisible, control: &Control) -> u64 {
        let mut nodes = 0;
        while let Some((rank, answer)) = mailbox.receive() {
            let Helper { state, most_jobs } = &mut self.helpers[rank];
            match answer {
                Answer::Ready { proof } if proof == self.proof => *state = State::Idle,
                Answer::Unable { proof, reason } if proof == self.proof => {
                    control.notify(&format!("rank {rank} cannot help: {reason}"));
                    state.give_up(search);
                }
                Answer::Leaving => {
                    control.notify(&format!("rank {rank} has failed; searching without it"));
                    state.give_up(search);
                }
                Answer::Report { proof, report } if proof == self.proof => {
                    let State::Busy(assignment) = state else { continue };
                    assignment.is_asked = false;
                    assignment.most_nodes = assignment.most_nodes.saturating_sub(report.generated);
                    if report.is_final {
                        let was_quick = assignment.stopwatch.elapsed() < UNIT_TIME;
                        let next = if was_quick { 2 * *most_jobs } else { *most_jobs / 2 };
                        *most_jobs = next.clamp(1, MOST_UNIT_JOBS);
                        *state = State::Idle;
                    }
                    nodes += report.generated;
                    search.settle(report);
                }
                _ => {}
            }
        }
        nodes
    }

    /// What is left of `nodes` beside those that units may still take.
    fn unreserved(&mut self, nodes: u64) -> u64 {
        self.assignments()
            .fold(nodes, |left, (_, assignment)| left.saturating_sub(assignment.most_nodes))
    }

    /// Gives work to the idle, within `nodes` in all, or asks the busy for some.
    #[inline]
    fn direct(
        &mut self,
        mailbox: &Mailbox,
        search: &mut dyn Divisible,
        nodes: u64,
        most_bytes: Option<u64>,
    ) {
        let most_nodes = self.unreserved(nodes) / (2 * mailbox.ranks as u64);
        let mut wanting = usize::from(search.is_waiting());
        for (rank, Helper { state, most_jobs }) in self.helpers.iter_mut().enumerate() {
            if !matches!(state, State::Idle) || most_nodes < LEAST_UNIT_NODES {
                continue;
            }
            let Some(unit) = search.hand_out(*most_jobs) else {
                wanting += 1;
                continue;
            };
            let stopwatch = Stopwatch::start();
            *state = State::Busy(Assignment {
                unit: unit.number,
                most_nodes,
                stopwatch,
                is_asked: false,
            });
            mailbox.send(rank, &Order::Work { unit, most_nodes, most_bytes });
        }
        let mut assignments: Vec<_> = self.assignments().collect();
        assignments.sort_by_key(|(_, assignment)| assignment.unit);
        for (age, (rank, assignment)) in
            assignments.into_iter().enumerate().filter(|(_, (_, it))| !it.is_asked)
        {
            let is_needed = search.awaits(assignment.unit);
            if !is_needed || age < wanting {
                assignment.is_asked = true;
                mailbox.send(rank, if is_needed { &Order::Split } else { &Order::Abandon });
            }
        }
    }
}

pub(super) struct Leading<'a, M> {
    search: Running<'a, M>,
    mailbox: Arc<Mailbox>,
    description: String,
    fingerprint: Fingerprint,
    /// `None` until the proof has gone on long enough.
    team: Option<Helpers>,
    /// What is left of the caller's node limit, over all the turns to come.
    nodes_left: u64,
    /// Unlike the search's own, it counts the waits.
    elapsed: Duration,
    latest: Option<Outcome<M>>,
}

impl<'a, M> Leading<'a, M> {
    pub(super) fn new(
        search: Running<'a, M>,
        mailbox: Arc<Mailbox>,
        description: String,
        fingerprint: Fingerprint,
    ) -> Self {
        Self {
            search,
            mailbox,
            description,
            fingerprint,
            team: None,
            nodes_left: u64::MAX,
            elapsed: Duration::ZERO,
            latest: None,
        }
    }

    fn call_helpers(&mut self) {
        let Self { mailbox, description, .. } = self;
        let Some(search) = self.search.divisible() else { return };
        search.set_helpers(mailbox.ranks - 1);
        let proof = mailbox.proofs.fetch_add(1, Relaxed) + 1;
        mailbox.send_to_helpers(&Order::Prepare {
            proof,
            description: description.clone(),
            fingerprint: self.fingerprint.clone(),
        });
        self.team = Some(Helpers {
            proof,
            helpers: (0..mailbox.ranks)
                .map(|_| Helper { state: State::Away, most_jobs: 1 })
                .collect(),
        });
    }

    /// Exchanges messages, and returns how many nodes the leader itself may now search. `None` means
    /// that it must wait.
    fn exchange(&mut self, control: &Control) -> Option<u64> {
        let mailbox = &self.mailbox;
        let Some((team, search)) = self.team.as_mut().zip(self.search.divisible()) else {
            return Some(self.nodes_left);
        };
        let reported = team.listen(mailbox, search, control);
        let nodes_left = self.nodes_left.saturating_sub(reported);
        team.direct(mailbox, search, nodes_left, control.memory_limit());
        let own_nodes = team.unreserved(nodes_left);
        let is_all_out = search.is_waiting() || (own_nodes == 0 && nodes_left > 0);
        // Reported nodes show only in the outcome of a slice, however short.
        (reported > 0 || !is_all_out).then_some(own_nodes)
    }

    /// Searches for a moment, and counts that and what helpers have reported.
    fn take_slice(&mut self, nodes: u64, control: &Control, meter: &mut Meter<'_>) {
        let turn_left =
            control.node_limit().unwrap_or(u64::MAX).saturating_sub(meter.counters().generated);
        let slice = Control::new().with_time_limit(SLICE).with_node_limit(nodes.min(turn_left));
        let slice = control.memory_limit().into_iter().fold(slice, Control::with_memory_limit);
        let outcome = self.search.advance(&slice);
        // The first slice of a restored search shows its earlier work too. So it is not counted.
        let before = self.latest.as_ref().unwrap_or(&outcome).counters().generated;
        if self.latest.is_none() {
            self.elapsed = outcome.counters().elapsed;
        }
        let generated = outcome.counters().generated - before;
        self.nodes_left = self.nodes_left.saturating_sub(generated);
        // The caller checks the meter.
        let _ = meter.count(0, generated);
        meter.set_bound(outcome.lower_bound());
        self.latest = Some(outcome);
    }
}

impl<M: Clone> Resumable for Leading<'_, M> {
    type Move = M;

    fn advance(&mut self, control: &Control) -> Outcome<M> {
        let mut meter = Meter::start(control);
        let stop = loop {
            if self.team.is_none() && self.elapsed + meter.counters().elapsed >= SHARED_AFTER {
                self.call_helpers();
            }
            match self.exchange(control) {
                Some(nodes) => self.take_slice(nodes, control, &mut meter),
                None => std::thread::sleep(NAP),
            }
            let own_stop = self.latest.as_ref().and_then(Outcome::stop);
            if self.search.has_ended() || matches!(own_stop, Some(Stop::Memory | Stop::Failed)) {
                break own_stop;
            } else if let Err(stop) = meter.check() {
                break Some(stop);
            }
        };
        self.elapsed += meter.counters().elapsed;
        let latest = self.latest.as_ref().expect("a slice comes before any helper");
        let mut counters = latest.counters();
        counters.elapsed = self.elapsed;
        Outcome::new(latest.solutions().to_vec(), latest.lower_bound(), stop, counters)
            .with_iterations(latest.iterations().to_vec())
    }

    fn has_ended(&self) -> bool {
        self.search.has_ended()
    }

    fn set_upper_bound(&mut self, ceiling: Cost) {
        self.search.set_upper_bound(ceiling);
    }

    fn expect(&mut self, _: Duration, nodes: u64) {
        self.nodes_left = nodes;
    }

    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        self.search.divisible()
    }
}
