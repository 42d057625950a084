//! Tables on demand.

use std::sync::{Arc, OnceLock};

use taquin_core::Control;

use crate::TableError;
use crate::turns::Turns;

/// Something that is made once, when it is first needed. A failure is not kept.
#[derive(Debug)]
pub struct Lazy<T> {
    made: OnceLock<Arc<T>>,
    turns: Turns,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { made: OnceLock::new(), turns: Turns::default() }
    }
}

impl<T> Lazy<T> {
    /// The thing, if it has been made.
    pub fn get(&self) -> Option<&Arc<T>> {
        self.made.get()
    }

    /// The thing, from `make` or from the thread that is making it. A cancel or the deadline of
    /// `control` ends the wait for that thread.
    pub fn get_or_make<E: From<TableError>>(
        &self,
        control: &Control,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<&Arc<T>, E> {
        if let Some(made) = self.get() {
            return Ok(made);
        }
        let _turn = self.turns.take(true, control)?;
        if let Some(made) = self.get() {
            return Ok(made);
        }
        let made = Arc::new(make()?);
        Ok(self.made.get_or_init(|| made))
    }
}
