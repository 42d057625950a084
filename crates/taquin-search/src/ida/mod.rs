//! Iterative-deepening A* (Korf 1985): one driver, and three ways to sweep a tree under it.

mod batches;
mod classic;
mod driver;
mod threads;

use taquin_core::{Control, Cost, DEAD_END, GenericKernel, Heuristic, Kernel, StateSpace};

use crate::{Algorithm, Outcome};
use driver::{Driver, Traits};

/// IDA* in batches, on one thread. It is optimal with an admissible heuristic, and its memory is
/// linear in the depth.
///
/// It keeps no record of states. So where a goal is out of reach but a cycle is not, only a
/// limit ends it.
#[derive(Clone, Copy, Debug)]
pub struct Ida {
    all: bool,
    ceiling: Cost,
}

impl Default for Ida {
    fn default() -> Self {
        Self { all: false, ceiling: DEAD_END }
    }
}

impl Ida {
    /// A search for one cheapest solution.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to find every cheapest solution that [`StateSpace::may_follow`] allows.
    #[must_use]
    pub fn with_all_solutions(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Gives up on proving that no solution is cheaper than `ceiling`, the cost of one in hand.
    #[must_use]
    pub fn with_upper_bound(self, ceiling: Cost) -> Self {
        Self { ceiling, ..self }
    }

    /// The same search on `threads` threads of the current rayon pool; 0 means all.
    pub fn parallel(self, threads: usize) -> ParallelIda {
        ParallelIda { ida: self, threads }
    }

    /// Searches with a kernel of the caller's choice.
    pub fn search_kernel<K: Kernel>(&self, kernel: &K, control: &Control) -> Outcome<K::Move> {
        let mut walker = batches::Walker::new(kernel);
        Driver::new(*self, Traits::of(kernel), control).run(|pass, meter| walker.sweep(pass, meter))
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for Ida {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        self.search_kernel(&GenericKernel::new(space, heuristic, start), control)
    }
}

/// [`Ida`] with each large iteration shared among threads; see [`Ida::parallel`].
///
/// Which of several cheapest solutions it finds, and its node counts, vary from run to run.
/// Without the `threads` feature it runs on the caller's thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct ParallelIda {
    ida: Ida,
    threads: usize,
}

impl ParallelIda {
    /// Searches with a kernel of the caller's choice.
    pub fn search_kernel<K>(&self, kernel: &K, control: &Control) -> Outcome<K::Move>
    where
        K: Kernel<Move: Send, Layer: Sync> + Sync,
    {
        let mut walker = batches::Walker::new(kernel);
        Driver::new(self.ida, Traits::of(kernel), control).run(|pass, meter| {
            match threads::worth_using(self.threads, pass) {
                1 => walker.sweep(pass, meter),
                threads => threads::sweep(kernel, threads, pass, meter),
            }
        })
    }
}

impl<P, H> Algorithm<P, H> for ParallelIda
where
    P: StateSpace<State: Sync, Move: Send + Sync> + Sync,
    H: Heuristic<P, Memo: Sync> + Sync,
{
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        self.search_kernel(&GenericKernel::new(space, heuristic, start), control)
    }
}

/// IDA* as Korf wrote it: children one at a time, in the order of [`StateSpace::moves`], stopping
/// at the goal. It is slower than [`Ida`], and gives the published node counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct IdaClassic(Ida);

impl IdaClassic {
    /// A search for one cheapest solution.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to find every cheapest solution that [`StateSpace::may_follow`] allows.
    #[must_use]
    pub fn with_all_solutions(self, all: bool) -> Self {
        Self(self.0.with_all_solutions(all))
    }
}

impl<P: StateSpace, H: Heuristic<P>> Algorithm<P, H> for IdaClassic {
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        let traits = Traits { admissible: heuristic.is_admissible(space), dives: false };
        Driver::new(self.0, traits, control)
            .run(|pass, meter| classic::sweep(space, heuristic, start, pass, meter))
    }
}
