//! A search whose outcomes are told in other terms.

use std::time::Duration;

use taquin_core::{Control, Cost};
use taquin_search::{Divisible, Outcome, Resumable};

use crate::solvable::Running;

/// `search`, with each outcome as `translate` tells it. So a [`Solvable`](crate::Solvable) may search in
/// other states and moves than its users see.
pub fn translated<'a, A: 'a, B>(
    search: Running<'a, A>,
    translate: impl Fn(Outcome<A>) -> Outcome<B> + Send + 'a,
) -> Running<'a, B> {
    Box::new(Translated { search, translate })
}

struct Translated<'a, A, F> {
    search: Running<'a, A>,
    translate: F,
}

impl<A, B, F: Fn(Outcome<A>) -> Outcome<B>> Resumable for Translated<'_, A, F> {
    type Move = B;

    fn advance(&mut self, control: &Control) -> Outcome<B> {
        (self.translate)(self.search.advance(control))
    }

    fn has_ended(&self) -> bool {
        self.search.has_ended()
    }

    fn set_upper_bound(&mut self, ceiling: Cost) {
        self.search.set_upper_bound(ceiling);
    }

    fn expect(&mut self, time: Duration, nodes: u64) {
        self.search.expect(time, nodes);
    }

    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        self.search.divisible()
    }
}
