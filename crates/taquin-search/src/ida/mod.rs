//! Iterative-deepening A* (Korf 1985).
//!
//! [`Ida`] and [`ParallelIda`] search in batches, by way of the [`driver`](crate::driver), and
//! [`TranspositionIda`] in batches of its own. The others make one child at a time, in a [`depth_first`] pass.

mod budgeted;
mod depth_first;
mod pathmax;
mod search;
mod transposition;

use taquin_core::{Control, Cost, GenericKernel, Heuristic, Kernel, Meter, StateSpace};

use crate::algorithm::{Algorithm, refusal};
use crate::driver::{Driver, Findings, KernelTree, Options, Schedule};
use crate::outcome::Outcome;
use depth_first::DepthFirst;

pub use budgeted::BudgetedTreeSearch;
pub use pathmax::PathmaxIda;
pub use search::IdaSearch;
pub use transposition::{TranspositionIda, TranspositionSearch};

/// IDA* in batches, on one thread. It is optimal with an admissible heuristic, and its memory is
/// linear in the depth.
///
/// It keeps no record of states. So where a goal is out of reach but a cycle is not, only a
/// limit ends it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ida {
    options: Options,
}

impl Ida {
    /// A search for one cheapest solution.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to find every cheapest solution that [`StateSpace::may_follow`] allows.
    #[must_use]
    pub fn with_all_solutions(self, all: bool) -> Self {
        Self { options: Options { all, ..self.options } }
    }

    /// Gives up on proving that no solution is cheaper than `ceiling`, the cost of one in hand.
    #[must_use]
    pub fn with_upper_bound(self, ceiling: Cost) -> Self {
        Self { options: Options { ceiling, ..self.options } }
    }

    /// The same search on `threads` threads of the current rayon pool; 0 means all.
    pub fn parallel(self, threads: usize) -> ParallelIda {
        ParallelIda { ida: self, threads }
    }

    /// Searches with a kernel of the caller's choice.
    pub fn search_kernel<K: Kernel>(&self, kernel: &K, control: &Control) -> Outcome<K::Move> {
        Driver::new(kernel, self.options, 1).run(&mut KernelTree::<K, &K>::new(kernel), control)
    }

    /// A search that a limit only pauses. It does no work until it is
    /// [advanced](crate::Resumable::advance).
    pub fn begin<'a, P: StateSpace, H: Heuristic<P>>(
        &self,
        space: &'a P,
        heuristic: &'a H,
        start: &P::State,
    ) -> IdaSearch<GenericKernel<'a, P, H>> {
        let search = self.begin_kernel(GenericKernel::new(space, heuristic, start));
        IdaSearch { refusal: refusal(space, heuristic, start), ..search }
    }

    /// As [`begin`](Self::begin), with a kernel of the caller's choice.
    pub fn begin_kernel<K: Kernel>(&self, kernel: K) -> IdaSearch<K> {
        let driver = Driver::new(&kernel, self.options, 1);
        IdaSearch { tree: KernelTree::new(kernel), driver, refusal: None }
    }

    /// Makes no dives: the short searches before an iteration that often find its solution early. Its
    /// nodes are then those of whole iterations alone.
    #[must_use]
    pub fn without_dives(self) -> Self {
        Self { options: Options { dives: false, ..self.options } }
    }

    /// Does not prune by the puzzle's [automaton](StateSpace::pruning). Its tree is then that of
    /// [`IdaClassic`], as it is whenever all solutions are wanted.
    #[must_use]
    pub fn without_automaton(self) -> Self {
        Self { options: Options { automaton: false, ..self.options } }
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
        refusal(space, heuristic, start).unwrap_or_else(|| {
            self.search_kernel(&GenericKernel::new(space, heuristic, start), control)
        })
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
    /// Raises the bound in strides that treble the tree, and makes no dives. It suits moves of many
    /// different costs, where the next bound would admit only a few more nodes.
    #[must_use]
    pub fn with_strides(self) -> Self {
        let options = Options { strides: true, dives: false, ..self.ida.options };
        Self { ida: Ida { options }, ..self }
    }

    /// Searches with a kernel of the caller's choice.
    pub fn search_kernel<K>(&self, kernel: &K, control: &Control) -> Outcome<K::Move>
    where
        K: Kernel<Move: Send, Layer: Send + Sync, Scratch: Send> + Sync,
    {
        Driver::new(kernel, self.ida.options, self.threads)
            .run(&mut KernelTree::<K, &K>::parallel(kernel), control)
    }

    /// A search that a limit only pauses. It holds no thread while it is paused.
    pub fn begin<'a, P, H>(
        &self,
        space: &'a P,
        heuristic: &'a H,
        start: &P::State,
    ) -> IdaSearch<GenericKernel<'a, P, H>>
    where
        P: StateSpace<State: Send + Sync, Move: Send + Sync> + Sync,
        H: Heuristic<P, Memo: Send + Sync> + Sync,
    {
        let search = self.begin_kernel(GenericKernel::new(space, heuristic, start));
        IdaSearch { refusal: refusal(space, heuristic, start), ..search }
    }

    /// As [`begin`](Self::begin), with a kernel of the caller's choice.
    pub fn begin_kernel<K>(&self, kernel: K) -> IdaSearch<K>
    where
        K: Kernel<Move: Send, Layer: Send + Sync, Scratch: Send> + Sync,
    {
        let driver = Driver::new(&kernel, self.ida.options, self.threads);
        IdaSearch { tree: KernelTree::parallel(kernel), driver, refusal: None }
    }
}

impl<P, H> Algorithm<P, H> for ParallelIda
where
    P: StateSpace<State: Send + Sync, Move: Send + Sync> + Sync,
    H: Heuristic<P, Memo: Send + Sync> + Sync,
{
    fn search(
        &self,
        space: &P,
        heuristic: &H,
        start: &P::State,
        control: &Control,
    ) -> Outcome<P::Move> {
        refusal(space, heuristic, start).unwrap_or_else(|| {
            self.search_kernel(&GenericKernel::new(space, heuristic, start), control)
        })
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
        if let Some(outcome) = refusal(space, heuristic, start) {
            return outcome;
        }
        let options = Options { dives: false, ..self.0.options };
        let mut schedule = Schedule::new(options, heuristic.is_admissible(space));
        let mut meter = Meter::start(control);
        let found = loop {
            let Some(pass) = schedule.pass() else { break Findings::default() };
            meter.set_bound(pass.bound);
            let mut search = DepthFirst::new(space, heuristic, pass.bound, &mut meter);
            search.all = pass.all;
            let found = search.run_recursively(start);
            if found.stop.is_some() || !found.solutions.is_empty() {
                break found;
            }
            schedule.advance(found.next_bound, meter.counters());
        };
        schedule.outcome(found, None, meter.counters())
    }
}
