//! This process's place among those of `mpirun`. Rank 0 reads and prints, and the others only help.

use std::io::Read;
use std::sync::{OnceLock, RwLock};

use serde::Serialize;
use serde::de::DeserializeOwned;
use taquin::solving::Cluster;
use taquin::tables::Cache;

use crate::exit::Failure;

/// More than any reader takes, so that they still refuse a file that is too long.
const MOST_BYTES: u64 = 129 << 20;

static CLUSTER: RwLock<Option<Cluster>> = RwLock::new(None);
/// A helper's cache, where the leader's environment has a say in it.
static CACHE: OnceLock<Cache> = OnceLock::new();

fn set(cluster: Option<Cluster>) {
    *CLUSTER.write().expect("nothing panics while it writes") = cluster;
}

#[cfg(feature = "mpi")]
pub(crate) fn join() -> Result<(), Failure> {
    set(Some(Cluster::of_mpi()?));
    share_cache();
    Ok(())
}

/// A rank that is started by ssh lacks the leader's environment. So it takes the leader's folder
/// and limit, unless it has its own.
#[cfg(feature = "mpi")]
fn share_cache() {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let own = Cache::of_user();
    let named = own.folder().filter(|_| is_set("TAQUIN_CACHE"));
    let folder = named.and_then(|it| std::path::absolute(it).ok());
    let folder = of_leader(folder.clone()).filter(|_| folder.is_none());
    let leaders_limit = of_leader(own.limit());
    let limit = if is_set("TAQUIN_CACHE_LIMIT") { own.limit() } else { leaders_limit };
    CACHE.get_or_init(|| folder.map_or(own, Cache::in_folder).with_limit(limit));
}

#[cfg(not(feature = "mpi"))]
pub(crate) fn join() -> Result<(), Failure> {
    Err(Failure::new(
        "--mpi needs a build with MPI: cargo install --path crates/taquin-cli --features mpi",
    ))
}

/// Waits for the other ranks, if there are any.
pub(crate) fn leave() {
    set(None);
}

pub(crate) fn with_cluster<R>(work: impl FnOnce(Option<&Cluster>) -> R) -> R {
    work(CLUSTER.read().expect("nothing panics while it writes").as_ref())
}

pub(crate) fn is_helper() -> bool {
    with_cluster(|cluster| cluster.is_some_and(|it| !it.is_leader()))
}

/// The cache for this process's tables.
pub(crate) fn cache() -> Cache {
    CACHE.get().cloned().unwrap_or_else(Cache::of_user)
}

/// Rank 0's `value`, in every rank.
pub(crate) fn of_leader<T: Serialize + DeserializeOwned>(value: T) -> T {
    let bytes = serde_json::to_vec(&value).unwrap_or_default();
    let sent = with_cluster(|cluster| cluster?.broadcast(bytes));
    sent.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or(value)
}

/// What rank 0 gets from `open`, in every rank.
pub(crate) fn shared_input(
    open: impl FnOnce() -> std::io::Result<Box<dyn Read>>,
) -> std::io::Result<Box<dyn Read>> {
    with_cluster(|cluster| {
        let Some(cluster) = cluster else { return open() };
        let mut bytes = Vec::new();
        if cluster.is_leader() {
            open()?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        }
        let bytes = cluster.broadcast(bytes).ok_or(std::io::ErrorKind::NotFound)?;
        Ok(Box::new(std::io::Cursor::new(bytes)))
    })
}
