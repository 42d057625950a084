//! Messages through MPI.
//!
//! One thread initialises MPI and makes every call to it, whichever thread searches. Not every library
//! is safe otherwise, whatever it claims: Open MPI with UCX was not until mid-2024.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use mpi::Threading;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, MatchedReceiveVec, Source};
use taquin_core::ClusterError;

use super::messages::Transport;
use super::ranks::Cluster;

/// Where launchers say how many processes they started. One may run within another, so the innermost
/// come first.
const LAUNCHED: [&str; 4] =
    ["OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"];

/// A rank, and the bytes for it or from it.
type Message = (usize, Vec<u8>);

/// What the thread of MPI works with.
struct Endpoint {
    /// A copy of the world, so that the program's own messages and ours never meet.
    ranks: SimpleCommunicator,
    /// What came during a send.
    arrived: VecDeque<Message>,
}

impl Endpoint {
    fn receive(ranks: &SimpleCommunicator) -> Option<Message> {
        let (bytes, status) = ranks.any_process().immediate_matched_probe()?.matched_receive_vec();
        Some((status.source_rank() as usize, bytes))
    }

    /// A long message is sent only as it is received. So two ranks that write to each other at once
    /// would wait for ever, if they did not read meanwhile.
    fn send(&mut self, (rank, bytes): Message) {
        let Self { ranks, arrived } = self;
        mpi::request::scope(|scope| {
            let mut request = ranks.process_at_rank(rank as i32).immediate_send(scope, &bytes[..]);
            while let Err(pending) = request.test() {
                request = pending;
                arrived.extend(Self::receive(ranks));
            }
        });
    }

    /// Answers each call: a message to send, or `None` to ask for one.
    fn serve(mut self, calls: Receiver<Option<Message>>, replies: &Sender<Option<Message>>) {
        for call in calls {
            let reply = match call {
                Some(message) => {
                    self.send(message);
                    None
                }
                None => self.arrived.pop_front().or_else(|| Self::receive(&self.ranks)),
            };
            let _ = replies.send(reply);
        }
    }
}

/// The way to the thread of MPI.
struct Mpi {
    /// `None` once it is being dropped.
    thread: Option<(Sender<Option<Message>>, JoinHandle<()>)>,
    replies: Receiver<Option<Message>>,
}

impl Mpi {
    fn call(&self, message: Option<Message>) -> Option<Message> {
        let _ = self.thread.as_ref()?.0.send(message);
        self.replies.recv().expect("the thread of MPI lasts as long as the cluster")
    }
}

impl Transport for Mpi {
    fn send(&mut self, rank: usize, bytes: Vec<u8>) {
        self.call(Some((rank, bytes)));
    }

    fn receive(&mut self) -> Option<Message> {
        self.call(None)
    }
}

impl Drop for Mpi {
    /// MPI must be finalised before the process ends.
    fn drop(&mut self) {
        if let Some((calls, thread)) = self.thread.take() {
            drop(calls);
            let _ = thread.join();
        }
    }
}

impl Cluster {
    /// The processes that `mpirun` has started. It initialises MPI, and finalises it when dropped.
    ///
    /// It asks for `MPI_THREAD_MULTIPLE`, so that the program can send messages of its own.
    pub fn of_mpi() -> Result<Self, ClusterError> {
        let (calls, called) = mpsc::channel();
        let (reply, replies) = mpsc::channel();
        let (tell_place, place) = mpsc::channel();
        let serve = move || {
            let Some((universe, threading)) = mpi::initialize_with_threading(Threading::Multiple)
            else {
                return;
            };
            let ranks = universe.world().duplicate();
            let _ = tell_place.send((ranks.rank() as usize, ranks.size() as usize, threading));
            Endpoint { ranks, arrived: VecDeque::new() }.serve(called, &reply);
        };
        let thread = thread::Builder::new().spawn(serve).or(Err(ClusterError::NoThreads))?;
        let transport = Mpi { thread: Some((calls, thread)), replies };
        let (rank, ranks, threading) = place.recv().or(Err(ClusterError::Initialised))?;
        let launched = LAUNCHED.iter().find_map(|name| std::env::var(name).ok()?.parse().ok());
        match launched.filter(|&launched| ranks == 1 && launched > 1) {
            Some(launched) => Err(ClusterError::ForeignLauncher(launched)),
            None if threading < Threading::Funneled => Err(ClusterError::NoThreads),
            None => Ok(Self::new(rank, ranks, Box::new(transport))),
        }
    }
}
