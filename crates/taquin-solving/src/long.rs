//! What a search sees of a checkpoint and of a cluster. They are trait objects, so that a program
//! which uses neither links neither.

use taquin_core::{Control, Cost, Error};
use taquin_search::Bookmark;

use crate::fingerprint::Fingerprint;
use crate::solvable::Running;

/// One search's place in a checkpoint.
pub(crate) trait Store<M>: Send + Sync {
    fn path(&self) -> String;

    fn saved_proof(&self) -> Option<(Fingerprint, Bookmark)>;

    /// The best solution's moves, as [numbers](crate::numbering).
    fn best(&self) -> Option<Vec<u32>>;

    /// Keeps a solution for the next write, if it is cheaper than the one in hand.
    fn offer(&self, cost: Cost, numbers: &dyn Fn() -> Option<Vec<u32>>);

    /// `proof`, which is then written at intervals.
    fn saving<'a>(&self, proof: Running<'a, M>, fingerprint: Fingerprint) -> Running<'a, M>;
}

/// One search's part in a cluster.
pub(crate) trait Team<M>: Send + Sync {
    /// Anywhere but in the leader, it helps with each proof until the leader's search ends, and
    /// returns true.
    fn help(&self, proofs: &dyn Proofs<M>) -> bool;

    /// The leader's `proof`, which is then shared.
    fn leading<'a>(&self, proof: Running<'a, M>, fingerprint: Fingerprint) -> Running<'a, M>;

    /// Lets the helpers go on to their next search.
    fn dismiss(&self);
}

/// The proofs that one start can have.
pub(crate) trait Proofs<M>: Sync {
    /// The one with this `fingerprint`. It gets whatever tables that takes.
    fn find(
        &self,
        fingerprint: &Fingerprint,
        control: &Control,
    ) -> Result<Option<Box<dyn FoundProof<M> + '_>>, Error>;
}

pub(crate) trait FoundProof<M>: Send {
    fn begin(&self) -> Running<'_, M>;
}
