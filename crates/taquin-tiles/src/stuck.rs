//! Whether a board can reach the goal, under move sets for which parity does not tell.

use taquin_board::Board;
use taquin_core::{Control, Error};
use taquin_heuristics::Manhattan;
use taquin_moves::{Packed16, Tiles};
use taquin_search::{Algorithm, Greedy, Status};
use taquin_solving::{Budget, Options};

use crate::setup::Setup;

/// What a search may spend on it.
const STUCK_NODES: u64 = 300_000;
const STUCK_SHARE: f64 = 0.1;

pub(crate) type IsStuck = fn(&Setup, &Board, &Options, &Control) -> Result<bool, Error>;

/// Whether it is proved that it cannot.
#[inline]
pub(crate) fn is_stuck(
    setup: &Setup,
    board: &Board,
    options: &Options,
    control: &Control,
) -> Result<bool, Error> {
    if let Some((table, packed)) = setup.exact(options, control)?.zip(Packed16::pack(board)) {
        return Ok(table.distance(&packed).is_none());
    }
    let manhattan = Manhattan::new(setup.puzzle());
    let brief = Budget::new(control).control_for_share(STUCK_SHARE, STUCK_NODES);
    let status = Greedy::new().search(setup.puzzle(), &manhattan, board, &brief).status();
    if let Status::Stopped(_) = status {
        control.notify(&format!(
            "with the moves {} it is not known whether this board can be solved; \
                 if not, only a limit ends the search",
            setup.request.moves
        ));
    }
    Ok(status == Status::Exhausted)
}
