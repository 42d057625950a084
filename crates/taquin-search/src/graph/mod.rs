//! Searches that remember every state that they reach.

mod a_star;
mod anytime;
mod backward;
mod batch;
mod beam;
mod best_first;
mod bidirectional;
mod blind;
mod buckets;
mod explicit_estimation;
mod focal;
mod fraction;
mod index;
mod node;
mod open;
mod pathmax;
mod perimeter;
mod plain;
mod queue;
mod store;
mod tree;
mod weight;

pub use a_star::{AStar, AStarSearch, Greedy, WeightedAStar};
pub use anytime::AraStar;
pub use batch::{BatchAStar, QStar};
pub use beam::{Beam, BeamSearch};
pub use bidirectional::{BaeStar, BidirectionalBfs};
pub use blind::{Bfs, Dfs};
pub use explicit_estimation::ExplicitEstimation;
pub use focal::Focal;
pub(crate) use node::{Id, START};
pub use pathmax::PathmaxAStar;
pub use perimeter::{Perimeter, WithPerimeter};
pub(crate) use plain::{PlainAStar, cost_back};
pub(crate) use store::Store;
pub(crate) use tree::{Path, Tree};
