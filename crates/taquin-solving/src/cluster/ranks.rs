//! The processes that share searches.

use std::fmt;
use std::sync::Arc;

use super::messages::{Answer, Mailbox, Order, Transport, channels};

/// This process's place among those that share searches; see
/// [`Search::with_cluster`](crate::Search::with_cluster).
///
/// Dropping it waits until every process has dropped its own.
pub struct Cluster(pub(super) Arc<Mailbox>);

impl Cluster {
    pub(super) fn new(rank: usize, ranks: usize, transport: Box<dyn Transport>) -> Self {
        Self(Arc::new(Mailbox::new(rank, ranks, transport)))
    }

    /// Whether this is rank 0, whose searches have the outcomes.
    pub fn is_leader(&self) -> bool {
        self.0.rank == 0
    }

    /// A cluster of so many `ranks` for the threads of one process, so that tests need no MPI.
    #[inline]
    pub fn in_one_process(ranks: usize) -> Vec<Self> {
        let transports = channels(ranks).enumerate();
        transports.map(|(rank, transport)| Self::new(rank, ranks, transport)).collect()
    }

    /// The leader's `bytes`, in every process. All must call it at the same point. It gives `None` if
    /// the leader has left.
    #[inline]
    pub fn broadcast(&self, bytes: Vec<u8>) -> Option<Vec<u8>> {
        if self.is_leader() {
            self.0.send_to_helpers(&Order::Bytes(bytes.clone()));
            return Some(bytes);
        }
        loop {
            match self.0.wait_for_order() {
                Order::Bytes(bytes) => return Some(bytes),
                Order::Leave => return None,
                _ => {}
            }
        }
    }
}

/// Nobody leaves while a message to it may be under way, since its sender could wait for ever.
impl Drop for Cluster {
    #[inline]
    fn drop(&mut self) {
        let mailbox = &self.0;
        if self.is_leader() {
            mailbox.send_to_helpers(&Order::Leave);
            for _ in 1..mailbox.ranks {
                while !matches!(mailbox.wait(), Answer::Left) {}
            }
        } else {
            mailbox.send(0, &Answer::Leaving);
            while !matches!(mailbox.wait_for_order(), Order::Leave) {}
            mailbox.send(0, &Answer::Left);
        }
        mailbox.close();
    }
}

impl fmt::Debug for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cluster").field("rank", &self.0.rank).field("ranks", &self.0.ranks).finish()
    }
}
