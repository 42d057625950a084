//! The messages between a leader and its helpers, and their delivery.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use taquin_core::parallel;
use taquin_search::{WorkReport, WorkUnit};

use crate::mark::Mark;

/// How long a search runs between looks at the post.
pub(super) const SLICE: Duration = Duration::from_millis(2);
/// A process with nothing to do sleeps so long between looks. To wait in MPI would keep a core busy.
pub(super) const NAP: Duration = Duration::from_micros(200);

/// From the leader.
#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    Bytes(Vec<u8>),
    /// Get ready for the proof with this number, in place of any other. A search has a new proof
    /// whenever it gets a better guide.
    Prepare {
        proof: u64,
        description: String,
        guide: Mark,
    },
    Work {
        loan: WorkUnit,
        most_nodes: u64,
        most_bytes: Option<u64>,
    },
    /// Send back some of the loan.
    Split,
    /// The loan is of no more use.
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
    /// It has failed or is done, and will not answer again, even about a loan.
    Leaving,
    /// The answer to `Leave`.
    Left,
}

/// Delivers bytes between ranks, in order.
pub(super) trait Carrier: Send {
    fn send(&mut self, rank: usize, bytes: Vec<u8>);
    /// A message that has arrived, and its sender.
    fn receive(&mut self) -> Option<(usize, Vec<u8>)>;
}

pub(super) struct Post {
    pub(super) rank: usize,
    pub(super) ranks: usize,
    /// `None` once the cluster is dropped, which a search may outlive.
    carrier: Mutex<Option<Box<dyn Carrier>>>,
    has_leader_left: AtomicBool,
    /// The number of the latest proof.
    pub(super) proofs: AtomicU64,
}

impl Post {
    pub(super) fn new(rank: usize, ranks: usize, carrier: Box<dyn Carrier>) -> Self {
        let carrier = Mutex::new(Some(carrier));
        Self { rank, ranks, carrier, has_leader_left: false.into(), proofs: 0.into() }
    }

    pub(super) fn close(&self) {
        *parallel::lock(&self.carrier) = None;
    }

    pub(super) fn send(&self, rank: usize, message: &impl Serialize) {
        if let Some(carrier) = &mut *parallel::lock(&self.carrier) {
            carrier.send(rank, serde_json::to_vec(message).expect("a message is plain data"));
        }
    }

    pub(super) fn send_to_helpers(&self, order: &Order) {
        (1..self.ranks).for_each(|rank| self.send(rank, order));
    }

    pub(super) fn receive<T: DeserializeOwned>(&self) -> Option<(usize, T)> {
        let (rank, bytes) = parallel::lock(&self.carrier).as_mut()?.receive()?;
        Some((rank, serde_json::from_slice(&bytes).expect("every rank runs the same program")))
    }

    /// Once the leader has left, that is the order each time.
    pub(super) fn order(&self) -> Option<Order> {
        if self.has_leader_left.load(Relaxed) {
            return Some(Order::Leave);
        }
        let (_, order) = self.receive()?;
        self.has_leader_left.store(matches!(order, Order::Leave), Relaxed);
        Some(order)
    }

    pub(super) fn wait_for_order(&self) -> Order {
        nap_until(|| self.order())
    }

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

impl Carrier for Channels {
    fn send(&mut self, rank: usize, bytes: Vec<u8>) {
        self.senders[rank].send((self.rank, bytes)).expect("nobody leaves early");
    }

    fn receive(&mut self) -> Option<(usize, Vec<u8>)> {
        self.receiver.try_recv().ok()
    }
}

/// A carrier for each of so many threads.
pub(super) fn channels(ranks: usize) -> impl Iterator<Item = Box<dyn Carrier>> {
    let (senders, receivers): (Vec<_>, Vec<_>) = (0..ranks).map(|_| mpsc::channel()).unzip();
    let carrier = move |(rank, receiver)| -> Box<dyn Carrier> {
        Box::new(Channels { rank, senders: senders.clone(), receiver })
    };
    receivers.into_iter().enumerate().map(carrier)
}
