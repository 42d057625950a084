//! What a search keeps beside each state: the last step of the cheapest known path to it.
//!
//! Memory is what ends most A* searches, so both numbers take 32 bits and need no alignment. With
//! the 9 bytes of a packed 15-puzzle board, a node has 18.
//!
//! ```text
//! node     | state | last move | parent | cost |
//!
//!           31       30                      0
//! parent   | closed |   the parent's number   |
//! cost     |  the cost, or all ones if larger |
//! ```

use taquin_core::Cost;

/// A node's number. Nodes are numbered in the order that they are stored.
pub(crate) type Id = u32;

/// The node of the search's start.
pub(crate) const START: Id = 0;

/// Every [`Id`] is below this, so that it leaves a bit spare.
pub(super) const ID_LIMIT: Id = 1 << 31;

/// A state and its link. As a pair, it shows that only the state can have a destructor.
pub(super) type Node<S, M> = (S, Link<M>);

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Unaligned(u32);

/// How a state is reached, and whether its node is *closed*: expanded since its path last changed.
#[derive(Clone, Copy)]
pub(super) struct Link<M> {
    /// The move from the parent. The start has none.
    pub(super) last: Option<M>,
    parent: Unaligned,
    cost: Unaligned,
}

impl<M> Link<M> {
    const CLOSED: u32 = ID_LIMIT;
    const TOO_LARGE: u32 = u32::MAX;

    #[inline]
    pub(super) fn open(parent: Id, last: Option<M>, cost: Cost) -> Self {
        let cost = u32::try_from(cost).unwrap_or(Self::TOO_LARGE);
        Self { last, parent: Unaligned(parent), cost: Unaligned(cost) }
    }

    #[inline]
    pub(super) fn parent(&self) -> Id {
        self.parent.0 & !Self::CLOSED
    }

    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        self.parent.0 & Self::CLOSED != 0
    }

    /// Returns whether it was open.
    #[inline]
    pub(super) fn close(&mut self) -> bool {
        let was_open = !self.is_closed();
        self.parent.0 |= Self::CLOSED;
        was_open
    }

    /// The cost of the path, or `None` if that was too large.
    #[inline]
    pub(super) fn cost(&self) -> Option<Cost> {
        let short = self.cost.0;
        (short != Self::TOO_LARGE).then_some(short.into())
    }
}

#[cfg(test)]
mod tests {
    use super::Node;

    #[test]
    fn a_node_has_no_padding() {
        assert_eq!(size_of::<Node<[u8; 9], bool>>(), 18);
    }
}
