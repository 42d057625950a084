//! Many searches at once.

use std::ops::ControlFlow;

use taquin_core::Control;
use taquin_core::parallel::{self, Workers};

/// Solves `instances` on a pool of `threads`, and hands each result to `receive` in their order. It
/// is [`Solve::solve_all`](crate::Solve::solve_all) for instances that need several solvers.
///
/// No instance is begun after an error, a break or an interruption of `control`, except the first:
/// so a batch of one always has an outcome. Each result is [reported](taquin_core::Progress::Searches).
pub fn solve_in_order<I: Sync, R: Send, E: Send>(
    instances: &[I],
    threads: usize,
    control: &Control,
    solve: impl Fn(&I) -> Result<R, E> + Sync,
    mut receive: impl FnMut(&I, R) -> ControlFlow<()> + Send,
) -> Result<(), E> {
    let begun = (0..instances.len()).take_while(|&place| place == 0 || !control.is_interrupted());
    let solve = |place| (place, solve(&instances[place]));
    let mut result = Ok(());
    parallel::map_in_order(Workers::Pool(threads), begun, solve, |(place, solved)| match solved {
        Ok(solved) => {
            control.report_searches(place + 1, instances.len());
            receive(&instances[place], solved).is_continue()
        }
        Err(error) => {
            result = Err(error);
            false
        }
    });
    result
}
