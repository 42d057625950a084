//! The builder that serves every pattern: the pieces and the blank as a state space of their own.

use taquin_board::Goal;
use taquin_core::parallel::{self, Workers};
use taquin_core::{Control, Cost, Predecessors, Ranked, StateSpace};
use taquin_moves::SlidingPuzzle;
use taquin_tables::TableError;
use taquin_tables::store::{self, Contents, Pages, UNREACHED};

use super::placement::{Placement, PlacementRanking};
use super::{Key, Pattern};

const ENTRIES_PER_JOB: usize = 1 << 12;

/// The blank is the last piece.
struct AbstractSpace<'a> {
    key: &'a Key,
    board: SlidingPuzzle,
    ranking: PlacementRanking,
    goal: Placement,
}

pub(super) fn build(
    pattern: &Pattern,
    name: &str,
    control: &Control,
) -> Result<Contents, TableError> {
    let key = &pattern.key;
    let mut goal = Placement::default();
    for (&cell, piece) in key.homes.iter().chain([&key.blank]).zip(0..) {
        goal = goal.with(cell as u16, piece);
    }
    let any_goal = Goal::First.board(key.shape).expect("a named goal fits every shape");
    let ranking = PlacementRanking::new(key.shape.cells(), key.homes.len() + 1)?;
    let space =
        AbstractSpace { key, board: SlidingPuzzle::new(any_goal, key.moves), ranking, goal };
    if !key.additive {
        return store::distances(&space, name, control);
    }
    store::check_memory(pattern.entries().saturating_add(space.ranking.entries()))?;
    let by_blank = store::distances(&space, name, control)?.pages;
    let least = |placement: Placement| {
        let free = (0..key.shape.cells() as u16).filter(|cell| !placement.cells().contains(cell));
        let ranks =
            free.filter_map(|cell| space.ranking.rank(&placement.with(cell, space.blank())));
        ranks.map(|rank| by_blank.bytes()[rank as usize]).min()
    };
    let mut pages = Pages::zeroed(pattern.entries())?;
    let jobs = pages.bytes_mut().chunks_mut(ENTRIES_PER_JOB).zip((0..).step_by(ENTRIES_PER_JOB));
    parallel::share(Workers::Idle, jobs.take_while(|_| !control.is_interrupted()), |jobs| {
        for (entry, rank) in jobs.flat_map(|(entries, first)| entries.iter_mut().zip(first..)) {
            *entry = pattern.ranking.unrank(rank).and_then(least).unwrap_or(UNREACHED);
        }
    });
    store::check_interruption(control)?;
    store::byte_contents(pages, control)
}

impl AbstractSpace<'_> {
    fn blank(&self) -> u16 {
        self.key.homes.len() as u16
    }

    #[inline]
    fn place_of_blank(&self, state: &Placement) -> usize {
        state.pieces().iter().position(|&piece| piece == self.blank()).unwrap_or(0)
    }

    #[inline]
    fn cell_of_blank(&self, state: &Placement) -> usize {
        state.cells()[self.place_of_blank(state)].into()
    }
}

impl StateSpace for AbstractSpace<'_> {
    type State = Placement;
    /// The cell that the blank goes to.
    type Move = u16;

    fn moves(&self, state: &Placement) -> impl Iterator<Item = u16> {
        let blank = self.cell_of_blank(state);
        self.key.moves.iter().filter_map(move |mv| Some(self.board.step(blank, mv)? as u16))
    }

    #[inline]
    fn apply(&self, state: &mut Placement, cell: u16) {
        state.swap_into(self.place_of_blank(state), cell);
    }

    taquin_core::unguarded_child!();

    fn is_goal(&self, state: &Placement) -> bool {
        (state.cells(), state.pieces()) == (self.goal.cells(), self.goal.pieces())
    }

    #[inline]
    fn cost(&self, state: &Placement, cell: u16) -> Cost {
        (!self.key.additive || state.cells().contains(&cell)).into()
    }
}

impl Ranked for AbstractSpace<'_> {
    fn size(&self) -> Option<u64> {
        Some(self.ranking.entries())
    }

    #[inline]
    fn rank(&self, state: &Placement) -> Option<u64> {
        self.ranking.rank(state)
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Option<Placement> {
        self.ranking.unrank(rank)
    }
}

impl Predecessors for AbstractSpace<'_> {
    fn goals(&self) -> impl Iterator<Item = Placement> {
        std::iter::once(self.goal)
    }

    #[inline]
    fn predecessors(&self, state: &Placement) -> impl Iterator<Item = (Placement, Cost)> {
        let earlier = |(from, _)| (self.child(state, from as u16), self.cost(state, from as u16));
        self.board.steps_into(self.cell_of_blank(state)).map(earlier)
    }
}
