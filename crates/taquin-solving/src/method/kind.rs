//! The built-in algorithms, by name.

/// A built-in algorithm. It is written and read as the `taquin` command names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AlgorithmKind {
    /// IDA* that always has an answer if the puzzle has a quick method: if it is stopped, it gives the best
    /// solution that quicker methods found.
    #[default]
    Auto,
    /// [`Ida`](taquin_search::Ida), on all threads and with a tuned kernel where there is one.
    Ida,
    /// [`IdaClassic`](taquin_search::IdaClassic).
    IdaClassic,
    /// [`AStar`](taquin_search::AStar).
    AStar,
    /// [`WeightedAStar`](taquin_search::WeightedAStar).
    WeightedAStar,
    /// [`Greedy`](taquin_search::Greedy).
    Greedy,
    /// [`Beam`](taquin_search::Beam).
    Beam,
    /// [`Bfs`](taquin_search::Bfs).
    Bfs,
    /// [`Dfs`](taquin_search::Dfs).
    Dfs,
    /// [`RealTime`](taquin_search::RealTime) as RTA*.
    Rta,
    /// [`RealTime`](taquin_search::RealTime) as LRTA*, for one trial.
    Lrta,
    /// [`Genetic`](taquin_search::Genetic).
    Genetic,
    /// Row by row, for sliding tiles only.
    RowFirst,
    /// [`RandomWalk`](taquin_search::RandomWalk).
    RandomWalk,
    /// [`BaeStar`](taquin_search::BaeStar). Towards the start it uses no tables.
    Bae,
    /// [`BidirectionalBfs`](taquin_search::BidirectionalBfs).
    BidirectionalBfs,
    /// [`Focal`](taquin_search::Focal).
    Focal,
    /// [`ExplicitEstimation`](taquin_search::ExplicitEstimation).
    Ees,
    /// [`AraStar`](taquin_search::AraStar).
    Ara,
    /// [`BudgetedTreeSearch`](taquin_search::BudgetedTreeSearch).
    Bts,
    /// [`LssLrta`](taquin_search::LssLrta), for one trial.
    LssLrta,
    /// [`BatchAStar`](taquin_search::BatchAStar).
    BatchAStar,
    /// [`QStar`](taquin_search::QStar).
    QStar,
    /// [`TranspositionIda`](taquin_search::TranspositionIda).
    IdaTransposition,
}

taquin_text::named!(AlgorithmKind, "an algorithm":
    Auto = "auto",
    Ida = "ida",
    IdaClassic = "ida-classic",
    AStar = "astar",
    WeightedAStar = "weighted-astar",
    Greedy = "greedy",
    Beam = "beam",
    Bfs = "bfs",
    Dfs = "dfs",
    Rta = "rta",
    Lrta = "lrta",
    Genetic = "ga",
    RowFirst = "row-first",
    RandomWalk = "random-walk",
    Bae = "bae",
    BidirectionalBfs = "bidirectional-bfs",
    Focal = "focal",
    Ees = "ees",
    Ara = "ara",
    Bts = "bts",
    LssLrta = "lss-lrta",
    BatchAStar = "batch-astar",
    QStar = "qstar",
    IdaTransposition = "ida-transposition",
);

impl AlgorithmKind {
    /// Whether the choice of heuristic matters to it.
    pub fn is_informed(self) -> bool {
        !matches!(
            self,
            Self::Bfs | Self::BidirectionalBfs | Self::Dfs | Self::RowFirst | Self::RandomWalk
        )
    }
}

#[cfg(feature = "serde")]
taquin_text::serde_as_text!(AlgorithmKind);
