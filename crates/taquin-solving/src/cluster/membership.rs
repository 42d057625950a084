//! One search's part in a cluster.

use std::sync::Arc;

use taquin_core::ClusterError;

use super::helper;
use super::leader::Leading;
use super::messages::{Mailbox, Order};
use super::ranks::Cluster;
use crate::fingerprint::Fingerprint;
use crate::long::{Proofs, Team};
use crate::search::Search;
use crate::solvable::Running;

impl<M: Copy + Send + 'static> Search<M> {
    /// Shares a new search's proof with the other processes of `cluster`. Each must make the same
    /// searches in the same order, and be done with one before it advances the next.
    ///
    /// Only the leader's limits and outcome count. Elsewhere, [`advance`](Self::advance) helps until the
    /// leader's search ends or is dropped, and then gives up.
    pub fn with_cluster(mut self, cluster: &Cluster) -> Result<Self, ClusterError> {
        if self.has_begun {
            return Err(ClusterError::Begun);
        }
        let description = self.task.description().ok_or(ClusterError::Nameless)?;
        self.team = Some(Arc::new(Membership { mailbox: cluster.0.clone(), description }));
        self.state.team = self.team.clone();
        Ok(self)
    }
}

struct Membership {
    mailbox: Arc<Mailbox>,
    description: String,
}

impl<M: Clone + Send + 'static> Team<M> for Membership {
    fn help(&self, proofs: &dyn Proofs<M>) -> bool {
        if self.mailbox.rank > 0 {
            helper::serve(&self.mailbox, &self.description, proofs);
        }
        self.mailbox.rank > 0
    }

    fn leading<'a>(&self, proof: Running<'a, M>, fingerprint: Fingerprint) -> Running<'a, M> {
        Box::new(Leading::new(proof, self.mailbox.clone(), self.description.clone(), fingerprint))
    }

    fn dismiss(&self) {
        if self.mailbox.rank == 0 {
            self.mailbox.send_to_helpers(&Order::EndSearch);
        }
    }
}
