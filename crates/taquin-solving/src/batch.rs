//! Many searches at once.

use std::ops::ControlFlow;

use taquin_core::Control;
use taquin_core::parallel::{self, Workers};

/// Solves `instances` on a pool of `threads`, and hands each result to `receive` in their order.
///
/// No instance is begun after an error, a break or an interruption of `control`, except the first:
/// so a batch of one always has an outcome.
pub fn in_order<I: Iterator + Send, R: Send, E: Send>(
    instances: I,
    threads: usize,
    control: &Control,
    solve: impl Fn(I::Item) -> Result<R, E> + Sync,
    mut receive: impl FnMut(R) -> ControlFlow<()> + Send,
) -> Result<(), E> {
    let begun = instances
        .enumerate()
        .take_while(|&(place, _)| place == 0 || !control.is_interrupted())
        .map(|(_, instance)| instance);
    let mut result = Ok(());
    parallel::map_in_order(Workers::Pool(threads), begun, solve, |solved| match solved {
        Ok(solved) => receive(solved).is_continue(),
        Err(error) => {
            result = Err(error);
            false
        }
    });
    result
}
