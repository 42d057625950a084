//! Counting the positions at each distance from the goal.

mod backwards;
mod classes;
mod colours;
mod images;
mod numbering;
mod refinement;
mod symmetries;
#[cfg(test)]
mod tests;

use taquin_core::{Control, Error};
use taquin_rank::group::Permutation;
use taquin_tables::Census;
use taquin_tables::census::Bitmaps;

use crate::position::Position;
use crate::puzzle::Puzzle;
use backwards::Backwards;
use classes::PositionClasses;
pub(crate) use colours::Colours;
use numbering::OrbitRanks;
pub(crate) use symmetries::find as symmetries;

impl Puzzle {
    /// Counts the positions at each distance from the goal, on all threads, as far as `max_depth` and the
    /// limits of `control` allow. See [`Census::explore`].
    ///
    /// ```
    /// use taquin_core::Control;
    /// use taquin_puzzle::Definition;
    ///
    /// let census = Definition::named("pancake:30")?.build()?.explore(Some(2), &Control::new())?;
    /// assert_eq!(census.distribution().counts(), [1, 29, 812]);
    /// assert!(!census.is_complete());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explore(
        &self,
        max_depth: Option<u64>,
        control: &Control,
    ) -> Result<Census<Position>, Error> {
        let colours = Colours::new(&self.rules);
        let moves = Backwards::new(self, &colours);
        let classes = PositionClasses::new(&self.rules, &colours, &moves);
        let census = Census::explore(&classes, self.bitmaps(&colours, &moves), max_depth, control)?;
        Ok(census.with_farthest(|mut farthest| {
            farthest.sort_unstable_by(|one, other| one.bytes().cmp(other.bytes()));
            farthest
        }))
    }

    fn bitmaps<'a>(
        &'a self,
        colours: &'a Colours,
        backwards: &'a Backwards,
    ) -> Option<Bitmaps<'a, Position>> {
        let Some(moves) = &colours.moves_of_colours else {
            return OrbitRanks::new(&self.rules, colours, backwards).map(Bitmaps::of_numbering);
        };
        let moves = vec![moves.iter().map(|mv| (0, mv.clone())).collect()];
        let position = |_, member: &Permutation| colours.position(member);
        Bitmaps::of_group(colours.bytes.len(), moves, position, self.shuffles.instructions)
    }
}
