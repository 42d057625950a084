//! Why a heuristic gave no values.

use std::sync::Arc;

use crate::Stop;

type Cause = dyn std::error::Error + Send + Sync;

/// An evaluation failed, as when a network's device ran out of memory. Clones share the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the heuristic failed: {0}")]
pub struct EvaluationError(Arc<Cause>);

impl EvaluationError {
    /// The failure that `cause` explains, which is an error or some text.
    pub fn new(cause: impl Into<Box<Cause>>) -> Self {
        Self(cause.into().into())
    }

    /// The heuristic's own error, which comes out by `downcast_ref`.
    pub fn cause(&self) -> &(dyn std::error::Error + Send + Sync + 'static) {
        &*self.0
    }
}

/// So that `?` ends an algorithm's loop, as it does at a limit.
impl From<EvaluationError> for Stop {
    fn from(_: EvaluationError) -> Self {
        Self::Failed
    }
}
