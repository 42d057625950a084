//! Threads that help with one piece of work, and wait for no other.

use std::panic::catch_unwind;
use std::sync::Barrier;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use taquin_core::parallel::{self, Workers};

#[test]
fn a_waiting_owner_takes_up_no_other_work() {
    parallel::isolated(2, || {
        let both_began = Barrier::new(2);
        let other_work_began = AtomicBool::new(false);
        let helper_finished = AtomicBool::new(false);
        rayon::in_place_scope(|scope| {
            let help = || {
                // Both threads are taken, so only the waiting owner could begin this.
                scope.spawn(|_| other_work_began.store(true, SeqCst));
                both_began.wait();
                std::thread::sleep(Duration::from_millis(50));
                assert!(!other_work_began.load(SeqCst));
                helper_finished.store(true, SeqCst);
            };
            parallel::with_helpers(1, help, || both_began.wait());
            assert!(helper_finished.load(SeqCst));
        });
    });
}

#[test]
fn a_helpers_panic_reaches_the_owner() {
    let panic = catch_unwind(|| {
        parallel::isolated(2, || {
            let both_began = Barrier::new(2);
            let help = || {
                both_began.wait();
                panic!("in a helper");
            };
            parallel::with_helpers(1, help, || both_began.wait());
        });
    });
    assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"in a helper"));
}

#[test]
fn a_thread_with_no_job_left_helps_with_the_last() {
    for _ in 0..20 {
        let all_met = Barrier::new(3);
        let meet = || {
            all_met.wait();
        };
        // The one job ends only if both other threads of the pool come to it.
        parallel::share(Workers::Pool(3), 0..1, |jobs| {
            jobs.for_each(|_| parallel::with_helpers(2, meet, meet))
        });
    }
}

#[test]
fn work_that_waits_in_rayon_is_not_handed_its_own_help() {
    parallel::isolated(1, || {
        let was_helped = AtomicBool::new(false);
        parallel::with_helpers(1, || was_helped.store(true, SeqCst), rayon::yield_now);
        assert!(!was_helped.load(SeqCst));
    });
}
