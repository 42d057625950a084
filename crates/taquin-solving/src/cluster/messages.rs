//! The messages between a leader and its helpers, and their delivery.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use taquin_core::parallel;
use taquin_search::{WorkReport, WorkUnit};

use crate::fingerprint::Fingerprint;

/// How long a search runs between looks at the mailbox.
pub(super) const SLICE: Duration = Duration::from_millis(2);
/// A process with nothing to do sleeps so long between looks. To wait in MPI would keep a core busy.
pub(super) const NAP: Duration = Duration::from_micros(200);

/// From the leader.
#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    Bytes(Vec<u8>),
    /// Get ready for the proof with this number, in place of any other. A search has a new proof
    /// whenever it gets a better heuristic.
    Prepare {
        proof: u64,
        description: String,
        fingerprint: Fingerprint,
    },
    Work {
        unit: WorkUnit,
        most_nodes: u64,
        most_bytes: Option<u64>,
    },
    /// Send back some of the unit.
    Split,
    /// The unit is of no more use.
    Abandon,
    EndSearch,
    Leave,
}

/// From a helper. Each `Work` gets exactly one final report or `Ready`.
#[derive(Serialize, Deserialize)]
pub(super) enum Answer {
    Ready {
        proof: u64,
    },
    Unable {
        proof: u64,
        reason: String,
    },
    Report {
        proof: u64,
        report: WorkReport,
    },
    /// It has failed or is done, and will not answer again, even about a unit.
    Leaving,
    /// The answer to `Leave`.
    Left,
}

/// Delivers bytes between ranks, in order.
pub(super) trait Transport: Send {
    fn send(&mut self, rank: usize, bytes: Vec<u8>);
    /// A message that has arrived, and its sender.
    fn receive(&mut self) -> Option<(usize, Vec<u8>)>;
}

pub(super) struct Mailbox {
    pub(super) rank: usize,
    pub(super) ranks: usize,
    /// `None` once the cluster is dropped, which a search may outlive.
    transport: Mutex<Option<Box<dyn Transport>>>,
    has_leader_left: AtomicBool,
    /// The number of the latest proof.
    pub(super) proofs: AtomicU64,
}

impl Mailbox {
    pub(super) fn new(rank: usize, ranks: usize, transport: Box<dyn Transport>) -> Self {
        let transport = Mutex::new(Some(transport));
        Self { rank, ranks, transport, has_leader_left: false.into(), proofs: 0.into() }
    }

    pub(super) fn close(&self) {
        *parallel::lock(&self.transport) = None;
    }

    pub(super) fn send(&self, rank: usize, message: &impl Serialize) {
        if let Some(transport) = &mut *parallel::lock(&self.transport) {
            transport.send(rank, serde_json::to_vec(message).expect("a message is plain data"));
        }
    }

    #[inline]
    pub(super) fn send_to_helpers(&self, order: &Order) {
        (1..self.ranks).for_each(|rank| self.send(rank, order));
    }

    pub(super) fn receive<T: DeserializeOwned>(&self) -> Option<(usize, T)> {
        let (rank, bytes) = parallel::lock(&self.transport).as_mut()?.receive()?;
        Some((rank, serde_json::from_slice(&bytes).expect("every rank runs the same program")))
    }

    /// Once the leader has left, that is the order each time.
    #[inline]
    pub(super) fn order(&self) -> Option<Order> {
        if self.has_leader_left.load(Relaxed) {
            return Some(Order::Leave);
        }
        let (_, order) = self.receive()?;
        self.has_leader_left.store(matches!(order, Order::Leave), Relaxed);
        Some(order)
    }

    #[inline]
    pub(super) fn wait_for_order(&self) -> Order {
        nap_until(|| self.order())
    }

    #[inline]
    pub(super) fn wait(&self) -> Answer {
        nap_until(|| self.receive()).1
    }
}

fn nap_until<T>(mut arrival: impl FnMut() -> Option<T>) -> T {
    loop {
        match arrival() {
            Some(arrived) => return arrived,
            None => std::thread::sleep(NAP),
        }
    }
}

struct Channels {
    rank: usize,
    senders: Vec<mpsc::Sender<(usize, Vec<u8>)>>,
    receiver: mpsc::Receiver<(usize, Vec<u8>)>,
}

impl Transport for Channels {
    #[inline]
    fn send(&mut self, rank: usize, bytes: Vec<u8>) {
        self.senders[rank].send((self.rank, bytes)).expect("nobody leaves early");
    }

    #[inline]
    fn receive(&mut self) -> Option<(usize, Vec<u8>)> {
        self.receiver.try_recv().ok()
    }
}

/// A transport for each of so many threads.
#[inline]
pub(super) fn channels(ranks: usize) -> impl Iterator<Item = Box<dyn Transport>> {
    let (senders, receivers): (Vec<_>, Vec<_>) = (0..ranks).map(|_| mpsc::channel()).unzip();
    let transport = move |(rank, receiver)| -> Box<dyn Transport> {
        Box::new(Channels { rank, senders: senders.clone(), receiver })
    };
    receivers.into_iter().enumerate().map(transport)
}
