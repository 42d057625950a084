//! Counting the states at each distance from the goal, by breadth-first search.
//!
//! [`Census::take`] counts any ranked space. A puzzle that says more of itself is counted by
//! [`Census::explore`]: first in a hash table of its [`Classes`], whose memory follows the states that
//! are reached, and then, if those prove many, in its [`Bitmaps`].

mod bitmaps;
mod by_cost;
mod coset_tables;
mod cosets;
mod counter;
mod hashed;
mod numbering;
mod ranks;

use taquin_core::{Control, Meter, Predecessors, Ranked, Stop};

use crate::checks::check_interruption;
use crate::{Distribution, TableError};
pub use bitmaps::Bitmaps;
use by_cost::ByCost;
use counter::{Counter, Halt};
pub use hashed::Classes;
use hashed::Hashed;
pub use numbering::Numbering;
use numbering::OneByOne;
use ranks::Ranks;

/// The memory of a census that may never end, and that was given no depth and no limit on memory.
const BYTES_WHEN_ENDLESS: u64 = 1 << 30;

/// The number of states at each number of moves from a goal, whatever the moves cost.
#[derive(Clone, Debug)]
pub struct Census<S> {
    distribution: Distribution,
    farthest: Vec<S>,
    is_complete: bool,
    stop: Option<Stop>,
}

impl<S> Census<S> {
    /// Counts the states of `space` on all threads, in two bits a rank. Like a table's build, it heeds
    /// only a cancel and the deadline.
    pub fn take<P>(space: &P, control: &Control) -> Result<Self, TableError>
    where
        P: Ranked<State = S> + Predecessors + Sync,
    {
        Self::whole(&mut Ranks::new(OneByOne::new(space)?)?, control)
    }

    /// As [`take`](Self::take), but a state's depth is the cost of its cheapest solution, which must
    /// be under 16 million. It runs on one thread, in a bit a rank and a queue.
    pub fn by_cost<P>(space: &P, control: &Control) -> Result<Self, TableError>
    where
        P: Ranked<State = S> + Predecessors,
    {
        Self::whole(&mut ByCost::new(space)?, control)
    }

    fn whole(counter: &mut dyn Counter<S>, control: &Control) -> Result<Self, TableError> {
        let census = Tally::new(None, &control.without_limits()).finish(counter)?;
        if !census.is_complete {
            check_interruption(control)?;
            return Err(TableError::TooLarge { needed: counter.bytes(), free: 0 });
        }
        Ok(census)
    }

    /// As [`by_cost`](Self::by_cost), but it goes no further than `max_cost` and the limits of `control`.
    pub fn explore_by_cost<P>(
        space: &P,
        max_cost: Option<u64>,
        control: &Control,
    ) -> Result<Self, TableError>
    where
        P: Ranked<State = S> + Predecessors,
    {
        Tally::new(max_cost, control).finish(&mut ByCost::new(space)?)
    }

    /// Counts on all threads, as far as `max_depth` and the limits of `control` allow. Each depth is
    /// [reported](taquin_core::Progress::Depth) once it is complete.
    ///
    /// With no depth, no limit on memory and no `bitmaps` that fit, it stops at 1 GiB.
    pub fn explore(
        classes: &dyn Classes<State = S>,
        bitmaps: Option<Bitmaps<'_, S>>,
        max_depth: Option<u64>,
        control: &Control,
    ) -> Result<Self, TableError> {
        let bitmaps = bitmaps.filter(|bitmaps| bitmaps.check_room(control).is_ok());
        let may_not_end = bitmaps.is_none() && max_depth.or(control.memory_limit()).is_none();
        let bounded = control.clone().with_memory_limit(BYTES_WHEN_ENDLESS);
        let mut tally = Tally::new(max_depth, if may_not_end { &bounded } else { control });
        tally.most_states = bitmaps.as_ref().map(Bitmaps::states);

        let mut hashed = Hashed::new(classes, &tally.meter);
        let Some(bitmaps) = bitmaps else {
            let census = tally.finish(&mut hashed)?;
            if may_not_end && census.stop == Some(Stop::Memory) {
                control.notify(
                    "this is as far as 1 GiB goes; give a depth or a memory limit for more",
                );
            }
            return Ok(census);
        };
        while !bitmaps.are_quicker(hashed.children(), tally.growth_to_come(), classes.largest()) {
            match tally.step(&mut hashed)? {
                None => {}
                Some(End::Stopped(Stop::Memory)) => break,
                Some(end) => return Ok(tally.census(end, &hashed)),
            }
        }
        drop(hashed);
        tally.depth = 0;
        tally.finish(&mut *bitmaps.begin()?)
    }

    /// The number of states at each depth. A census that is not [complete](Self::is_complete) has the
    /// depths that are.
    pub fn distribution(&self) -> &Distribution {
        &self.distribution
    }

    /// The states at the greatest depth; a thousand, if there are more; none, if it is not complete.
    pub fn farthest(&self) -> &[S] {
        &self.farthest
    }

    /// Whether it is known that every state was counted.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The limit that ended it before the depth that was asked for.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The same census, with its farthest states in another form or order.
    pub fn with_farthest<T>(self, change: impl FnOnce(Vec<S>) -> Vec<T>) -> Census<T> {
        let Self { distribution, farthest, is_complete, stop } = self;
        Census { distribution, farthest: change(farthest), is_complete, stop }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Complete,
    /// The depth that was asked for.
    Deepest,
    Stopped(Stop),
}

/// The counts so far, which outlast a change of counter.
struct Tally<'a> {
    counts: Vec<u64>,
    /// The counter's next depth. One that takes over goes through the known depths again.
    depth: usize,
    max_depth: Option<u64>,
    most_states: Option<u64>,
    control: &'a Control,
    meter: Meter<'a>,
}

impl<'a> Tally<'a> {
    fn new(max_depth: Option<u64>, control: &'a Control) -> Self {
        let meter = Meter::start(control);
        Self { counts: Vec::new(), depth: 0, max_depth, most_states: None, control, meter }
    }

    /// How many times the last depth will outnumber the latest, if the growth keeps up.
    fn growth_to_come(&self) -> f64 {
        match (self.max_depth, &self.counts[..]) {
            (None, _) => f64::INFINITY,
            (Some(deepest), &[.., before, latest]) => {
                let depths = deepest as f64 - self.depth as f64;
                if depths < 0.0 { 0.0 } else { (latest as f64 / before as f64).powf(depths) }
            }
            _ => 0.0,
        }
    }

    /// Counts one more depth, unless the census ends.
    fn step<S>(&mut self, counter: &mut dyn Counter<S>) -> Result<Option<End>, TableError> {
        // With every state counted, one more step can only show that.
        if self.max_depth.is_some_and(|deepest| self.depth as u64 > deepest)
            && self.most_states != Some(self.counts.iter().sum())
        {
            return Ok(Some(End::Deepest));
        }
        match counter.deepen(&mut self.meter) {
            Ok(Some(count)) if self.depth < self.counts.len() => {
                debug_assert_eq!(count, self.counts[self.depth]);
            }
            Ok(Some(count)) => {
                self.counts.push(count);
                self.control.report_depth(self.depth as u64, count);
            }
            Ok(None) => return Ok(Some(End::Complete)),
            Err(Halt::Stop(stop)) => return Ok(Some(End::Stopped(stop))),
            Err(Halt::Error(error)) => return Err(error),
        }
        self.depth += 1;
        Ok(None)
    }

    fn finish<S>(mut self, counter: &mut dyn Counter<S>) -> Result<Census<S>, TableError> {
        loop {
            if let Some(end) = self.step(counter)? {
                return Ok(self.census(end, counter));
            }
        }
    }

    fn census<S>(self, end: End, counter: &dyn Counter<S>) -> Census<S> {
        Census {
            distribution: Distribution::new(self.counts),
            farthest: if end == End::Complete { counter.farthest() } else { Vec::new() },
            is_complete: end == End::Complete,
            stop: if let End::Stopped(stop) = end { Some(stop) } else { None },
        }
    }
}
