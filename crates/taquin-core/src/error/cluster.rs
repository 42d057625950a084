//! Why a search cannot be shared.

/// Why a search cannot be shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClusterError {
    /// The search has no description.
    #[error("this search cannot be shared; that takes auto or ida, and a puzzle with a name")]
    Nameless,
    /// The search has been advanced.
    #[error("a search must be given its cluster before it begins")]
    Begun,
    /// MPI can be initialised only once.
    #[error("MPI has been initialised before")]
    Initialised,
    /// The MPI library, or the system, allows no threads.
    #[error("MPI cannot be given a thread of its own here")]
    NoThreads,
    /// So many processes were started, but each is alone in its world.
    #[error(
        "{0} processes were started, but MPI sees only this one; use the launcher of the MPI library that taquin was built with"
    )]
    ForeignLauncher(usize),
}
