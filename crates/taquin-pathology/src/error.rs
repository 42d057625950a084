//! Why there is no measurement.

use taquin_core::{EvaluationError, Stop};
use taquin_tables::TableError;

/// Why pathology cannot be measured.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the variants")]
pub enum PathologyError {
    #[error("sigma is a number from 0 to a million, not {0}")]
    Sigma(f64),
    #[error("a granularity is at least 1")]
    Granularity,
    #[error("a depth is at least 1")]
    Depth,
    #[error("at least one seed or sample is needed")]
    NoSamples,
    #[error("some state is 254 or more from the goal, which the distance table cannot hold")]
    TooDeep,
    #[error("a search was stopped: {0}")]
    Stopped(Stop),
    #[error(transparent)]
    Evaluation(#[from] EvaluationError),
    #[error(transparent)]
    Table(#[from] TableError),
}

impl From<PathologyError> for taquin_core::Error {
    fn from(error: PathologyError) -> Self {
        match error {
            PathologyError::Table(error) => Self::Table(error),
            PathologyError::Evaluation(error) => Self::Evaluation(error),
            PathologyError::Stopped(stop) => Self::Stopped(stop),
            error => Self::Range(error.to_string()),
        }
    }
}
