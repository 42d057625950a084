//! Running a borrowed closure on idle threads of a rayon pool.
//!
//! Each helper is a detached rayon job, which may start late or only after the work is done. So it
//! reaches the closure through a gate. The owner shuts the gate, and sleeps until all who passed
//! it have come back.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

type Help<'a> = &'a (dyn Fn() + Sync);

thread_local! {
    /// Whether this thread is at work as an owner or a helper.
    static IS_ENGAGED: Cell<bool> = const { Cell::new(false) };
}

fn engaged(work: impl FnOnce()) -> std::thread::Result<()> {
    let was_engaged = IS_ENGAGED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_ENGAGED.set(was_engaged);
    result
}

#[derive(Default)]
struct Passage {
    /// `None` once the gate is shut.
    help: Option<Help<'static>>,
    entered: usize,
    inside: usize,
    panic: Option<Box<dyn Any + Send>>,
}

#[derive(Default)]
struct Gate {
    passage: Mutex<Passage>,
    someone_left: Condvar,
}

impl Gate {
    fn passage(&self) -> std::sync::MutexGuard<'_, Passage> {
        self.passage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn help_if_open(&self) {
        // A user's heuristic that waits in rayon may be handed this job. Helping from there would
        // wait for the work that lies beneath it on the same stack.
        if IS_ENGAGED.get() {
            return;
        }
        let mut passage = self.passage();
        let Some(help) = passage.help else { return };
        passage.entered += 1;
        passage.inside += 1;
        drop(passage);

        let result = engaged(help);

        let mut passage = self.passage();
        passage.inside -= 1;
        if passage.panic.is_none() {
            passage.panic = result.err();
        }
        self.someone_left.notify_all();
    }

    /// Returns when no helper is inside, and none can enter.
    fn shut(&self) -> Passage {
        let mut passage = self.passage();
        passage.help = None;
        let emptied = self.someone_left.wait_while(passage, |passage| passage.inside > 0);
        std::mem::take(&mut emptied.unwrap_or_else(PoisonError::into_inner))
    }
}

/// Runs `own`, and meanwhile offers `help` to `helpers` threads. A panic in any reaches the caller.
#[allow(unsafe_code)]
pub(super) fn run(helpers: usize, help: Help<'_>, own: &mut dyn FnMut()) {
    let gate = Arc::new(Gate::default());
    // SAFETY: only the lifetime changes. The reference is used only by helpers who are inside the
    // gate. Everything from here to `shut` runs in `engaged`, which catches panics, so this
    // cannot return or unwind before `shut` has removed the reference and seen the last helper leave.
    gate.passage().help = Some(unsafe { std::mem::transmute::<Help<'_>, Help<'static>>(help) });
    let result = engaged(|| {
        for _ in 0..helpers {
            let gate = gate.clone();
            rayon_core::spawn(move || gate.help_if_open());
        }
        own()
    });
    let passage = gate.shut();

    // Jobs that nobody took lie on top of this thread's queue, and would pile up in a busy pool.
    // Thieves take the oldest jobs first, so if one of ours was stolen nothing lies beneath it.
    for _ in passage.entered..helpers {
        rayon_core::yield_local();
    }
    if let Some(panic) = result.err().or(passage.panic) {
        panic::resume_unwind(panic);
    }
}
