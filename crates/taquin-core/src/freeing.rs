//! Freeing many states on another thread, so that a search that is told to stop returns at once.
//!
//! A state need not be `Send`, so `thread::spawn` will not take it. But a state with no destructor
//! is never looked at as its memory is freed, and of any other the puzzle can give a proof.
#![allow(unsafe_code)]

use crate::parallel;
use crate::sendable::Sendable;

/// Drops chunks of states, each with some notes, without making the caller wait.
///
/// States that have a destructor and no proof of being `sendable` are dropped here and now.
pub fn drop_states_elsewhere<S, Notes: Copy>(
    chunks: Vec<Vec<(S, Notes)>>,
    sendable: Option<Sendable<S>>,
) {
    if sendable.is_some() || !std::mem::needs_drop::<S>() {
        // SAFETY: dropping the chunks frees the vectors' memory, which any thread may do, and runs
        // the destructors of their elements. `Notes` is `Copy` and so has none. `S` either has
        // none too, or is `Send + 'static`.
        parallel::drop_elsewhere(unsafe { Garbage::new(chunks) });
    }
}

/// A boxed value whose type is forgotten. All that can be done with it is to drop it.
struct Garbage {
    address: *mut (),
    drop_box: unsafe fn(*mut ()),
}

impl Garbage {
    /// # Safety
    ///
    /// It must be sound to drop `value` on any thread, and after its lifetimes have ended.
    unsafe fn new<T>(value: T) -> Self {
        Self { address: Box::into_raw(Box::new(value)).cast(), drop_box: drop_box::<T> }
    }
}

/// # Safety
///
/// `address` must come from `Box::<T>::into_raw`, and not be used again.
unsafe fn drop_box<T>(address: *mut ()) {
    // SAFETY: the caller promises it.
    drop(unsafe { Box::from_raw(address.cast::<T>()) });
}

// SAFETY: the value is only ever dropped, and the caller of `new` allows that on any thread.
unsafe impl Send for Garbage {}

impl Drop for Garbage {
    fn drop(&mut self) {
        // SAFETY: `new` paired the box with the function for its type, and this is its only use.
        unsafe { (self.drop_box)(self.address) }
    }
}
