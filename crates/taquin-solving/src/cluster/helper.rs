//! What a search does in every process but the leader's: it obeys orders.

use taquin_core::{Cancel, Control, Error, Stop};

use super::messages::{Answer, Mailbox, NAP, Order, SLICE};
use crate::fingerprint::Fingerprint;
use crate::long::{FoundProof, Proofs};
use crate::solvable::Running;

/// Helps with each proof of the leader's search, which must have `own_description`, until that ends.
pub(super) fn serve<M>(mailbox: &Mailbox, own_description: &str, proofs: &dyn Proofs<M>) {
    let mut order = mailbox.wait_for_order();
    loop {
        order = match order {
            Order::EndSearch | Order::Leave => return,
            Order::Prepare { proof, description, fingerprint } => {
                let next = match description == own_description {
                    true => help(mailbox, proofs, proof, &fingerprint),
                    false => Err(format!("its search is {own_description:?}")),
                };
                next.unwrap_or_else(|reason| {
                    mailbox.send(0, &Answer::Unable { proof, reason });
                    mailbox.wait_for_order()
                })
            }
            _ => mailbox.wait_for_order(),
        };
    }
}

/// Helps with one proof, and returns the order that ended that.
fn help<M>(
    mailbox: &Mailbox,
    proofs: &dyn Proofs<M>,
    proof: u64,
    fingerprint: &Fingerprint,
) -> Result<Order, String> {
    match find_unless_ordered(mailbox, proofs, fingerprint) {
        (_, Some(order)) => Ok(order),
        (Ok(Some(found)), None) => work(mailbox, proof, found.begin()),
        (Ok(None), None) => Err("its tables are not those of rank 0".into()),
        (Err(error), None) => Err(error.to_string()),
    }
}

type Finding<'a, M> = Result<Option<Box<dyn FoundProof<M> + 'a>>, Error>;

/// Tables can take minutes, and the leader may be done before then. So another thread gets them.
fn find_unless_ordered<'a, M>(
    mailbox: &Mailbox,
    proofs: &'a dyn Proofs<M>,
    fingerprint: &Fingerprint,
) -> (Finding<'a, M>, Option<Order>) {
    let cancel = Cancel::new();
    let control = Control::new().with_cancel(&cancel);
    std::thread::scope(|scope| {
        let finder = scope.spawn(|| proofs.find(fingerprint, &control));
        let mut order = None;
        // Another proof of this search is no reason to stop: it may well need the same tables.
        while !finder.is_finished() && !matches!(order, Some(Order::EndSearch | Order::Leave)) {
            std::thread::sleep(NAP);
            order = mailbox.order().or(order);
        }
        cancel.cancel();
        (finder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), order)
    })
}

/// Works on units, until an order comes that is not about one.
fn work<M>(mailbox: &Mailbox, proof: u64, mut search: Running<'_, M>) -> Result<Order, String> {
    const NAMED: &str = "a search that hands out its jobs can report on them";
    let report = |search: &mut Running<'_, M>, is_final| {
        let report = search.divisible().and_then(|it| it.report(is_final)).expect(NAMED);
        mailbox.send(0, &Answer::Report { proof, report });
    };
    mailbox.send(0, &Answer::Ready { proof });
    let mut has_unit = false;
    let mut nodes_left = 0;
    let mut slice = Control::new().with_time_limit(SLICE);
    // The search's own count begins anew with each unit and each report.
    let mut counted = 0;
    loop {
        match if has_unit { mailbox.order() } else { Some(mailbox.wait_for_order()) } {
            Some(Order::Work { unit, most_nodes, most_bytes }) => {
                search.divisible().expect(NAMED).accept(unit);
                has_unit = true;
                nodes_left = most_nodes;
                slice = most_bytes.into_iter().fold(slice, Control::with_memory_limit);
                counted = 0;
            }
            // It crossed with the final report.
            Some(Order::Split | Order::Abandon) if !has_unit => continue,
            Some(Order::Split) => {
                report(&mut search, false);
                counted = 0;
            }
            Some(Order::Abandon) => {
                mailbox.send(0, &Answer::Ready { proof });
                has_unit = false;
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
        } else if outcome.stop() == Some(Stop::Failed) {
            return Err("its heuristic failed".into());
        } else if search.has_ended() || outcome.stop() != Some(Stop::Time) {
            report(&mut search, true);
            has_unit = false;
        }
    }
}
