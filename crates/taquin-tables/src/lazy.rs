//! Tables on demand.

use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use taquin_core::{Control, parallel};

use crate::TableError;
use crate::checks::check_interruption;

/// How often a waiting thread looks at its [`Control`].
const POLL: Duration = Duration::from_millis(2);

/// Something that is made once, when it is first needed. A failure is not kept.
#[derive(Debug)]
pub struct Lazy<T> {
    made: OnceLock<Arc<T>>,
    is_being_made: Mutex<bool>,
    maker_left: Condvar,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { made: OnceLock::new(), is_being_made: Mutex::new(false), maker_left: Condvar::new() }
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
        let _turn = self.wait_for_turn(control)?;
        if let Some(made) = self.get() {
            return Ok(made);
        }
        let made = Arc::new(make()?);
        Ok(self.made.get_or_init(|| made))
    }

    fn wait_for_turn(&self, control: &Control) -> Result<Turn<'_, T>, TableError> {
        let mut is_being_made = parallel::lock(&self.is_being_made);
        while *is_being_made {
            check_interruption(control)?;
            let woken = self.maker_left.wait_timeout(is_being_made, POLL);
            (is_being_made, _) = woken.unwrap_or_else(PoisonError::into_inner);
        }
        *is_being_made = true;
        Ok(Turn(self))
    }
}

/// The right to make the thing. It ends on drop, so also on a panic.
struct Turn<'a, T>(&'a Lazy<T>);

impl<T> Drop for Turn<'_, T> {
    fn drop(&mut self) {
        *parallel::lock(&self.0.is_being_made) = false;
        self.0.maker_left.notify_all();
    }
}
