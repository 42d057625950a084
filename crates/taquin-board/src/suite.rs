//! The published sets of instances.

use crate::{Instance, Reader};

/// A published set of instances with their optimal lengths. Their goal is
/// [`Goal::First`](crate::Goal::First).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Suite {
    /// `korf100`: random 15-puzzles, from Korf (1985).
    Korf100,
    /// `korf-felner50`: random 24-puzzles, from Korf and Felner (2002).
    KorfFelner50,
    /// `antipodes17`: the 15-puzzles that need 80 moves, counted by Korf and Schultze (2005).
    Antipodes17,
}

impl Suite {
    /// The instances, in their published order.
    pub fn instances(self) -> Vec<Instance> {
        let text = match self {
            Self::Korf100 => include_str!("../suites/korf100.csv"),
            Self::KorfFelner50 => include_str!("../suites/korf-felner50.csv"),
            Self::Antipodes17 => include_str!("../suites/antipodes17.csv"),
        };
        Reader::new().instances(text).expect("the built-in suites are tested")
    }
}

taquin_text::named!(Suite, "a suite": Korf100 = "korf100", KorfFelner50 = "korf-felner50", Antipodes17 = "antipodes17");
