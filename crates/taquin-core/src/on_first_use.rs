//! Statics that are made on first use.

use std::ops::Deref;
use std::sync::OnceLock;

/// As `LazyLock`, but no thread waits while another makes it: each makes its own, and the first is kept. A
/// process that was forked meanwhile would wait for ever, since it has the lock but not that thread.
#[derive(Debug)]
pub struct OnFirstUse<T> {
    made: OnceLock<T>,
    make: fn() -> T,
}

impl<T> OnFirstUse<T> {
    /// The value that `make` gives.
    pub const fn new(make: fn() -> T) -> Self {
        Self { made: OnceLock::new(), make }
    }

    #[cold]
    fn make(&self) -> &T {
        let own = (self.make)();
        self.made.get_or_init(|| own)
    }
}

impl<T> Deref for OnFirstUse<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.made.get().unwrap_or_else(|| self.make())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_thread_does_not_wait_for_one_that_began_earlier() {
        static BEGUN: AtomicUsize = AtomicUsize::new(0);
        static VALUE: OnFirstUse<usize> = OnFirstUse::new(|| {
            let turn = BEGUN.fetch_add(1, SeqCst);
            if turn == 0 {
                std::thread::spawn(|| *VALUE).join().unwrap();
            }
            turn
        });
        assert_eq!([*VALUE, *VALUE, BEGUN.load(SeqCst)], [1, 1, 2]);
    }
}
