//! One proof, shared between processes.
//!
//! Every process runs the same program. The `leader`, rank 0, runs the engine's policy, works on the
//! proof, and lends jobs of it to whichever `helper` is free. A helper works on its loan with all its
//! threads, and sends back what it found. Both look at their `post` every few milliseconds.

mod helper;
mod leader;
#[cfg(feature = "mpi")]
mod mpi;
mod post;

use std::fmt;
use std::sync::Arc;

pub(crate) use leader::Leading;
use post::{Answer, Carrier, Order, Post};

/// This process's place among those that share searches; see
/// [`Search::with_cluster`](crate::Search::with_cluster).
///
/// Dropping it waits until every process has dropped its own.
pub struct Cluster(Arc<Post>);

impl Cluster {
    fn new(rank: usize, ranks: usize, carrier: Box<dyn Carrier>) -> Self {
        Self(Arc::new(Post::new(rank, ranks, carrier)))
    }

    /// Whether this is rank 0, whose searches have the outcomes.
    pub fn is_leader(&self) -> bool {
        self.0.rank == 0
    }

    pub(crate) fn membership(&self, description: String) -> Membership {
        Membership { post: self.0.clone(), description }
    }
}

/// Nobody leaves while a message to it may be under way, since its sender could wait for ever.
impl Drop for Cluster {
    fn drop(&mut self) {
        let post = &self.0;
        if self.is_leader() {
            post.send_to_helpers(&Order::Leave);
            for _ in 1..post.ranks {
                while !matches!(post.wait(), Answer::Left) {}
            }
        } else {
            post.send(0, &Answer::Leaving);
            while !matches!(post.wait_for_order(), Order::Leave) {}
            post.send(0, &Answer::Left);
        }
        post.close();
    }
}

impl fmt::Debug for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cluster").field("rank", &self.0.rank).field("ranks", &self.0.ranks).finish()
    }
}

/// One search's part in a cluster.
#[derive(Clone)]
pub(crate) struct Membership {
    post: Arc<Post>,
    description: String,
}

impl Membership {
    pub(crate) fn is_leader(&self) -> bool {
        self.post.rank == 0
    }

    /// Lets the helpers go on to their next search.
    pub(crate) fn dismiss(&self) {
        if self.is_leader() {
            self.post.send_to_helpers(&Order::EndSearch);
        }
    }
}

/// A cluster of so many `ranks` for the threads of one process, so that tests need no MPI.
pub fn in_one_process(ranks: usize) -> Vec<Cluster> {
    let carriers = post::channels(ranks).enumerate();
    carriers.map(|(rank, carrier)| Cluster::new(rank, ranks, carrier)).collect()
}

/// The leader's `bytes`, in every process. All must call it at the same point. It gives `None` if
/// the leader has left.
pub fn broadcast(cluster: &Cluster, bytes: Vec<u8>) -> Option<Vec<u8>> {
    if cluster.is_leader() {
        cluster.0.send_to_helpers(&Order::Bytes(bytes.clone()));
        return Some(bytes);
    }
    loop {
        match cluster.0.wait_for_order() {
            Order::Bytes(bytes) => return Some(bytes),
            Order::Leave => return None,
            _ => {}
        }
    }
}
