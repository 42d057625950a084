//! What a search does in every process but the leader's: it obeys orders.

use taquin_core::{Cancel, Control, Stop};

use super::Membership;
use super::post::{Answer, NAP, Order, Post, SLICE};
use crate::mark::{Found, Mark};
use crate::policy::Task;
use crate::solvable::{Running, Solvable};

impl Membership {
    /// Helps with each proof of the leader's search, until that ends.
    pub(crate) fn serve<P: Solvable>(&self, task: &Task<P>) {
        let post = &*self.post;
        let mut order = post.wait_for_order();
        loop {
            order = match order {
                Order::EndSearch | Order::Leave => return,
                Order::Prepare { proof, description, guide } => {
                    let next = match description == self.description {
                        true => help(post, task, proof, &guide),
                        false => Err(format!("its search is {:?}", self.description)),
                    };
                    next.unwrap_or_else(|reason| {
                        post.send(0, &Answer::Unable { proof, reason });
                        post.wait_for_order()
                    })
                }
                _ => post.wait_for_order(),
            };
        }
    }
}

/// Helps with one proof, and returns the order that ended that.
fn help<P: Solvable>(
    post: &Post,
    task: &Task<P>,
    proof: u64,
    guide: &Mark,
) -> Result<Order, String> {
    match find_unless_ordered(post, task, guide) {
        (_, Some(order)) => Ok(order),
        (Ok(Some(found)), None) => work(post, proof, task.proof(found.guide())),
        (Ok(None), None) => Err("its tables are not those of rank 0".into()),
        (Err(error), None) => Err(error.to_string()),
    }
}

type Finding<'a, P> = Result<Option<Found<'a, <P as Solvable>::Guide>>, <P as Solvable>::Error>;

/// Tables can take minutes, and the leader may be done before then. So another thread gets them.
fn find_unless_ordered<'a, P: Solvable>(
    post: &Post,
    task: &'a Task<P>,
    guide: &Mark,
) -> (Finding<'a, P>, Option<Order>) {
    let cancel = Cancel::new();
    let control = Control::new().with_cancel(&cancel);
    std::thread::scope(|scope| {
        let finder = scope.spawn(|| task.find(guide, &control, |_| true));
        let mut order = None;
        // Another proof of this search is no reason to stop: it may well need the same tables.
        while !finder.is_finished() && !matches!(order, Some(Order::EndSearch | Order::Leave)) {
            std::thread::sleep(NAP);
            order = post.order().or(order);
        }
        cancel.cancel();
        (finder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), order)
    })
}

/// Works on loans, until an order comes that is not about one.
fn work<M>(post: &Post, proof: u64, mut search: Running<'_, M>) -> Result<Order, String> {
    const NAMED: &str = "a search that lends its jobs can report on them";
    let report = |search: &mut Running<'_, M>, is_final| {
        let report = search.divisible().and_then(|it| it.report(is_final)).expect(NAMED);
        post.send(0, &Answer::Report { proof, report });
    };
    post.send(0, &Answer::Ready { proof });
    let mut has_loan = false;
    let mut nodes_left = 0;
    let mut slice = Control::new().with_time_limit(SLICE);
    // The search's own count begins anew with each loan and each report.
    let mut counted = 0;
    loop {
        match if has_loan { post.order() } else { Some(post.wait_for_order()) } {
            Some(Order::Work { loan, most_nodes, most_bytes }) => {
                search.divisible().expect(NAMED).accept(loan);
                has_loan = true;
                nodes_left = most_nodes;
                slice = most_bytes.into_iter().fold(slice, Control::with_memory_limit);
                counted = 0;
            }
            // It crossed with the final report.
            Some(Order::Split | Order::Abandon) if !has_loan => continue,
            Some(Order::Split) => {
                report(&mut search, false);
                counted = 0;
            }
            Some(Order::Abandon) => {
                post.send(0, &Answer::Ready { proof });
                has_loan = false;
                continue;
            }
            Some(order) => return Ok(order),
            None => {}
        }
        let outcome = search.advance(&slice.clone().with_node_limit(nodes_left));
        let generated = outcome.counters().generated;
        nodes_left =
            nodes_left.saturating_sub(generated - std::mem::replace(&mut counted, generated));
        if outcome.stop() == Some(Stop::Memory) {
            return Err("it is out of memory".into());
        } else if search.has_ended() || outcome.stop() != Some(Stop::Time) {
            report(&mut search, true);
            has_loan = false;
        }
    }
}
